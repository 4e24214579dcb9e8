package pass

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/variant"
	"github.com/plateau/plateau/internal/vk"
)

// planScreenPasses finds the pipelines of a view's sky and its composite.
func (r *Renderer) planScreenPasses(v *plannedView) (err error) {
	s := r.stage
	if v.Sky {
		key := v.variant
		key.Features &^= variant.Lights | variant.Shadows | variant.Unlit
		v.sky, err = s.Pipeline(r.programs.sky, key, func() gpu.PipelineState {
			return gpu.PipelineState{Layout: s.Shared.MeshLayout, Topology: vk.PrimitiveTopologyTriangleList, Depth: r.device.Info.DepthFormat, DepthTest: true}
		})
		if err != nil {
			return err
		}
	}
	if !v.hdr {
		return nil
	}
	key := stage.Variant{Features: variant.Features(r.frame.ToneMap), Color: r.output.format(), Samples: 1, Blend: v.Background[3] < 1}
	if v.Target != 0 {
		key.Color, key.Blend = s.Textures.Items[v.Target.Slot()].Format, false
	}
	program := r.programs.composite
	if r.Settings.Samples > 1 && !v.scaled() {
		program = r.programs.resolve
	}
	v.composite, err = s.ScreenPipeline(program, key)
	return err
}

// recordScene draws a view's opaque meshes, its sky, and then all that blends.
func (r *Renderer) recordScene(v *plannedView, output *gpu.Image) {
	d, c, multisampled := r.device, &r.canvases[v.canvas], r.Settings.Samples > 1
	r.beginPass(Scene)
	color, resolve := &c.hdr, (*gpu.Image)(nil)
	drawing := gpu.Drawing{Area: v.drawn}
	switch {
	case !v.hdr && multisampled:
		color, resolve, drawing.ClearColor = &c.color, output, v.Background
	case !v.hdr:
		color, drawing.ClearColor = output, v.Background
	case v.scaled() && multisampled:
		resolve = &c.single
	}
	drawing.Color, drawing.Depth = r.attach(color, resolve, gpu.ColorTarget), r.attach(&c.depth, nil, gpu.DepthTarget)
	drawing.Color.Keep = resolve == nil

	first := drawing
	if v.readsBehind {
		first.Color.Keep, first.Depth.Keep = true, true
		if multisampled {
			first.Color.Resolve, first.Depth.Resolve = c.single.View, c.singleDepth.View
			d.Prepare(&c.single, gpu.ColorTarget)
			d.Prepare(&c.singleDepth, gpu.DepthTarget)
		}
	}
	d.BeginDrawing(&first)
	r.recordCalls(v.scene.opaque, v.scene.set, false)
	if v.Sky {
		d.BindPipeline(v.sky)
		d.BindSet(r.stage.Shared.MeshLayout, 0, v.scene.set)
		d.VK.CmdDraw(d.Commands(), 3, 1, 0, 0)
	}
	if v.readsBehind {
		r.keepOpaqueScene(v, drawing)
	}
	r.recordBlended(v)
	r.recordLines(v)
	d.EndDrawing()

	if v.readsBehind && resolve != nil {
		// The image that it resolves into was being read, so that takes a pass of its own.
		drawing.Color, drawing.Depth = r.attach(color, resolve, gpu.ColorTarget), gpu.Attachment{}
		drawing.Color.Load = gpu.Load
		d.BeginDrawing(&drawing)
		d.EndDrawing()
	}
	r.endPass(Scene)
}

// attach prepares an image, and the one that it resolves into if any, to be cleared and drawn.
func (r *Renderer) attach(image, resolve *gpu.Image, use gpu.Use) gpu.Attachment {
	r.device.Prepare(image, use)
	a := gpu.Attachment{View: image.View, Load: gpu.Clear}
	if resolve != nil {
		r.device.Prepare(resolve, use)
		a.Resolve = resolve.View
	}
	return a
}

// keepOpaqueScene ends the render pass, makes what it drew readable, and carries on in a new one.
func (r *Renderer) keepOpaqueScene(v *plannedView, drawing gpu.Drawing) {
	d, c := r.device, &r.canvases[v.canvas]
	d.EndDrawing()
	if r.Settings.Samples == 1 {
		d.CopyImage(&c.single, &c.hdr, v.drawn)
		d.CopyImage(&c.singleDepth, &c.depth, v.drawn)
	}
	d.Prepare(&c.single, gpu.Sampled)
	d.Prepare(&c.singleDepth, gpu.Sampled)
	d.Prepare(&c.hdr, gpu.ColorTarget)
	d.Prepare(&c.depth, gpu.DepthTarget)
	drawing.Color, drawing.Depth.Load = gpu.Attachment{View: c.hdr.View, Load: gpu.Load, Keep: true}, gpu.Load
	d.BeginDrawing(&drawing)
}

func (r *Renderer) compositeSource(v *plannedView) *gpu.Image {
	if v.scaled() && r.Settings.Samples > 1 {
		return &r.canvases[v.canvas].single
	}
	return &r.canvases[v.canvas].hdr
}

// compositeConstants is the Composite block of shaders/composite.glsl.
type compositeConstants struct {
	background        mgl32.Vec4
	size              mgl32.Vec2
	samples, straight uint32
}

// recordComposite tone maps a half-float view into its target. A texture is written only here, so a
// view can show the texture that it is drawn into.
func (r *Renderer) recordComposite(v *plannedView, output *gpu.Image) {
	if !v.hdr {
		return
	}
	d, layout := r.device, r.stage.Shared.ImageLayout
	r.beginPass(Composite)
	constants := compositeConstants{
		background: v.Background, size: mgl32.Vec2{float32(v.drawn.Dx()), float32(v.drawn.Dy())}, samples: uint32(r.Settings.Samples),
	}
	target := output
	if v.Target != 0 {
		target, constants.straight = &r.stage.Textures.Items[v.Target.Slot()].Image, 1
	}
	d.Prepare(r.compositeSource(v), gpu.Sampled)
	d.Prepare(target, gpu.ColorTarget)
	d.BeginDrawing(&gpu.Drawing{Area: v.Area, Color: gpu.Attachment{View: target.View, Load: gpu.Load, Keep: true}})
	d.BindPipeline(v.composite)
	d.BindSet(layout, 0, v.compositeSet)
	r.push(layout, vk.BytesOf(&constants))
	d.VK.CmdDraw(d.Commands(), 3, 1, 0, 0)
	d.EndDrawing()
	if v.Target != 0 {
		d.Prepare(target, gpu.Sampled)
	}
	r.endPass(Composite)
}
