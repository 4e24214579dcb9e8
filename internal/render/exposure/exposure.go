// Package exposure is automatic exposure. It meters a view's light on the device, and keeps the gain in
// one texel of the view's history, which the composite pass reads. Nothing is read back.
package exposure

import (
	_ "embed"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

// The gain slows down once it is this many seconds from its goal, so that it does not stop with a jolt.
const easeSeconds = 0.25

//go:embed exposure.comp.spv
var code []byte

var (
	images  = shader.Set{Bindings: []shader.Binding{{Kind: "sampler2D", Stages: shader.Compute}, {Kind: "image2D", Stages: shader.Compute}}}
	program = &pipeline.Program{Name: "exposure", Compute: code, Sets: []*shader.Set{&images}}

	gainShape = gpu.ImageShape{Format: vk.FormatR32Sfloat, Width: 1, Height: 1, Usage: vk.ImageUsageStorage | vk.ImageUsageSampled}
)

// constants is the Adapt block of exposure.comp.
type constants struct {
	size               mgl32.Vec2
	minStops, maxStops float32
	mostUp, mostDown   float32
	ease               float32
	hasHistory         uint32
}

// A Pass fills a view's Gain.
type Pass struct {
	context  *frame.Context
	pipeline gpu.Pipeline
	nodes    frame.List[node]
}

type node struct {
	light, gain graph.Resource
	constants   constants
	set         gpu.Set
}

// On implements frame.Effect.
func (*Pass) On(_ *frame.Context, v *frame.View) bool {
	return v.Look.AutoExposure != frame.AutoExposure{}
}

// Plan implements frame.Pass.
func (p *Pass) Plan(c *frame.Context, v *frame.View) (err error) {
	h, a := c.History(v), v.Look.AutoExposure
	if h == nil {
		return nil
	}
	if !p.On(c, v) {
		_, err = c.Keep(v, &h.Gain, gpu.ImageShape{})
		return err
	}
	if v.Gain, err = c.Keep(v, &h.Gain, gainShape); err != nil {
		return err
	}
	k := constants{size: mgl32.Vec2{float32(v.Drawn.Dx()), float32(v.Drawn.Dy())}, minStops: a.MinStops, maxStops: a.MaxStops}
	if h.Gain.Valid {
		seconds := max(c.Frame.Seconds-h.Previous.Seconds, 0)
		k.mostUp, k.mostDown = float32(seconds)*a.UpSpeed, float32(seconds)*a.DownSpeed
		k.ease, k.hasHistory = float32(-math.Expm1(-seconds/easeSeconds)), 1
	}
	planned := node{light: c.Resolved(v, "resolved light", v.Color), gain: v.Gain, constants: k}
	n := c.Graph.Add(program.Name, p, p.nodes.Add(c, planned))
	n.Use(planned.light, gpu.Sampled)
	n.Use(planned.gain, gpu.Storage)
	p.context = c
	p.pipeline, err = c.Pipelines.Get(program, pipeline.Key{})
	return err
}

// Prepare implements graph.Pass.
func (p *Pass) Prepare(tag int) (err error) {
	c, n := p.context, &p.nodes.Items[tag]
	descriptors := [...]gpu.Descriptor{c.Graph.Image(n.light).Describe(c.Resources.Fallbacks.Nearest), gpu.DescribeView(c.Graph.Image(n.gain).View, gpu.Storage, 0)}
	n.set, err = c.NewSet(&images, descriptors[:])
	return err
}

// Record implements graph.Pass.
func (p *Pass) Record(e *gpu.Encoder, tag int) {
	n := &p.nodes.Items[tag]
	e.BindPipeline(p.pipeline)
	e.BindSet(0, n.set)
	e.Push(vk.BytesOf(&n.constants))
	e.Dispatch(1, 1, 1)
}
