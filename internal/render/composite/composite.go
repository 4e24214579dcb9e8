// Package composite tone maps an HDR view, scales it, and lays it over its background in its target.
package composite

import (
	_ "embed"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

const name = "composite"

var (
	//go:embed composite.frag.spv
	scaleCode []byte
	//go:embed resolve.frag.spv
	resolveCode []byte

	scale   = pass.ScreenProgram(name, scaleCode, 1)
	resolve = pass.ScreenProgram("resolve", resolveCode, 1)
)

// constants is the Composite block of composite.glsl.
type constants struct {
	background        mgl32.Vec4
	size              mgl32.Vec2
	samples, straight uint32
}

// A Pass is the only one that writes a view's texture, so a view can show the texture that it is drawn into.
type Pass struct{}

// Plan implements frame.Pass.
func (Pass) Plan(c *frame.Context, v *frame.View) error {
	if !v.HDR {
		return nil
	}
	source := v.Color
	if v.Scaled() {
		source = c.Resolved(v, "resolved light", source)
	}
	s := pass.Screen{Name: name, Program: scale, Features: shader.Features(c.Frame.ToneMap), Area: v.Area, Target: graph.Target{Image: c.Output}}
	s.Inputs[0] = pass.Input{Image: source, Sampler: c.Resources.Fallbacks.Linear}
	k := constants{background: v.Background, size: mgl32.Vec2{float32(v.Drawn.Dx()), float32(v.Drawn.Dy())}, samples: uint32(c.Graph.Shape(source).Samples)}
	if k.samples > 1 {
		s.Program = resolve
	}
	if v.Target != 0 {
		s.Target.Image, k.straight = c.Graph.Import(&c.Resources.Textures.Items[v.Target.Slot()].Image), 1
		defer c.Graph.Leave(s.Target.Image, gpu.Sampled)
	} else if v.Background[3] < 1 {
		s.Blend = gpu.Over
	}
	c.DrawScreen(&s, vk.BytesOf(&k))
	return nil
}
