package drawlist

import (
	"slices"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

// A model with this many matrices is likely a building or a level, so its parts are culled one by one.
const cullPartsFrom = 32

// actorLists is scratch for sorting the actors in view by batch.
type actorLists struct {
	visible, sorted, ranged []uint32
	counts                  []uint32 // by batch; all zero between scenes
	batches                 []scene.Batch
	flipped                 []Item
}

func (l *Lists) collectActors() {
	a := &l.scene.Actors
	if culler := l.query.Culler; culler != nil {
		l.visible = culler.Actors(&l.frustum, l.visible[:0])
	} else {
		l.visible = a.Query(&l.frustum, l.visible[:0])
	}
	if len(l.counts) < a.Batches() {
		l.counts = make([]uint32, 2*a.Batches())
	}

	// This is a counting sort, which touches only the batches that are in view.
	keys, counts, mask := a.Keys, l.counts, l.query.Mask
	l.batches = l.batches[:0]
	kept := l.visible[:0]
	for rest := l.visible; len(rest) > 0; {
		// Neighbours usually agree, so they are counted a run at a time.
		key, run := keys[rest[0]], runOf(keys, rest)
		if key.Mask&mask != 0 {
			if counts[key.Batch] == 0 {
				l.batches = append(l.batches, key.Batch)
			}
			counts[key.Batch] += uint32(run)
			kept = append(kept, rest[:run]...)
		}
		rest = rest[run:]
	}
	slices.Sort(l.batches)
	if len(l.batches) > 1 {
		var start uint32
		for _, batch := range l.batches {
			start, counts[batch] = start+counts[batch], start
		}
		l.sorted = append(l.sorted[:0], kept...)
		for _, actor := range kept {
			batch := keys[actor].Batch
			l.sorted[counts[batch]] = actor
			counts[batch]++
		}
		kept = l.sorted
	}
	var start uint32
	for _, batch := range l.batches {
		l.collectBatch(batch, kept[start:counts[batch]])
		start, counts[batch] = counts[batch], 0
	}
}

// runOf counts the actors at the start of a list that have the same key.
func runOf(keys []scene.Key, actors []uint32) int {
	words := vk.Slice[uint64](vk.Bytes(keys)) // one comparison, where a struct takes two
	first := words[actors[0]]
	for i, actor := range actors {
		if words[actor] != first {
			return i
		}
	}
	return len(actors)
}

func (l *Lists) collectBatch(batch scene.Batch, actors []uint32) {
	s := l.scene
	prototype := &s.Actors.Prototypes[batch.Prototype()]
	m := &s.Resources.Models.Items[prototype.Model]
	if !s.Resources.Ready(m.Ticket) {
		return
	}
	varied := batch&(scene.Tinted|scene.Uneven|scene.Posed) != 0 || m.Uneven
	for i := range m.Groups {
		group, actors := &m.Groups[i], actors
		if group.Ranged() {
			if actors = l.within(group, actors); len(actors) == 0 {
				continue
			}
		}
		next, ok := l.addPart(m, i, prototype.Material, shader.If(varied, shader.Varied))
		if !ok {
			continue
		}
		next.First, next.Mirrored, l.flipped = uint32(len(l.Items)), batch&scene.Mirrored != 0, l.flipped[:0]
		if batch&scene.Posed != 0 || l.blends(&next) || !group.Skinned && len(m.Slots) >= cullPartsFrom {
			l.addEach(&next, m, group, actors, batch&scene.Posed != 0)
		} else {
			l.addAlike(m, group, actors)
		}

		// Parts that mirror within their model wind the other way, and so are a second call.
		l.addCall(next)
		next.First, next.Mirrored = uint32(len(l.Items)), !next.Mirrored
		l.Items = append(l.Items, l.flipped...)
		l.addCall(next)
	}
}

// addCall ends a call at the last item.
func (l *Lists) addCall(next Call) {
	if next.Count = uint32(len(l.Items)) - next.First; next.Count > 0 {
		l.Calls = append(l.Calls, next)
	}
}

// within returns the actors whose distance suits a level of detail.
func (l *Lists) within(group *modeldata.Group, actors []uint32) []uint32 {
	l.ranged = l.ranged[:0]
	for _, actor := range actors {
		if distance := l.scene.Actors.Rows.Host[actor].Matrix.Translation().Sub(l.query.Eye).Len(); distance >= group.Near && distance < group.Far {
			l.ranged = append(l.ranged, actor)
		}
	}
	return l.ranged
}

// addAlike lists the instances of actors that are all at rest, without reading any actor's row.
func (l *Lists) addAlike(m *resource.Model, group *modeldata.Group, actors []uint32) {
	rest := m.Matrices(l.resources.Poses.At(m.Rest))
	for _, slot := range group.Slots {
		list, placement := &l.Items, m.Offset(slot)
		if rest[slot].Mirrors() {
			list = &l.flipped
		}
		if group.Skinned || rest[slot] == affine.Identity {
			placement = NoPlacement
		}
		first := len(*list)
		*list = slices.Grow(*list, len(actors))[:first+len(actors)]
		added := (*list)[first:]
		for i, actor := range actors {
			added[i] = Item{actor, placement}
		}
	}
}

// addEach lists instances one at a time: posed ones, those to be sorted, and those of a large model.
func (l *Lists) addEach(next *Call, m *resource.Model, group *modeldata.Group, actors []uint32, posed bool) {
	s := l.scene
	d, blends := &l.Draws[next.Draw], l.blends(next)
	// A skinned or morphed part can be anywhere in its actor's bounds, and a posed character is small.
	culls := !group.Skinned && !group.Morphed && len(m.Slots) >= cullPartsFrom && (!posed || len(actors) < cullPartsFrom)
	centre, radius := d.Mesh.Box.Centre(), d.Mesh.Box.Radius()
	for _, actor := range actors {
		row := &s.Actors.Rows.Host[actor]
		matrices := m.Matrices(s.Resources.Poses.Host[row.Pose:])
		for _, slot := range group.Slots {
			it, flips := Item{actor, m.Offset(slot)}, matrices[slot].Mirrors()
			var (
				sphere cull.Sphere
				world  affine.Matrix
			)
			if group.Skinned {
				if it.Placement = NoPlacement; blends {
					world, sphere.Centre = row.Matrix, row.Matrix.Point(m.Box.Centre())
				}
			} else if blends || culls {
				world.SetProduct(&row.Matrix, &matrices[slot])
				sphere = cull.Sphere{Centre: world.Point(centre), Radius: radius*world.Stretch() + d.Material.Padding}
			}
			switch {
			case culls && !l.frustum.Touches(sphere):
			case blends:
				one := *next
				one.item, one.Count, one.Mirrored = it, 1, next.Mirrored != flips
				one.Distance = sphere.Centre.Sub(l.query.Eye).Dot(l.query.Forward)
				l.addBlended(&one, group, &world)
			case flips:
				l.flipped = append(l.flipped, it)
			default:
				l.Items = append(l.Items, it)
			}
		}
	}
}
