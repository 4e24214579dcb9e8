// Package forward shades a view: its opaque meshes, its sky, all that blends, and its lines.
package forward

import (
	_ "embed"

	"github.com/plateau/plateau/internal/drawlist"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

const name = "scene"

//go:embed sky.frag.spv
var skyCode []byte

var skyProgram = &pipeline.Program{
	Name: "sky", Vertex: pass.ScreenVertex, Fragment: skyCode, Sets: shader.MeshSets,
	State: func(_ pipeline.Key, state *gpu.PipelineState) { state.DepthTest = true },
}

// A Pass has two nodes for each view. They share a render pass, unless something reads the opaque scene.
type Pass struct {
	context    *frame.Context
	nodes      frame.List[node]
	billboards billboards
}

// A node draws its calls with billboards among them, and then the sky or lines.
type node struct {
	inputs     frame.ViewInputs
	set        frame.ViewSets
	calls      drawlist.Range
	billboards billboardRange
	sky        gpu.Pipeline
	lines      [2]lines
}

// Plan implements frame.Pass.
func (p *Pass) Plan(c *frame.Context, v *frame.View) (err error) {
	p.context = c
	start := c.BeginInstances(&v.Constants)
	if v.Inputs.Constants, err = c.Data.Put(vk.BytesOf(&v.Constants)); err != nil {
		return err
	}
	if v.Inputs.Lights, err = c.SendLightData(); err != nil {
		return err
	}
	opaque, blended := node{inputs: v.Inputs}, node{inputs: v.Inputs}
	blended.inputs.AmbientOcclusion, blended.inputs.DecalAtlas = 0, 0
	query := c.Query(v)
	if opaque.calls, err = c.Collect(&query); err != nil {
		return err
	}
	v.OpaqueCalls = opaque.calls
	if key := v.Key; v.Sky {
		key.Features &^= shader.Lights | shader.Shadows | shader.Unlit | shader.IndoorLight
		if opaque.sky, err = c.Pipelines.Get(skyProgram, key); err != nil {
			return err
		}
	}
	blended.calls.First = len(c.Lists.Calls)
	if blended.billboards, err = p.billboards.plan(c, v); err != nil {
		return err
	}
	blended.calls.End = len(c.Lists.Calls)
	for i := range blended.lines {
		if blended.lines[i], err = planLines(c, v, i == 1); err != nil {
			return err
		}
	}
	if v.Inputs.InstanceData, err = c.PutInstanceData(v.Key.Features, start); err != nil {
		return err
	}
	opaque.inputs.InstanceData, blended.inputs.InstanceData = v.Inputs.InstanceData, v.Inputs.InstanceData

	color, depth := chooseTargets(c, v)
	p.add(v, &opaque, color, depth)
	behind, err := keepOpaqueScene(c, v, &blended)
	if err != nil {
		return err
	}
	defer behind.reserve(c)
	if v.Look.TemporalAA && c.Resources.BlendedMaterials+len(c.Frame.Batches)+len(c.Frame.Lines) > 0 {
		v.Opaque = c.Graph.Transient("opaque light", v.Shape(v.Key.Colors[0], 1))
		c.Graph.Resolve(name, v.Opaque, v.Color, v.Drawn)
	}
	color.Load, depth.Load = graph.Keep, graph.Keep
	p.add(v, &blended, color, depth)
	if !v.HDR && v.Color != c.Output {
		c.Graph.Resolve(name, c.Output, v.Color, v.Drawn)
	}
	return nil
}

// chooseTargets gives the view its colour and depth images, and returns them to be cleared.
func chooseTargets(c *frame.Context, v *frame.View) (color, depth graph.Target) {
	v.Color, v.Depth = c.Output, c.Graph.Transient("depth", v.Shape(c.Device.Caps.DepthFormat, v.Samples))
	if shape := v.Shape(v.Key.Colors[0], v.Samples); v.HDR {
		v.Color = c.Graph.Transient("light", shape)
	} else if color.ClearColor = v.Background; v.Samples > 1 {
		shape.Width, shape.Height = v.Drawn.Max.X, v.Drawn.Max.Y // Metal resolves only between images of one size.
		v.Color = c.Graph.Transient("colour samples", shape)
	}
	color.Image, color.Load = v.Color, graph.Clear
	return color, graph.Target{Image: v.Depth, Load: graph.Clear}
}

func (p *Pass) add(v *frame.View, planned *node, color, depth graph.Target) {
	c := p.context
	n := c.Graph.Add(name, p, p.nodes.Add(c, *planned))
	n.Draw(v.Drawn, color, depth)
	n.Use(c.RowsUse, gpu.VertexInput)
	planned.inputs.Declare(n)
}

// Prepare implements graph.Pass.
func (p *Pass) Prepare(tag int) (err error) {
	n := &p.nodes.Items[tag]
	if tag > 0 && p.nodes.Items[tag-1].inputs == n.inputs {
		n.set = p.nodes.Items[tag-1].set
	} else {
		n.set, err = p.context.ViewSets(&n.inputs)
	}
	return err
}

// Record implements graph.Pass.
func (p *Pass) Record(e *gpu.Encoder, tag int) {
	c, n := p.context, &p.nodes.Items[tag]
	p.billboards.record(c, e, n)
	if n.sky.Handle != 0 {
		e.BindPipeline(n.sky)
		e.BindSet(0, n.set.Latest)
		e.Draw(3, 1, 0)
	}
	for i := range n.lines {
		n.lines[i].record(c, e, n.set.Latest)
	}
}
