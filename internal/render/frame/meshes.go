package frame

import (
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/drawlist"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/vk"
)

// Prepare gets all that recording the planned frame needs.
func (c *Context) Prepare() (err error) {
	if c.Device.Caps.MultiDraw {
		if c.commands, err = c.Data.Put(vk.Bytes(c.Lists.Commands)); err != nil {
			return err
		}
	}
	return c.Builder.Prepare()
}

// DrawMeshes records a range of calls, binding only what differs from each to the next. It starts
// and ends with no faces culled. Its node must use RowsUse as vertex input.
func (c *Context) DrawMeshes(e *gpu.Encoder, calls drawlist.Range, view ViewSets) {
	c.drawCalls(e, calls, view, false)
}

// DrawDepth is DrawMeshes for a depth prepass.
func (c *Context) DrawDepth(e *gpu.Encoder, calls drawlist.Range, view ViewSets) {
	c.drawCalls(e, calls, view, true)
}

func (c *Context) drawCalls(e *gpu.Encoder, calls drawlist.Range, view ViewSets, prepass bool) {
	var (
		none     drawlist.State
		last     = &none
		bound    gpu.Pipeline
		indices  gpu.Span
		wide     bool
		culled   vk.CullModeFlags
		mirrored bool
	)
	for i := calls.First; i < calls.End; i++ {
		call := &c.Lists.Calls[i]
		next, first := call.State, last == &none
		pipeline := next.Pipeline
		if prepass {
			if pipeline = next.Prepass; pipeline.Handle == 0 {
				continue
			}
		}
		if pipeline.Handle != bound.Handle {
			bound = pipeline
			e.BindPipeline(pipeline)
		}
		newVersion := first || next.V1 != last.V1
		if newVersion && next.V1 {
			e.BindSet(0, view.v1)
		} else if newVersion {
			e.BindSet(0, view.Latest)
		}
		// A page and a material's own set differ in layout, so a change between them also unbinds the set that follows.
		newLayout := newVersion || next.Indexed != last.Indexed
		if newLayout || next.Material != last.Material {
			e.BindSet(1, c.materialSet(next))
		}
		if newLayout || next.Morphs != last.Morphs {
			e.BindSet(2, next.Morphs)
		}
		if next.Vertices != last.Vertices || next.Instances != last.Instances {
			instances := next.Instances
			if instances.Buffer == 0 {
				instances = c.Rows.Whole()
			}
			e.BindVertexStreams(next.Vertices, instances)
		}
		if next.Indices.Buffer != 0 && (next.Indices != indices || next.WideIndices != wide) {
			indices, wide = next.Indices, next.WideIndices
			e.BindIndices(indices, wide)
		}
		if newLayout || next.Constants != last.Constants {
			e.Push(vk.BytesOf(&next.Constants))
		}
		if faces := culledFaces(call); faces != culled || call.Mirrored != mirrored {
			culled, mirrored = faces, call.Mirrored
			e.SetFaces(culled, mirrored)
		}
		last = next
		c.draw(e, call)
	}
	if culled != vk.CullModeNone || mirrored {
		e.SetFaces(vk.CullModeNone, false)
	}
}

func (c *Context) materialSet(s *drawlist.State) gpu.Set {
	switch r := c.Resources; {
	case s.Material == 0:
		return r.Table.Blank.Set
	case s.Indexed:
		return r.Table.Pages[s.Material.Slot()].Set
	default:
		return r.Materials.Items[s.Material.Slot()].Set
	}
}

func culledFaces(call *drawlist.Call) vk.CullModeFlags {
	switch {
	case call.Side == drawlist.FarSide || call.State.CullFront:
		return vk.CullModeFront
	case call.Side == drawlist.NearSide || !call.State.TwoSided:
		return vk.CullModeBack
	}
	return vk.CullModeNone
}

// draw records a call's commands, all in one where the device can, and counts them.
func (c *Context) draw(e *gpu.Encoder, call *drawlist.Call) {
	commands, hasIndices := c.Lists.Commands[call.Commands.First:call.Commands.End], call.State.Indices.Buffer != 0
	together := hasIndices && len(commands) > 1 && c.Device.Caps.MultiDraw
	if together {
		e.DrawIndirect(gpu.Span{
			Buffer: c.commands.Buffer, Offset: c.commands.Offset + uint64(call.Commands.First)*gpu.IndexedDrawBytes, Range: uint64(len(commands)) * gpu.IndexedDrawBytes,
		})
	}
	var instances, triangles int
	for i := range commands {
		d := &commands[i]
		if !hasIndices {
			e.Draw(d.Indices, d.Instances, d.FirstInstance)
		} else if !together {
			e.DrawIndexed(*d)
		}
		instances, triangles = instances+int(d.Instances), triangles+int(d.Instances)*int(d.Indices/3)
	}
	if c.Counts.Draws += len(commands); call.Side != drawlist.FarSide {
		if c.Counts.Instances += instances; call.State.Topology == asset.Triangles {
			c.Counts.Triangles += triangles
		}
	}
}
