package frame

import (
	"github.com/plateau/plateau/internal/drawlist"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/table"
)

// A Pass adds its nodes for one view to the frame's graph, or none while it is off. Passes are long-lived.
type Pass interface {
	Plan(c *Context, v *View) error
}

// An Effect is a pass that works on a view's light before the tone map.
type Effect interface {
	Pass
	// On reports whether the effect is on for a view, which must then be HDR.
	On(c *Context, v *View) bool
}

// Counts describe the draws of a frame.
type Counts struct{ Draws, Instances, Triangles, LampFaces, LampDraws int }

// A Context is what passes plan and record a frame with.
type Context struct {
	pass.Builder
	Resources *resource.Store
	Scene     *scene.Scene

	Frame  *Frame
	Number uint64 // It differs for each frame that is planned.
	Output graph.Resource
	Data   *Data
	Lists  *drawlist.Lists
	Counts Counts

	// Rows is the buffer of the actors in view, in draw order, and RowsUse stands for it in the graph.
	Rows    gpu.Buffer
	RowsUse graph.Resource
	// commands is the device's copy of Lists.Commands, where it has multi-draw.
	commands  gpu.Span
	lightData []byte // of the view that is being planned

	// Preparing is set while a frame is planned only to build its pipelines, and holds what to build them for.
	Preparing map[drawlist.Combination]bool
}

// Collect lists the opaque calls of a query, as [drawlist.Lists.Collect] does. While preparing, it builds their pipelines instead.
func (c *Context) Collect(q *drawlist.Query) (drawlist.Range, error) {
	if c.Preparing != nil {
		return drawlist.Range{}, c.Lists.Prepare(c.Preparing, q.Key)
	}
	return c.Lists.Collect(q)
}

// TextureSet makes a set of one texture, or of white if that is absent. The set is null while the texture's upload is pending.
func (c *Context) TextureSet(ref table.Ref) (_ gpu.Set, err error) {
	r := c.Resources
	descriptors := [1]gpu.Descriptor{r.Fallbacks.White.Describe(r.Fallbacks.Nearest)}
	if ref != 0 {
		t := &r.Textures.Items[ref.Slot()]
		if !r.Ready(t.Ticket) {
			return gpu.Set{}, nil
		}
		if descriptors[0], err = r.Describe(t, t.Sampler); err != nil {
			return gpu.Set{}, err
		}
	}
	return c.NewSet(pass.Images(1), descriptors[:])
}
