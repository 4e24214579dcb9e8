package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/offset"
	"github.com/plateau/plateau/internal/table"
)

// An extra is what only some actors have: a pose, parameters, a parent or children. Keeping it apart
// keeps a still actor small.
type extra struct {
	actor uint32

	tracks    []anim.Track
	overrides []anim.Override
	pose      offset.Range
	shared    offset.Range // what it takes from its parent's skeleton, if it shares that
	box       affine.Box
	stale     bool // The pose has yet to be evaluated.
	listed    bool // it is in extras.waiting

	params offset.Range
	copies []table.Ref // It is empty, or has the actor's copy, if any, of each of its model's Animated.

	attachment
}

// extras is the pool that holds every extra. Item 0 is never used, and a freed
// item keeps its slices' storage. All of it grows in a few large steps, so that
// using one more actor seldom allocates.
type extras struct {
	items   []extra
	free    []uint32
	waiting []uint32
	lagging []uint32
	inNodes uint32 // the item whose nodes are in nodes
	nodes   []affine.Matrix

	spareTracks    []anim.Track
	spareOverrides []anim.Override
	spareCopies    []table.Ref
}

// resize changes the number of items, of which the first used are taken. The
// pool's lists get room for every item, so that a release, a move or a pose
// never allocates.
func (e *extras) resize(used, length int) {
	e.items, e.free = table.Resized(e.items[:used], length), table.FreeList(used, length)
	e.waiting, e.lagging = table.Resized(e.waiting, length)[:len(e.waiting)], table.Resized(e.lagging, length)[:len(e.lagging)]
}

// trimExtras keeps only the items in use.
func (a *Actors) trimExtras() {
	old := a.extras.items
	e := extras{items: old[:1]}
	for index, x := range old {
		if index == 0 || int(x.actor) >= len(a.states) || a.states[x.actor].extra != uint32(index) {
			continue
		}
		at := uint32(len(e.items))
		if x.listed {
			e.waiting = append(e.waiting, at)
		}
		if x.queued {
			e.lagging = append(e.lagging, at)
		}
		x.tracks, x.overrides = table.Resized(x.tracks, len(x.tracks)), table.Resized(x.overrides, len(x.overrides))
		x.copies = table.Resized(x.copies, len(x.copies))
		a.states[x.actor].extra, e.items = at, append(e.items, x)
	}
	e.resize(len(e.items), len(e.items))
	a.extras = e
}

// withRoom returns an item's list with room for count elements. New room is cut from spare, which is
// made large enough to give every item as much, up to a usual length.
func withRoom[T any](list []T, count int, spare *[]T, items int) []T {
	if count <= cap(list) {
		return list
	}
	const usual = 8
	count = max(count, 2*cap(list), 2)
	if count > len(*spare) {
		*spare = make([]T, max(count, min(count, usual)*items))
	}
	grown := append((*spare)[:0:count], list...)
	*spare = (*spare)[count:]
	clear(list)
	return grown
}

func (a *Actors) extraOf(slot uint32) *extra {
	if index := a.states[slot].extra; index != 0 {
		return &a.extras.items[index]
	}
	return nil
}

// needExtra returns an actor's extra, making it if need be. The call
// invalidates pointers to other extras.
func (s *Scene) needExtra(slot uint32) *extra {
	a := &s.Actors
	if e := &a.extras; a.states[slot].extra == 0 {
		if used := len(e.items); len(e.free) == 0 {
			e.resize(used, table.GrownLength(used, len(a.states)+1, len(a.states)+1))
			s.Resources.Poses.Reserve(3 * len(e.free)) // a pose, shared joints and parameters for each
		}
		a.states[slot].extra = table.Pop(&e.free)
		a.extraOf(slot).actor = slot
		a.setPlain(slot, false)
		a.indexAtRest(slot)
	}
	return a.extraOf(slot)
}

func (s *Scene) freeExtra(slot uint32) {
	a := &s.Actors
	x, index := a.extraOf(slot), a.states[slot].extra
	if x == nil {
		return
	}
	for x.children != 0 {
		s.Detach(x.children.Slot())
	}
	a.unlink(x)
	s.Resources.Poses.Free(x.pose)
	s.Resources.Poses.Free(x.shared)
	s.Resources.Poses.Free(x.params)
	eachPresent(x.copies, s.Resources.Materials.Drop)
	clear(x.copies)
	clear(x.tracks)
	*x = extra{tracks: x.tracks[:0], overrides: x.overrides[:0], copies: x.copies[:0], listed: x.listed, attachment: attachment{queued: x.queued}}
	a.extras.free = append(a.extras.free, index)
	if a.extras.inNodes == index {
		a.extras.inNodes = 0
	}
}

// SetParams gives an actor the vector that a custom shader reads.
func (s *Scene) SetParams(slot uint32, params mgl32.Vec4) (err error) {
	a := &s.Actors
	x := s.needExtra(slot)
	if x.params.Size == 0 {
		if x.params, err = s.Resources.Poses.Allocate(1); err != nil {
			return err
		}
		a.Rows.Host[slot].Params = uint32(x.params.Offset)
		a.Rows.Mark(slot)
	}
	own := &s.Resources.Poses.Edit(x.params)[0]
	if *own != params {
		a.recast(slot, altered)
	}
	*own = params
	return nil
}
