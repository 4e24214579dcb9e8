package motion

import (
	"fmt"

	"github.com/plateau/plateau/internal/drawlist"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/vk"
)

// fitHistory gives a view's history room for the scene's tables while it wants motion, and frees it otherwise.
func fitHistory(c *frame.Context, v *frame.View) (err error) {
	if v.History == 0 || c.Preparing != nil {
		return nil
	}
	var poses, rows uint64
	if v.WantsMotion {
		poses, rows = c.Resources.Poses.Bytes(), c.Scene.Actors.Rows.Bytes()
	}
	if limit := uint64(c.Device.Caps.Limits.MaxStorageBufferRange); poses+rows > limit {
		return fmt.Errorf("motion vectors need %d bytes of actors and poses in one buffer, and the device can take %d", poses+rows, limit)
	}
	if err := c.Resources.FitHistoryActors(v.History.Slot(), poses, rows); err != nil {
		return fmt.Errorf("history %q: %w", c.Resources.Histories.Name(v.History.Slot()), err)
	}
	return nil
}

// A place is an element of the shaders' previousPlaces.
type place struct {
	row  uint32
	part drawlist.Part
}

// putPlaces tells each instance where its actor's row is in the history's copy, if the copy has it.
func putPlaces(c *frame.Context, h *resource.History, items, runs []drawlist.Item, firstRow int) (gpu.Span, error) {
	const placeBytes = 8
	memory, span, err := c.Data.Take(placeBytes * (1 + len(items) + drawlist.RunLength*len(runs)))
	if err != nil {
		return span, err
	}
	var arrivals []uint32
	if h != nil {
		arrivals = c.Scene.Actors.Arrivals()
	}
	if h == nil || !h.Actors.Valid {
		clear(memory)
		return span, nil
	}
	places, start := vk.Slice[place](memory), uint32(h.Actors.PoseBytes/vectorBytes)
	put := func(item drawlist.Item, along uint32) {
		at := place{part: item.Part & drawlist.NoPlacement}
		if actor := item.Actor + along; arrivals[actor] <= h.Previous.Number {
			at.row = start + actor*(scene.RowBytes/vectorBytes)
		}
		places[item.Row+along-uint32(firstRow)] = at
	}
	for _, item := range items {
		put(item, 0)
	}
	for _, run := range runs {
		for along := range uint32(drawlist.RunLength) {
			put(run, along)
		}
	}
	return span, nil
}

// copies is the pass that copies the scene's tables into histories.
type copies struct {
	context *frame.Context
	targets frame.List[gpu.Span]
}

func (*copies) Prepare(int) error { return nil }

func (p *copies) Record(e *gpu.Encoder, tag int) {
	poses, rows, to := &p.context.Resources.Poses, &p.context.Scene.Actors.Rows, p.targets.Items[tag]
	e.CopyBuffer(to, poses.Buffer.Span(0, poses.Bytes()))
	to.Offset += poses.Bytes()
	e.CopyBuffer(to, rows.Buffer.Span(0, rows.Bytes()))
}
