// Package bloom spreads a share of every pixel's light around it, with no threshold, and keeps the total.
//
// The light is halved again and again with a wide filter. On the way back up each size is mixed
// with the blur of those below it, so that all have the same weight.
package bloom

import (
	_ "embed"
	"image"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/vk"
)

const name = "bloom"

var (
	//go:embed down.frag.spv
	downCode []byte
	//go:embed up.frag.spv
	upCode []byte

	down = pass.ScreenProgram("bloom down", downCode, 1)
	up   = pass.ScreenProgram("bloom up", upCode, 1)
)

// constants is the Step block of step.glsl.
type constants struct {
	sourceSize mgl32.Vec2
	weight     float32
}

// A Pass blends the blur into the view's own light, so the tone map still sees each sample.
type Pass struct{}

// On implements frame.Effect.
func (Pass) On(_ *frame.Context, v *frame.View) bool { return v.Look.Bloom > 0 }

// levels halves a size until its shorter side has from 4 to 8 texels, so the glow covers the same part of the picture at any size.
func levels(size image.Point) int { return max(bits.Len(uint(min(size.X, size.Y)))-3, 1) }

// halved is a size after the given number of halvings, rounded up.
func halved(size image.Point, times int) image.Point {
	return size.Add(image.Pt(1<<times-1, 1<<times-1)).Div(1 << times)
}

// Plan implements frame.Pass.
func (p Pass) Plan(c *frame.Context, v *frame.View) error {
	if !p.On(c, v) {
		return nil
	}
	// The chain is padded, so that each level holds exactly half of the one above it.
	most := levels(v.Size)
	padded := halved(v.Size, most).Mul(1 << (most - 1))
	chain := c.Graph.Transient(name, gpu.ImageShape{
		Format: frame.HDRFormat, Width: padded.X, Height: padded.Y, Levels: most, Usage: vk.ImageUsageColorAttachment | vk.ImageUsageSampled,
	})
	light := c.Resolved(v, "resolved light", v.Color)

	// Size 0 is the view's own, and size n is level n-1 of the chain.
	step := func(program *pipeline.Program, to, from int, weight float32) {
		s := pass.Screen{Name: name, Program: program, Area: image.Rectangle{Max: halved(v.Drawn.Size(), to)}, Target: graph.Target{Image: chain, Level: to - 1}}
		s.Inputs[0] = pass.Input{Image: chain, Sampler: c.Resources.Fallbacks.Linear, OneLevel: true, Level: from - 1}
		if from == 0 {
			s.Inputs[0].Image, s.Inputs[0].Level = light, 0
		}
		if to == 0 {
			s.Target = graph.Target{Image: v.Color}
		}
		if program == up {
			s.Blend = gpu.OverColor
		} else {
			s.Target.Load = graph.Overwrite
		}
		size := mgl32.Vec2{float32(v.Drawn.Dx()), float32(v.Drawn.Dy())}.Mul(1 / float32(int(1)<<from))
		c.DrawScreen(&s, vk.BytesOf(&constants{size, weight}))
	}
	count := levels(v.Drawn.Size())
	for size := 1; size <= count; size++ {
		step(down, size, size-1, 1)
	}
	for size := count - 1; size > 0; size-- {
		step(up, size, size+1, float32(count-size)/float32(count-size+1))
	}
	step(up, 0, 1, v.Look.Bloom)
	return nil
}
