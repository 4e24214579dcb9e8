// Package motion draws how far each pixel of a view has moved since the view's previous frame, and its normal.
//
// The camera's motion is worked out from depth, for every pixel. The opaque meshes are then drawn
// again, with a vertex shader that runs once for each of the two frames. It finds the previous
// transforms and poses in a copy of the scene's tables, which the view's history takes on the device
// at the end of the pass. So moving an actor costs the game nothing more.
package motion

import (
	_ "embed"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/drawlist"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

const (
	name        = "motion"
	vectorBytes = 16
)

//go:embed camera.frag.spv
var cameraCode []byte

var cameraProgram = &pipeline.Program{Name: "camera motion", Vertex: pass.ScreenVertex, Fragment: cameraCode, Sets: shader.MeshSets}

// A Pass fills a view's Motion and Normals, if it wants them.
type Pass struct {
	context *frame.Context
	nodes   frame.List[node]
	copies  copies
}

type node struct {
	inputs         frame.ViewInputs
	set            frame.ViewSets
	camera         gpu.Pipeline
	toPreviousClip mgl32.Mat4
	calls          drawlist.Range
}

// Plan implements frame.Pass.
func (p *Pass) Plan(c *frame.Context, v *frame.View) (err error) {
	if err := fitHistory(c, v); err != nil || !v.WantsMotion && !v.WantsNormals {
		return err
	}
	p.context, p.copies.context = c, c
	planned := node{inputs: frame.ViewInputs{Lights: v.Inputs.Lights, OpaqueDepth: c.Resolved(v, "resolved depth", v.Depth)}}
	query := c.Query(v)
	query.Key = pipeline.KeyFor(vk.FormatR16g16Sfloat, 1)
	query.Key.Features = shader.MotionPass | shader.If(v.WantsNormals, shader.WritesNormals)
	v.Depth, v.Motion = planned.inputs.OpaqueDepth, c.Graph.Transient(name, v.Shape(query.Key.Colors[0], 1))
	if v.WantsNormals {
		query.Key.Colors[1], v.Normals = frame.HDRFormat, c.Graph.Transient("normals", v.Shape(frame.HDRFormat, 1))
	}
	if planned.camera, err = c.Pipelines.Get(cameraProgram, query.Key); err != nil {
		return err
	}

	l := c.Lists
	firstItem, firstRun, firstRow := len(l.Items), len(l.Runs), l.Rows()
	if planned.calls, err = c.Collect(&query); err != nil {
		return err
	}
	h := c.History(v)
	if !v.WantsMotion || c.Preparing != nil {
		h = nil
	}
	if err := planned.putViews(c, v, h, firstRow); err != nil {
		return err
	}
	if planned.inputs.PreviousPlaces, err = putPlaces(c, h, l.Items[firstItem:], l.Runs[firstRun:], firstRow); err != nil {
		return err
	}
	var kept graph.Resource
	if h != nil {
		kept, planned.inputs.PreviousTable = c.Graph.Buffer(true), h.Actors.Span(0, h.Actors.PoseBytes+h.Actors.RowBytes)
	}
	n := c.Graph.Add(name, p, p.nodes.Add(c, planned))
	n.Draw(v.Drawn, graph.Target{Image: v.Motion, Load: graph.Overwrite}, graph.Target{Image: v.Normals, Load: graph.Overwrite})
	n.Use(c.RowsUse, gpu.VertexInput)
	n.Use(kept, gpu.Sampled)
	planned.inputs.Declare(n)
	if h != nil {
		c.Graph.Add(name, &p.copies, p.copies.targets.Add(c, planned.inputs.PreviousTable)).Use(kept, gpu.CopyTarget)
	}
	return nil
}

// putViews writes the constants of this frame's view and of the previous one's. Both have this frame's
// jitter, so that it is no part of the motion.
func (n *node) putViews(c *frame.Context, v *frame.View, h *resource.History, firstRow int) (err error) {
	now, previous := v.Constants, v.Constants
	var step mgl64.Vec3
	if h != nil && h.Frames > 0 {
		previous, now.ClipToMotion = h.Previous.Constants, mgl32.Vec2{0.5, 0.5}
		previous.ToClip = v.Jittered(h.Previous.Projection.ToClip())
		step = c.CameraStep(v)
		now.CameraStep = affine.Narrow(step)
	}
	for i, x := range affine.WideMat4(previous.ToClip).Mul4(mgl64.Translate3D(step.Elem())).Mul4(inverse(affine.WideMat4(now.ToClip))) {
		n.toPreviousClip[i] = float32(x)
	}

	// Of several samples the first one's depth is kept, which is not at the pixel's centre.
	if now.FirstRow, now.DepthSlack[0] = uint32(firstRow), 0.02; v.Samples > 1 {
		now.DepthSlack[0] = 0.5
	}
	if format := c.Device.Caps.DepthFormat; format == vk.FormatD16Unorm {
		now.DepthSlack[1] = 1.0 / (1 << 15)
	} else if format != vk.FormatD32Sfloat {
		now.DepthSlack[1] = 1.0 / (1 << 23)
	}
	if n.inputs.Constants, err = c.Data.Put(vk.BytesOf(&now)); err == nil {
		n.inputs.PreviousView, err = c.Data.Put(vk.BytesOf(&previous))
	}
	return err
}

// inverse inverts a projection of any scale. Inv alone takes a matrix with a small determinant to have no inverse.
func inverse(m mgl64.Mat4) mgl64.Mat4 {
	scale := mgl64.Diag4(mgl64.Vec4{1 / m.Row(0).Len(), 1 / m.Row(1).Len(), 1 / m.Row(2).Len(), 1})
	return scale.Mul4(m).Inv().Mul4(scale)
}

// Prepare implements graph.Pass.
func (p *Pass) Prepare(tag int) (err error) {
	n := &p.nodes.Items[tag]
	n.set, err = p.context.ViewSets(&n.inputs)
	return err
}

// Record implements graph.Pass.
func (p *Pass) Record(e *gpu.Encoder, tag int) {
	n := &p.nodes.Items[tag]
	e.BindPipeline(n.camera)
	e.BindSet(0, n.set.Latest)
	e.Push(vk.BytesOf(&n.toPreviousClip))
	e.Draw(3, 1, 0)
	p.context.DrawMeshes(e, n.calls, n.set)
}
