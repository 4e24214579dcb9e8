package frame

import (
	"github.com/plateau/plateau/internal/drawlist"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

// DrawMeshes records a range of calls, binding only what differs from each to the next. It starts
// and ends with no faces culled. Its node must use RowsUse as vertex input.
func (c *Context) DrawMeshes(e *gpu.Encoder, calls drawlist.Range, view gpu.Set, shadow bool) {
	if calls.First == calls.End {
		return
	}
	var (
		none     drawlist.Draw
		last     = &none
		morphs   gpu.Set
		culled   vk.CullModeFlags
		mirrored bool
	)
	for i := calls.First; i < calls.End; i++ {
		call := &c.Lists.Calls[i]
		next := &c.Lists.Draws[call.Draw]
		if next.Pipeline.Handle != last.Pipeline.Handle {
			e.BindPipeline(next.Pipeline)
		}
		if i == calls.First {
			e.BindSet(0, view)
		}
		if next.Material != last.Material {
			e.BindSet(1, next.Material.Set)
		}
		if set := c.morphsOf(next.Mesh); set != morphs {
			morphs = set
			e.BindSet(2, set)
		}
		if next.Mesh != last.Mesh || next.Instances != last.Instances {
			c.bindMesh(e, next)
		}
		if i == calls.First || next.Constants != last.Constants {
			e.Push(vk.BytesOf(&next.Constants))
		}
		if faces := culledFaces(call, next.Material, shadow); faces != culled || call.Mirrored != mirrored {
			culled, mirrored = faces, call.Mirrored
			e.SetFaces(culled, mirrored)
		}
		last = next

		layout := &next.Mesh.Layout
		if layout.Indices > 0 {
			e.DrawIndexed(gpu.IndexedDraw{Indices: layout.Indices, Instances: call.Count, FirstInstance: call.First})
		} else {
			e.Draw(layout.Vertices, call.Count, call.First)
		}
		if c.Counts.Draws++; call.Side != drawlist.FarSide {
			c.Counts.Instances += int(call.Count)
			c.Counts.Triangles += int(call.Count) * layout.Triangles()
		}
	}
	e.SetFaces(vk.CullModeNone, false)
}

func (c *Context) morphsOf(mesh *resource.Mesh) gpu.Set {
	if mesh.Morphs.Handle == 0 {
		return c.Resources.Fallbacks.NoMorphs
	}
	return mesh.Morphs
}

// culledFaces culls neither side of a caster, or a wall with one side would let the sun through from behind.
func culledFaces(call *drawlist.Call, material *resource.Material, shadow bool) vk.CullModeFlags {
	switch {
	case call.Side == drawlist.FarSide:
		return vk.CullModeFront
	case call.Side == drawlist.NearSide || !shadow && material.Features&shader.TwoSided == 0:
		return vk.CullModeBack
	}
	return vk.CullModeNone
}

func (c *Context) bindMesh(e *gpu.Encoder, d *drawlist.Draw) {
	var streams [pipeline.InstanceBinding + 1]gpu.Span
	buffer, layout := &d.Mesh.Buffer, &d.Mesh.Layout
	for i, offset := range layout.Streams {
		streams[i] = buffer.Span(offset, 0)
	}
	if streams[pipeline.InstanceBinding] = c.Rows.Whole(); d.Instances != nil {
		streams[pipeline.InstanceBinding] = d.Instances.Whole()
	}
	if e.BindVertexStreams(streams[:]...); layout.Indices > 0 {
		e.BindIndices(buffer.Span(layout.IndexOffset, 0), layout.WideIndices)
	}
}
