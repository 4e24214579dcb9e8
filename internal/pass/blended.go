package pass

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/blueprint"
	"github.com/plateau/plateau/internal/variant"
	"github.com/plateau/plateau/internal/vk"
)

// A side is the faces that a call draws of a double-sided mesh that blends.
type side uint8

const (
	bothSides side = iota
	farSide        // the back faces
	nearSide
)

// A billboardKey sorts billboards from back to front, and then in the order given. Its low half is
// the billboard's place in the frame.
type billboardKey uint64

const billboardIndex = 1<<32 - 1

// farKey is the least key at a distance.
func farKey(distance float32) billboardKey {
	bits := math.Float32bits(distance + 0) // adding 0 turns -0 into 0
	if bits>>31 == 0 {
		bits ^= math.MaxInt32
	}
	return billboardKey(bits) << 32
}

// A billboardDraw is consecutive billboards of one batch.
type billboardDraw struct {
	batch, first, count uint32
	after               int // it follows the calls before this one
}

// addBlended lists a call to be sorted. One whose two sides can cover each other becomes two, as far
// behind and before its centre as the mesh is thick, so that what is inside it is drawn between them.
func (c *collector) addBlended(next *call, group *blueprint.Group, world *affine.Matrix) {
	d := &c.draws[next.draw]
	if d.material.Features&variant.TwoSided != 0 && !d.material.Additive && d.mesh.Layout.Topology == asset.Triangles {
		size, half := d.mesh.Box.Max.Sub(d.mesh.Box.Min), float32(math.MaxFloat32)
		for i := range size {
			half = min(half, size[i]/2*mgl32.Vec3{world[i], world[4+i], world[8+i]}.Len())
		}
		if half > 0 || d.material.Padding > 0 || group != nil && (group.Skinned || group.Morphed) {
			far := *next
			far.side, far.distance = farSide, next.distance+half
			next.side, next.distance = nearSide, next.distance-half
			c.blended = append(c.blended, far)
		}
	}
	c.blended = append(c.blended, *next)
}

// planBlended sorts the blended instances that were just collected, and the view's billboards, into
// one order from back to front. Neighbours that share a draw are joined.
func (r *Renderer) planBlended(v *plannedView) error {
	c, e := &r.collector, &r.effects
	covering, err := r.listBillboards(v)
	if err != nil {
		return err
	}
	if covering || len(c.blended) > 0 {
		slices.Sort(e.keys)
	}
	slices.SortFunc(c.blended, func(a, b call) int {
		return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(b.distance, a.distance), cmp.Compare(a.side, b.side), cmp.Compare(a.draw, b.draw), cmp.Compare(a.item.actor, b.item.actor))
	})

	v.scene.blended.first, v.billboardDraws.first, v.billboards = len(c.calls), len(e.draws), r.put(nil)
	drawn := 0 // billboards
	for i, next := range c.blended {
		behind := drawn
		for behind < len(e.keys) && (next.order > 0 || next.order == 0 && e.keys[behind] < farKey(next.distance)) {
			behind++
		}
		joins := i > 0 && behind == drawn
		r.addBillboards(v, drawn, behind)
		drawn = behind
		if c.draws[next.draw].instances == nil {
			next.first = uint32(len(c.items))
			c.items = append(c.items, next.item)
			if joins {
				if last := &c.calls[len(c.calls)-1]; last.draw == next.draw && last.mirrored == next.mirrored && last.side == next.side {
					last.count++
					continue
				}
			}
		}
		c.calls = append(c.calls, next)
	}
	r.addBillboards(v, drawn, len(e.keys))
	v.scene.blended.end, v.billboardDraws.end = len(c.calls), len(e.draws)
	return nil
}

// addBillboards draws a range of the sorted billboards after the calls so far.
func (r *Renderer) addBillboards(v *plannedView, first, end int) {
	e := &r.effects
	// Light adds up in any order, so additive neighbours go back into their batches, which takes fewer draws.
	for i := first; i < end; i++ {
		start, mixed := i, false
		for ; i < end && e.batches[e.batchOf[uint32(e.keys[i])]].constants.additive != 0; i++ {
			e.keys[i] &= billboardIndex
			mixed = mixed || e.batchOf[e.keys[i]] != e.batchOf[e.keys[start]]
		}
		if mixed {
			slices.Sort(e.keys[start:i])
		}
	}
	for i := first; i < end; i++ {
		index := e.keys[i] & billboardIndex
		b, batch := r.frame.Billboards[index], e.batchOf[index]
		b.Position = b.Position.Sub(v.Eye)
		r.data = append(r.data, vk.BytesOf(&b)...)
		if i == first || e.draws[len(e.draws)-1].batch != batch {
			e.draws = append(e.draws, billboardDraw{batch: batch, first: uint32(i), after: len(r.collector.calls)})
		}
		e.draws[len(e.draws)-1].count++
	}
}

func (r *Renderer) recordBlended(v *plannedView) {
	d, layout, calls := r.device, r.programs.billboardLayout, v.scene.blended
	for i, next := range r.effects.draws[v.billboardDraws.first:v.billboardDraws.end] {
		batch := &r.effects.batches[next.batch]
		if i == 0 || next.after > calls.first {
			r.recordCalls(run{calls.first, next.after}, v.behindSet, false)
			calls.first = next.after
			d.BindPipeline(batch.pipeline)
			d.BindSet(layout, 0, v.behindSet)
			r.bindStream(v.billboards)
		}
		d.BindSet(layout, 1, batch.set)
		r.push(layout, vk.BytesOf(&batch.constants))
		d.VK.CmdDraw(d.Commands(), 4, next.count, 0, next.first)
		r.Stats.Draws++
	}
	r.recordCalls(calls, v.behindSet, false)
}
