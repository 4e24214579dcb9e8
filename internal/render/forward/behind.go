package forward

import (
	_ "embed"
	"image"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/vk"
)

//go:embed halve.frag.spv
var halveCode []byte

var halveProgram = pass.ScreenProgram("opaque mips", halveCode, 1)

// An opaqueScene is the copies of what was drawn before all that blends or transmits. Either may be absent.
type opaqueScene struct{ color, depth graph.Resource }

// keepOpaqueScene copies what has been drawn so far, if any material could read it, and gives the copies
// to a node that does. The graph drops those that nothing reads.
func keepOpaqueScene(c *frame.Context, v *frame.View, reader *node) (kept opaqueScene, err error) {
	reads, transmits := c.Lists.ReadsBehind || reader.billboards.soft, c.Resources.TransmissiveMaterials > 0
	wantsDepth := reads || c.Resources.MaterialsReadingBehind > 0 && v.HDR
	if !wantsDepth && !transmits {
		return kept, nil
	}
	shape := v.Shape(v.Key.Colors[0], 1)
	if transmits {
		shape.Levels = bits.Len(uint(max(v.Size.X, v.Size.Y)))
	}
	kept.color = c.Graph.Transient("opaque light", shape)
	c.Graph.Resolve(name, kept.color, v.Color, v.Drawn)
	if wantsDepth {
		kept.depth = c.Graph.Transient("opaque depth", v.Shape(c.Device.Caps.DepthFormat, 1))
		c.Graph.Resolve(name, kept.depth, v.Depth, v.Drawn)
	}
	in := &reader.inputs
	if transmits {
		const clamp = vk.SamplerAddressModeClampToEdge
		if in.OpaqueSampler, err = c.Device.Sampler(gpu.SamplerState{Mag: vk.FilterLinear, Min: vk.FilterLinear, WrapU: clamp, WrapV: clamp}); err != nil {
			return kept, err
		}
		drawMips(c, kept.color, v.Drawn.Size(), in.OpaqueSampler)
	}
	if reads {
		in.OpaqueDepth = kept.depth
	}
	if reads || c.Lists.Refracts {
		in.OpaqueColor = kept.color
	}
	return kept, nil
}

// drawMips halves the corner of an image that a view fills, down to its last mip.
func drawMips(c *frame.Context, color graph.Resource, from image.Point, sampler vk.Sampler) {
	for level := 1; level < c.Graph.Shape(color).Levels; level++ {
		to := image.Pt(max(from.X/2, 1), max(from.Y/2, 1))
		s := pass.Screen{Name: name, Program: halveProgram, Area: image.Rectangle{Max: to}, Target: graph.Target{Image: color, Level: level, Load: graph.Overwrite}}
		s.Inputs[0] = pass.Input{Image: color, Sampler: sampler, OneLevel: true, Level: level - 1}
		c.DrawScreen(&s, vk.BytesOf(&mgl32.Vec4{float32(from.X), float32(from.Y), float32(to.X), float32(to.Y)}))
		from = to
	}
}

// reserve keeps the copies in the pool whether or not their readers are in sight.
func (o opaqueScene) reserve(c *frame.Context) {
	for _, r := range [...]graph.Resource{o.color, o.depth} {
		if r != 0 {
			c.Graph.Reserve(r)
		}
	}
}
