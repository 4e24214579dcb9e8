package pass

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
)

type plannedOverlay struct {
	pipeline          vk.Pipeline
	vertices, indices span
	sets              []gpu.Set // one for each command
}

func (r *Renderer) overlayPipeline() (vk.Pipeline, error) {
	key := stage.Variant{Color: r.output.format(), Samples: 1, Blend: true}
	return r.stage.Pipeline(r.programs.overlay, key, func() gpu.PipelineState {
		state := gpu.PipelineState{Layout: r.stage.Shared.ImageLayout, Topology: vk.PrimitiveTopologyTriangleList}
		return withStream(state, vk.VertexInputRateVertex, 2, 2, 0)
	})
}

func (r *Renderer) planOverlay() (err error) {
	o, planned := &r.frame.Overlay, &r.overlay
	planned.sets = planned.sets[:0]
	if len(o.Commands) == 0 {
		return nil
	}
	if planned.pipeline, err = r.overlayPipeline(); err != nil {
		return err
	}
	planned.vertices, planned.indices = r.put(o.Vertices), r.put(vk.Bytes(o.Indices))

	// A UI switches among a few textures, so one of the last commands usually has the set.
	const lookBack = 16
	for i, command := range o.Commands {
		var set gpu.Set
		for k := i - 1; k >= max(i-lookBack, 0) && set.Handle == 0; k-- {
			if o.Commands[k].Texture == command.Texture {
				set = planned.sets[k]
			}
		}
		if set.Handle == 0 {
			if set, err = r.textureSet(command.Texture); err != nil {
				return err
			}
		}
		planned.sets = append(planned.sets, set)
	}
	return nil
}

func (r *Renderer) recordOverlay(output *gpu.Image) {
	d, planned, layout := r.device, &r.overlay, r.stage.Shared.ImageLayout
	if len(planned.sets) == 0 {
		return
	}
	r.beginPass(Overlaid)
	d.Prepare(output, gpu.ColorTarget)
	d.BeginDrawing(&gpu.Drawing{Area: output.Bounds(0), Color: gpu.Attachment{View: output.View, Load: gpu.Load, Keep: true}})
	d.BindPipeline(planned.pipeline)
	r.push(layout, vk.BytesOf(&mgl32.Vec2{float32(output.Width), float32(output.Height)}))
	r.bindStream(planned.vertices)
	buffer := &r.slot().buffer
	d.VK.CmdBindIndexBuffer(d.Commands(), buffer.Handle, buffer.Offset+planned.indices.at, vk.IndexTypeUint32)
	for i, command := range r.frame.Overlay.Commands {
		if clip := command.Clip.Intersect(output.Bounds(0)); !clip.Empty() && planned.sets[i].Handle != 0 {
			d.Scissor(clip)
			d.BindSet(layout, 0, planned.sets[i])
			d.VK.CmdDrawIndexed(d.Commands(), uint32(command.Count), 1, uint32(command.First), int32(command.BaseVertex), 0)
			r.Stats.Draws++
		}
	}
	d.EndDrawing()
	r.endPass(Overlaid)
}
