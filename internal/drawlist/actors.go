package drawlist

import (
	"bytes"
	"math"
	"slices"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/vk"
)

// A model with this many matrices is likely a building or a level, so its parts are culled one by one.
const cullPartsFrom = 32

// cullsParts is false for a skinned or a morphed part, which can be anywhere in its actor's bounds.
func cullsParts(m *resource.Model, group *modeldata.Group) bool {
	return len(m.Slots) >= cullPartsFrom && !group.Skinned && !group.Morphed
}

// actorLists is scratch for the actors in view.
type actorLists struct {
	visible, sorted []uint32
	runs            []uint32 // the first actor of each
	depths          []uint8
}

// collectActors adds the opaque calls of the actors in view, and their blended parts to Blended.
func (l *Lists) collectActors() {
	l.begin()
	a, lists := &l.scene.Actors, &l.actors
	if culler := l.query.Culler; culler != nil {
		lists.visible = culler.Actors(&l.frustum, lists.visible[:0])
	} else {
		lists.visible = a.Query(&l.frustum, lists.visible[:0])
	}
	firstItem, firstRun := len(l.Items), len(l.Runs)
	singles := l.takeRuns(lists.visible)
	if !l.isShadow() {
		singles = l.frontToBack(singles)
	}
	l.addActors(singles)
	for _, first := range lists.runs {
		batch := a.Keys[first].Batch
		r := l.recipeOf(batch)
		for _, e := range l.cache.entries[r.first:][:r.count] {
			to := e.bin.mirroredIf(batch&scene.Mirrored != 0)
			l.bins.add(to, RunLength)
			l.Runs = append(l.Runs, Item{first, e.part, uint32(to)})
		}
	}
	l.layOut(l.Items[firstItem:], l.Runs[firstRun:])
}

// takeRuns moves the runs of consecutive actors that are drawn alike out of a list, and returns the rest.
// A moving group that is wholly in view is such a run.
func (l *Lists) takeRuns(actors []uint32) []uint32 {
	l.actors.runs = l.actors.runs[:0]
	kept, from := 0, 0
	for i := 0; i+RunLength <= len(actors); i++ {
		if first := actors[i]; actors[i+RunLength-1] == first+RunLength-1 && l.isRun((*[RunLength]uint32)(actors[i:])) {
			l.actors.runs = append(l.actors.runs, first)
			kept += copy(actors[kept:], actors[from:i])
			from, i = i+RunLength, i+RunLength-1
		}
	}
	if from == 0 {
		return actors
	}
	return actors[:kept+copy(actors[kept:], actors[from:])]
}

func (l *Lists) isRun(actors *[RunLength]uint32) bool {
	first := actors[0]
	keys := l.scene.Actors.Keys[first:][:RunLength]
	if first%RunLength != 0 || keys[0].Mask&l.query.Mask == 0 || keys[0].Batch&scene.Posed != 0 || !bytes.Equal(vk.Bytes(keys[1:]), vk.Bytes(keys[:RunLength-1])) {
		return false
	}
	// No actor is listed twice, so if all lie within the run, they are the whole of it.
	var differing uint32
	for i := 0; i < RunLength; i += 4 {
		differing |= (actors[i] ^ first) | (actors[i+1] ^ first) | (actors[i+2] ^ first) | (actors[i+3] ^ first)
	}
	return differing < RunLength && l.recipeOf(keys[0].Batch).flags&(byGroup|ranged) == 0
}

// frontToBack sorts actors roughly by the depth of the far side of their bounds. By that measure the
// ground, and a room or a sky around the camera, come after the things in front of them.
func (l *Lists) frontToBack(actors []uint32) []uint32 {
	const (
		dropped = 20                     // bits of a float, which leaves eight steps for each doubling
		nearest = 0x3c00_0000 >> dropped // 1/128 m
	)
	a, lists, forward := &l.scene.Actors, &l.actors, l.query.Forward
	lists.depths, lists.sorted = slices.Grow(lists.depths[:0], len(actors))[:len(actors)], slices.Grow(lists.sorted[:0], len(actors))[:len(actors)]
	depths, sorted, eye := lists.depths, lists.sorted, l.query.Eye.Dot(forward)
	var starts [math.MaxUint8 + 1]uint32
	for i, actor := range actors {
		sphere := a.Tree.Sphere(actor)
		if sphere.Radius == 0 {
			sphere.Centre = a.Rows.Host[actor].Matrix.Translation() // It is in a moving group.
		}
		depth := sphere.Centre[0]*forward[0] + sphere.Centre[1]*forward[1] + sphere.Centre[2]*forward[2] - eye + sphere.Radius
		depths[i] = uint8(min(max(int32(math.Float32bits(depth))>>dropped-nearest, 0), math.MaxUint8))
	}
	for _, depth := range depths {
		starts[depth]++
	}
	var start uint32
	for i, count := range starts {
		starts[i], start = start, start+count
	}
	for i, depth := range depths {
		sorted[starts[depth]] = actors[i]
		starts[depth]++
	}
	return sorted
}

// addActors puts the instances of actors in their bins. For most it reads only a key and a recipe.
func (l *Lists) addActors(actors []uint32) {
	keys, mask := l.scene.Actors.Keys, l.query.Mask
	recipes, version, appearances := &l.cache.pass.recipes, l.resources.Version, l.cache.appearances
	for _, actor := range actors {
		key := keys[actor]
		if key.Mask&mask == 0 {
			continue
		}
		r := &recipes[kindOf(key.Batch, appearances)][key.Batch.Prototype()]
		if r.checked != version {
			l.refresh(r, key.Batch)
		}
		if r.flags == single && key.Batch&scene.Posed == 0 {
			to := r.bin.mirroredIf(key.Batch&scene.Mirrored != 0)
			l.bins.add(to, 1)
			l.Items = append(l.Items, Item{actor, r.part, uint32(to)})
			continue
		}
		var distance float32
		if r.flags&ranged != 0 {
			distance = l.scene.Actors.Rows.Host[actor].Matrix.Translation().Sub(l.query.Eye).Len()
		}
		if r.flags&byGroup != 0 || key.Batch&scene.Posed != 0 && (r.count > 0 || r.flags&hides != 0) {
			l.addGroups(actor, key.Batch, r, distance)
			continue
		}
		for _, e := range l.cache.entries[r.first:][:r.count] {
			if r.flags&ranged == 0 || distance >= e.near && distance < e.far {
				to := e.bin.mirroredIf(key.Batch&scene.Mirrored != 0)
				l.bins.add(to, 1)
				l.Items = append(l.Items, Item{actor, e.part, uint32(to)})
			}
		}
	}
}

// addGroups lists an actor's instances from its pose: for a posed actor, one that blends, or one of a large model.
func (l *Lists) addGroups(actor uint32, batch scene.Batch, r *recipe, distance float32) {
	a := &l.scene.Actors
	prototype, row := &a.Prototypes[batch.Prototype()], &a.Rows.Host[actor]
	m := &l.resources.Models.Items[prototype.Model]
	matrices, entries := m.Matrices(l.resources.Poses.Host[row.Pose:]), l.cache.entries[int(r.first)-len(m.Groups):r.first]
	hidden := m.Hidden(l.resources.Poses.Host[row.Pose:])
	whollyInView := len(m.Slots) >= cullPartsFrom && l.query.Culler == nil && l.whollyInView(a.Tree.Sphere(actor))
	for i, e := range entries {
		if e.bin == noBin || distance < e.near || distance >= e.far {
			continue
		}
		from := l.partSource(m, i, prototype.Override(i))
		blends, culls := from.blends(), !whollyInView && cullsParts(m, from.group)
		var own, sphere cull.Sphere
		if blends || culls {
			own = cull.Sphere{Centre: from.mesh.Box.Centre(), Radius: from.mesh.Box.Radius()}
		}
		for _, slot := range from.group.Slots {
			if hidden.Hides(m.Structure, from.group, slot) {
				continue
			}
			to := e.bin.mirroredIf(batch&scene.Mirrored != 0 != matrices[slot].Mirrors())
			item := Item{actor, e.part | Part(m.Offset(slot)), uint32(to)}
			var world affine.Matrix
			if from.group.Skinned {
				if item.Part |= NoPlacement; blends {
					world, sphere.Centre = row.Matrix, row.Matrix.Point(m.Box.Centre())
				}
			} else if blends || culls {
				world.SetProduct(&row.Matrix, &matrices[slot])
				sphere = cull.Sphere{Centre: world.Point(own.Centre), Radius: own.Radius*world.Stretch() + from.material.Padding}
			}
			switch {
			case culls && !l.sees(sphere):
			case blends:
				d := &l.cache.draws.items[to.draw()]
				l.addBlended(&Sorted{
					Order: from.material.Order, Distance: sphere.Centre.Sub(l.query.Eye).Dot(l.query.Forward),
					call:    Call{State: &l.cache.states.items[d.state], Mirrored: to.mirrored()},
					command: d.command, item: item, rank: uint64(batch)<<31 | uint64(i),
				}, from, &world)
			default:
				l.bins.add(to, 1)
				l.Items = append(l.Items, item)
			}
		}
	}
}

// sees reports whether the query lists a part with the given bounds.
func (l *Lists) sees(s cull.Sphere) bool {
	culler, centre := l.query.Culler, affine.Box{Min: s.Centre, Max: s.Centre}
	return l.frustum.Touches(s) && (culler == nil || !culler.Hides(centre.Padded(s.Radius)))
}

// whollyInView reports whether a sphere has a size, and lies inside the frustum.
func (l *Lists) whollyInView(s cull.Sphere) bool {
	return s.Radius > 0 && l.frustum.NearAll(&affine.Box{Min: s.Centre, Max: s.Centre}, -s.Radius)
}
