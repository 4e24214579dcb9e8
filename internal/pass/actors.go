package pass

import (
	"slices"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/blueprint"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/variant"
	"github.com/plateau/plateau/internal/vk"
)

// A model with this many matrices is likely a building or a level, so its parts are culled one by one.
const cullPartsFrom = 32

// actorLists is scratch for sorting the actors in view by batch.
type actorLists struct {
	visible, sorted, ranged []uint32
	counts                  []uint32 // by batch; all zero between scenes
	batches                 []stage.Batch
	flipped                 []item
}

func (c *collector) collectActors() {
	a := &c.stage.Actors
	c.visible = a.Query(&c.frustum, c.visible[:0])
	if len(c.counts) < a.Batches() {
		c.counts = make([]uint32, 2*a.Batches())
	}

	// A counting sort, which touches only the batches that are in view.
	keys, counts, mask := a.Keys, c.counts, c.view.Mask
	c.batches = c.batches[:0]
	kept := c.visible[:0]
	for rest := c.visible; len(rest) > 0; {
		// Neighbours usually agree, so they are counted a run at a time.
		key, run := keys[rest[0]], runOf(keys, rest)
		if key.Mask&mask != 0 {
			if counts[key.Batch] == 0 {
				c.batches = append(c.batches, key.Batch)
			}
			counts[key.Batch] += uint32(run)
			kept = append(kept, rest[:run]...)
		}
		rest = rest[run:]
	}
	slices.Sort(c.batches)
	if len(c.batches) > 1 {
		var start uint32
		for _, batch := range c.batches {
			start, counts[batch] = start+counts[batch], start
		}
		c.sorted = append(c.sorted[:0], kept...)
		for _, actor := range kept {
			batch := keys[actor].Batch
			c.sorted[counts[batch]] = actor
			counts[batch]++
		}
		kept = c.sorted
	}
	var start uint32
	for _, batch := range c.batches {
		c.collectBatch(batch, kept[start:counts[batch]])
		start, counts[batch] = counts[batch], 0
	}
}

// runOf counts the actors at the start of a list that have the same key.
func runOf(keys []stage.Key, actors []uint32) int {
	words := vk.Slice[uint64](vk.Bytes(keys)) // one comparison, where a struct takes two
	first := words[actors[0]]
	for i, actor := range actors {
		if words[actor] != first {
			return i
		}
	}
	return len(actors)
}

func (c *collector) collectBatch(batch stage.Batch, actors []uint32) {
	s := c.stage
	look := &s.Actors.Looks[batch.Look()]
	m := &s.Models.Items[look.Model]
	if !s.Ready(m.Ticket) {
		return
	}
	varied := batch&(stage.Tinted|stage.Uneven|stage.Posed) != 0 || m.Uneven
	for i := range m.Groups {
		group, actors := &m.Groups[i], actors
		if group.Ranged() {
			if actors = c.within(group, actors); len(actors) == 0 {
				continue
			}
		}
		next, ok := c.addPart(m, i, look.Material, variant.If(varied, variant.Varied))
		if !ok {
			continue
		}
		next.first, next.mirrored, c.flipped = uint32(len(c.items)), batch&stage.Mirrored != 0, c.flipped[:0]
		if batch&stage.Posed != 0 || c.blends(&next) || !group.Skinned && len(m.Slots) >= cullPartsFrom {
			c.addEach(&next, m, group, actors, batch&stage.Posed != 0)
		} else {
			c.addAlike(m, group, actors)
		}

		// Parts that mirror within their model wind the other way, and so are a second call.
		c.addCall(next)
		next.first, next.mirrored = uint32(len(c.items)), !next.mirrored
		c.items = append(c.items, c.flipped...)
		c.addCall(next)
	}
}

// addCall ends a call at the last item.
func (c *collector) addCall(next call) {
	if next.count = uint32(len(c.items)) - next.first; next.count > 0 {
		c.calls = append(c.calls, next)
	}
}

// within returns the actors whose distance suits a level of detail.
func (c *collector) within(group *blueprint.Group, actors []uint32) []uint32 {
	c.ranged = c.ranged[:0]
	for _, actor := range actors {
		if distance := c.stage.Actors.Rows.Host[actor].Matrix.Translation().Sub(c.view.Eye).Len(); distance >= group.Near && distance < group.Far {
			c.ranged = append(c.ranged, actor)
		}
	}
	return c.ranged
}

// addAlike lists the instances of actors that are all at rest, without reading any actor's row.
func (c *collector) addAlike(m *stage.Model, group *blueprint.Group, actors []uint32) {
	rest := m.Matrices(c.stage.Poses.At(m.Rest))
	for _, slot := range group.Slots {
		list, placement := &c.items, m.Offset(slot)
		if rest[slot].Mirrors() {
			list = &c.flipped
		}
		if group.Skinned || rest[slot] == affine.Identity {
			placement = noPlacement
		}
		first := len(*list)
		*list = slices.Grow(*list, len(actors))[:first+len(actors)]
		added := (*list)[first:]
		for i, actor := range actors {
			added[i] = item{actor, placement}
		}
	}
}

// addEach lists instances one at a time: posed ones, those to be sorted, and those of a large model.
func (c *collector) addEach(next *call, m *stage.Model, group *blueprint.Group, actors []uint32, posed bool) {
	s := c.stage
	d, blends := &c.draws[next.draw], c.blends(next)
	// A skinned or morphed part can be anywhere in its actor's bounds, and a posed character is small.
	culls := !group.Skinned && !group.Morphed && len(m.Slots) >= cullPartsFrom && (!posed || len(actors) < cullPartsFrom)
	centre, radius := d.mesh.Box.Centre(), d.mesh.Box.Radius()
	for _, actor := range actors {
		row := &s.Actors.Rows.Host[actor]
		matrices := m.Matrices(s.Poses.Host[row.Pose:])
		for _, slot := range group.Slots {
			it, flips := item{actor, m.Offset(slot)}, matrices[slot].Mirrors()
			var (
				sphere cull.Sphere
				world  affine.Matrix
			)
			if group.Skinned {
				if it.placement = noPlacement; blends {
					world, sphere.Centre = row.Matrix, row.Matrix.Point(m.Box.Centre())
				}
			} else if blends || culls {
				world.SetProduct(&row.Matrix, &matrices[slot])
				sphere = cull.Sphere{Centre: world.Point(centre), Radius: radius*world.Stretch() + d.material.Padding}
			}
			switch {
			case culls && !c.frustum.Touches(sphere):
			case blends:
				one := *next
				one.item, one.count, one.mirrored = it, 1, next.mirrored != flips
				one.distance = sphere.Centre.Sub(c.view.Eye).Dot(c.view.Forward)
				c.addBlended(&one, group, &world)
			case flips:
				c.flipped = append(c.flipped, it)
			default:
				c.items = append(c.items, it)
			}
		}
	}
}
