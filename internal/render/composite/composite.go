// Package composite tone maps an HDR view, scales it, lays it over its background, and grades it into its target.
package composite

import (
	"cmp"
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

	scale   = pass.ScreenProgram(name, scaleCode, 4)
	resolve = pass.ScreenProgram("resolve", resolveCode, 4)
)

// These follow the tone map's three bits in the FEATURES of composite.glsl.
const (
	hasVignette shader.Features = 8 << iota
	hasGrading
	hasDither
	hasExact
	hasGain
)

// constants is the Composite block of composite.glsl.
type constants struct {
	background        mgl32.Vec4
	size              mgl32.Vec2
	samples, straight uint32
	grades            [2]grade
	vignette          float32
}

type grade struct {
	scale  mgl32.Vec3
	weight float32
	least  mgl32.Vec3
	_      float32
}

// A Pass writes a view's texture only after the scene is drawn, so a view can show the texture that it is drawn into.
type Pass struct{}

// On implements frame.Effect. It reports whether the view needs what a material's shader cannot do.
func (Pass) On(_ *frame.Context, v *frame.View) bool {
	return features(&v.Look) > shader.Features(frame.Clamp)
}

func features(l *frame.Look) shader.Features {
	return shader.Features(l.ToneMap) | shader.If(l.Vignette > 0, hasVignette) | shader.If(l.Grades != [2]frame.Grade{}, hasGrading) | shader.If(l.Dither, hasDither)
}

// gradeOf returns a grading table's image and constants. One that is absent has no weight.
func gradeOf(c *frame.Context, g frame.Grade) (pass.Input, grade) {
	r := c.Resources
	lut, k := &r.Fallbacks.WhiteArray, grade{weight: g.Weight}
	if g.LUT != 0 {
		t := &r.Textures.Items[g.LUT.Slot()]
		lut, k.least = &t.Image, t.Domain[0]
		for i, most := range t.Domain[1] {
			k.scale[i] = 1 / (most - k.least[i])
		}
	}
	return pass.Input{Image: c.Graph.Import(lut), Sampler: r.Fallbacks.Linear}, k
}

// Plan implements frame.Pass.
func (Pass) Plan(c *frame.Context, v *frame.View) error {
	if !v.HDR {
		return nil
	}
	source := v.Color
	if v.Scaled() {
		source = c.Resolved(v, "resolved light", source)
	}
	s := pass.Screen{Name: name, Program: scale, Features: features(&v.Look), Area: v.Area, Target: graph.Target{Image: c.Output}}
	s.Inputs[0] = pass.Input{Image: source, Sampler: c.Resources.Fallbacks.Linear}
	k := constants{background: v.Background, size: mgl32.Vec2{float32(v.Drawn.Dx()), float32(v.Drawn.Dy())}, samples: uint32(c.Graph.Shape(source).Samples)}
	k.vignette = v.Look.Vignette
	for i, g := range v.Look.Grades {
		s.Inputs[1+i], k.grades[i] = gradeOf(c, g)
	}
	s.Inputs[3] = pass.Input{Image: cmp.Or(v.Gain, c.Graph.Import(&c.Resources.Fallbacks.White)), Sampler: c.Resources.Fallbacks.Nearest}
	if k.samples > 1 {
		s.Program = resolve
	}
	if v.Target != 0 {
		target := &c.Resources.Textures.Items[v.Target.Slot()]
		if s.Target.Image, k.straight = c.Graph.Import(&target.Image), 1; target.IsHDRTarget() {
			s.Features = 0
		}
		defer c.Graph.Leave(s.Target.Image, gpu.Sampled)
	} else if v.Background[3] < 1 {
		s.Blend = gpu.Over
	}
	s.Features |= shader.If(c.Resources.ExactMaterials > 0, hasExact) | shader.If(v.Gain != 0, hasGain)
	if v.Mapped != 0 {
		s.Target, s.Area, s.Blend, k.straight = graph.Target{Image: v.Mapped, Load: graph.Overwrite}, v.Area.Sub(v.Area.Min), gpu.Replace, 0
	}
	c.DrawScreen(&s, vk.BytesOf(&k))
	return nil
}
