package scene

import (
	"math"
	"math/bits"
	"slices"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/rows"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/workers"
)

// Actors are found through a tree, so that the cost of culling follows what is
// in view. But moving an actor within the tree in every frame costs more than
// testing it does. So when most of 64 neighbouring rows keep moving, they leave
// the tree as a group, under one box that a vector loop recomputes.
const (
	movingFrom = 24 // rows that changed, in each of two frames running
	// A group that has stood still for this many frames goes back into the tree,
	// a few groups at a time.
	groupRestFrames   = 30
	ungroupedPerFrame = 8
)

// A movingGroup holds the actors, out of 64 neighbouring rows, that have left
// the culling tree.
type movingGroup struct {
	word   uint32
	bounds rows.Bounds
	box    affine.Box // around its members' origins
	reach  float32    // from any member's origin to its farthest point

	// These date from the last call to updateMembers.
	radius, padding  float32
	mirrored, uneven uint64
}

// A rowWord holds the state of 64 neighbouring rows, mostly as one bit for
// each.
type rowWord struct {
	plain    uint64 // a bit for each live actor with no extra; only these join groups
	grouped  uint64 // those that are out of the tree
	lastBusy uint32 // the last frame in which most of the rows changed
	group    table.Ref
	resized  bool // an actor's prototype, or that prototype's bounds, have changed
}

func (a *Actors) isPlain(slot uint32) bool { return a.words[slot/64].plain&(1<<(slot%64)) != 0 }

func (a *Actors) setPlain(slot uint32, plain bool) {
	w, bit := &a.words[slot/64], uint64(1)<<(slot%64)
	if w.plain, w.grouped = w.plain&^bit, w.grouped&^bit; plain {
		w.plain |= bit
	}
}

// eachBit calls visit with the slot of each bit of a word.
func eachBit(word uint32, set uint64, visit func(slot uint32)) {
	for ; set != 0; set &= set - 1 {
		visit(64*word + uint32(bits.TrailingZeros64(set)))
	}
}

// measuring is the job of measuring the groups in which a row changed.
type measuring Actors

const groupsPerBatch = 128

func (a *measuring) Do(batch, _ int) {
	groups := workers.Batch(a.groups, batch, groupsPerBatch)
	for i := range groups {
		(*Actors)(a).measure(&groups[i])
	}
}

func (a *Actors) measure(g *movingGroup) {
	if plain := a.words[g.word].plain; a.Rows.Dirty[g.word]&plain != 0 {
		g.bounds.Measure(a.Rows.Host[64*g.word:], plain)
	}
}

// indexChanged updates the bounds of a word's plain actors whose rows changed. Its group, if any, has been measured.
func (a *Actors) indexChanged(word uint32) {
	w := &a.words[word]
	changed := a.Rows.Dirty[word] & w.plain
	if w.group == 0 || changed != 0 && !a.regroup(&a.groups[w.group.Slot()]) {
		a.ungroup(word)
		eachBit(word, changed, a.indexAtRest)
	}
}

// updateBounds brings the bounds of the plain actors whose rows changed up to date.
func (a *Actors) updateBounds(pool *workers.Pool) {
	a.frame++
	a.Rows.TakeBack() // A search since the last frame may have set marks aside.
	for _, word := range a.Rows.Touched {
		w := &a.words[word]
		if bits.OnesCount64(a.Rows.Dirty[word]&w.plain) < movingFrom {
			continue
		}
		if w.group == 0 && w.lastBusy == a.frame-1 && a.frame > 1 {
			a.groups = append(a.groups, movingGroup{word: word})
			w.group = table.RefTo(uint32(len(a.groups) - 1))
		}
		w.lastBusy = a.frame
	}
	pool.Run((*measuring)(a), workers.Batches(len(a.groups), groupsPerBatch))
	for _, word := range a.Rows.Touched {
		a.indexChanged(word)
	}
	for i, left := len(a.groups)-1, ungroupedPerFrame; i >= 0 && left > 0; i-- {
		if g := &a.groups[i]; a.frame-a.words[g.word].lastBusy > groupRestFrames {
			a.ungroup(g.word)
			left--
		}
	}
}

// regroup puts all of a word's plain actors in its group, with the bounds just
// measured. It reports false, and changes nothing, if one of their transforms
// is not finite.
func (a *Actors) regroup(g *movingGroup) bool {
	w, bounds := &a.words[g.word], &g.bounds
	if bounds.Poison != 0 {
		return false
	}
	if w.grouped != w.plain || w.resized || bounds.Mirrored != g.mirrored || bounds.Uneven != g.uneven {
		g.mirrored, g.uneven = bounds.Mirrored, bounds.Uneven
		a.updateMembers(g)
	}
	g.box = affine.Box{Min: bounds.Least, Max: bounds.Most}
	g.reach = g.radius*float32(math.Sqrt(float64(bounds.Stretch2))) + g.padding
	return true
}

// updateMembers visits each member of a group to update the group's radius and
// padding. Most frames do not need it.
func (a *Actors) updateMembers(g *movingGroup) {
	w := &a.words[g.word]
	eachBit(g.word, w.plain&^w.grouped, a.Tree.Remove)
	w.grouped, w.resized, g.radius, g.padding = w.plain, false, 0, 0
	eachBit(g.word, w.grouped, func(slot uint32) {
		batch, i := &a.Keys[slot].Batch, slot%64
		*batch = *batch&^(Mirrored|Uneven) | Batch(g.mirrored>>i&1)*Mirrored | Batch(g.uneven>>i&1)*Uneven
		prototype := &a.Prototypes[batch.Prototype()]
		g.radius, g.padding = max(g.radius, prototype.reach), max(g.padding, prototype.padding)
	})
}

// ungroup puts a word's group, if it has one, back into the tree.
func (a *Actors) ungroup(word uint32) {
	w := &a.words[word]
	if w.group == 0 {
		return
	}
	eachBit(word, w.grouped, a.indexAtRest)
	last := a.groups[len(a.groups)-1]
	a.groups[w.group.Slot()], a.words[last.word].group = last, w.group
	a.groups, w.group, w.grouped = a.groups[:len(a.groups)-1], 0, 0
}

// Query appends the actors that a frustum may see.
func (a *Actors) Query(f *cull.Frustum, visible []uint32) []uint32 {
	visible = a.Tree.Query(f, visible)
	for i := range a.groups {
		g := &a.groups[i]
		if around := g.box.Padded(g.reach); !f.TouchesBox(&around) {
			continue
		}
		// A member is in view if its origin is within its reach of the frustum.
		whole := f.NearAll(&g.box, g.reach)
		set := a.words[g.word].grouped
		if whole && set == math.MaxUint64 {
			visible = slices.Grow(visible, 64)[:len(visible)+64]
			added, first := (*[64]uint32)(visible[len(visible)-64:]), 64*g.word
			for k := range added {
				added[k] = first + uint32(k)
			}
			continue
		}
		for ; set != 0; set &= set - 1 {
			slot := 64*g.word + uint32(bits.TrailingZeros64(set))
			if whole || f.Touches(cull.Sphere{Centre: a.Rows.Host[slot].Matrix.Translation(), Radius: g.reach}) {
				visible = append(visible, slot)
			}
		}
	}
	return visible
}

// Sphere returns the bounds of an actor as of the last flush, whether it is in the tree or in a moving group.
func (a *Actors) Sphere(slot uint32) cull.Sphere {
	if len(a.groups) == 0 || a.words[slot/64].grouped&(1<<(slot%64)) == 0 {
		return a.Tree.Sphere(slot)
	}
	m, prototype := &a.Rows.Host[slot].Matrix, &a.Prototypes[a.Keys[slot].Batch.Prototype()]
	return cull.Sphere{Centre: m.Point(prototype.sphere.Centre), Radius: prototype.sphere.Radius*m.Stretch() + prototype.padding}
}
