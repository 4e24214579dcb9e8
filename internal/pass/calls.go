package pass

import (
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/variant"
	"github.com/plateau/plateau/internal/vk"
)

// binder is heap storage for the arguments of commands.
type binder struct {
	buffers [instanceBinding + 1]vk.Buffer
	offsets [instanceBinding + 1]uint64
	push    [stage.PushBytes]byte
}

// push sets the push constants, from bytes that may be on the stack.
func (r *Renderer) push(layout vk.PipelineLayout, constants []byte) {
	d, b := r.device, &r.binder
	d.VK.CmdPushConstants(d.Commands(), layout, stage.DrawStages, 0, b.push[:copy(b.push[:], constants)])
}

// bindStream binds a range of the frame's buffer as the only vertex stream.
func (r *Renderer) bindStream(s span) {
	d, b, buffer := r.device, &r.binder, &r.slot().buffer
	b.buffers[0], b.offsets[0] = buffer.Handle, buffer.Offset+s.at
	d.VK.CmdBindVertexBuffers(d.Commands(), 0, b.buffers[:1], b.offsets[:1])
}

// recordCalls records a run of calls, binding only what differs from each to the next. It starts
// and ends with no faces culled.
func (r *Renderer) recordCalls(calls run, view gpu.Set, shadow bool) {
	if calls.first == calls.end {
		return
	}
	d, shared := r.device, &r.stage.Shared
	commands, layout := d.Commands(), shared.MeshLayout
	d.BindSet(layout, 0, view)
	var (
		last     draw
		morphs   gpu.Set
		culled   vk.CullModeFlags
		mirrored bool
	)
	for i := calls.first; i < calls.end; i++ {
		c := &r.collector.calls[i]
		next := &r.collector.draws[c.draw]
		if next.pipeline != last.pipeline {
			d.BindPipeline(next.pipeline)
		}
		if next.material != last.material {
			d.BindSet(layout, 1, next.material.Set)
		}
		set := next.mesh.Morphs
		if set.Handle == 0 {
			set = shared.NoMorphs
		}
		if set != morphs {
			morphs = set
			d.BindSet(layout, 2, set)
		}
		if next.mesh != last.mesh || next.instances != last.instances {
			r.bindMesh(next)
		}
		if i == calls.first || next.constants != last.constants {
			r.push(layout, vk.BytesOf(&next.constants))
		}
		// Both sides cast shadows, or a wall with one would let the sun through from behind.
		culls := vk.CullModeNone
		if c.side == farSide {
			culls = vk.CullModeFront
		} else if c.side == nearSide || !shadow && next.material.Features&variant.TwoSided == 0 {
			culls = vk.CullModeBack
		}
		if culls != culled || c.mirrored != mirrored {
			culled, mirrored = culls, c.mirrored
			r.setFaces(culled, mirrored)
		}
		last = *next

		if l := &next.mesh.Layout; l.Indices > 0 {
			d.VK.CmdDrawIndexed(commands, l.Indices, c.count, 0, 0, c.first)
		} else {
			d.VK.CmdDraw(commands, l.Vertices, c.count, 0, c.first)
		}
		if r.Stats.Draws++; c.side != farSide {
			r.Stats.Instances += int(c.count)
			r.Stats.Triangles += int(c.count) * next.mesh.Layout.Triangles()
		}
	}
	r.setFaces(vk.CullModeNone, false)
}

func (r *Renderer) setFaces(culled vk.CullModeFlags, mirrored bool) {
	d, front := r.device, vk.FrontFaceCounterClockwise
	if mirrored {
		front = vk.FrontFaceClockwise
	}
	d.VK.CmdSetCullMode(d.Commands(), culled)
	d.VK.CmdSetFrontFace(d.Commands(), front)
}

func (r *Renderer) bindMesh(next *draw) {
	d, b := r.device, &r.binder
	buffer, layout, instances := &next.mesh.Buffer, &next.mesh.Layout, next.instances
	for i, offset := range layout.Streams {
		b.buffers[i], b.offsets[i] = buffer.Handle, buffer.Offset+offset
	}
	if instances == nil {
		instances = &r.gather.rows
	}
	b.buffers[instanceBinding], b.offsets[instanceBinding] = instances.Handle, instances.Offset
	d.VK.CmdBindVertexBuffers(d.Commands(), 0, b.buffers[:], b.offsets[:])
	if layout.Indices > 0 {
		indexType := vk.IndexTypeUint16
		if layout.WideIndices {
			indexType = vk.IndexTypeUint32
		}
		d.VK.CmdBindIndexBuffer(d.Commands(), buffer.Handle, buffer.Offset+layout.IndexOffset, indexType)
	}
}
