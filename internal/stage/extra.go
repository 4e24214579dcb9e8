package stage

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/offset"
)

// An extra is what only some actors have: a pose, parameters, a parent or children. Keeping it apart
// keeps a still actor small.
type extra struct {
	actor uint32

	tracks    []anim.Track
	overrides []anim.Override
	pose      offset.Range
	box       affine.Box
	stale     bool // the pose has yet to be worked out
	listed    bool // it is in extras.waiting

	params offset.Range

	parent   Ref
	joint    int           // -1 for the parent's origin
	socket   affine.Matrix // the joint, in the parent's model
	offset   affine.Matrix // from the joint
	children []uint32
}

// extras is a pool. Item 0 is never used, and a freed item keeps its slices' storage.
type extras struct {
	items   []extra
	free    []uint32
	waiting []uint32
	inNodes uint32 // the item whose nodes are in nodes
	nodes   []affine.Matrix
}

// trim drops the storage of the free items, and the items too if none is in use.
func (e *extras) trim() {
	for _, index := range e.free {
		e.items[index] = extra{listed: e.items[index].listed}
	}
	if len(e.free) == len(e.items)-1 {
		*e = extras{items: make([]extra, 1)}
	}
}

func (a *Actors) extraOf(slot uint32) *extra {
	if index := a.states[slot].extra; index != 0 {
		return &a.extras.items[index]
	}
	return nil
}

// needExtra returns an actor's extra, making it if need be. Pointers to others do not survive it.
func (a *Actors) needExtra(slot uint32) *extra {
	if e := &a.extras; a.states[slot].extra == 0 {
		if len(e.free) == 0 {
			e.free = append(e.free, uint32(len(e.items)))
			e.items = append(e.items, extra{tracks: make([]anim.Track, 0, 2)})
			// Growing the lists now keeps a release or a pose from ever allocating.
			e.free, e.waiting = slices.Grow(e.free, len(e.items)), slices.Grow(e.waiting, len(e.items)-len(e.waiting))
		}
		a.states[slot].extra = pop(&e.free)
		a.extraOf(slot).actor = slot
		a.setPlain(slot, false)
		a.fileAtRest(slot)
	}
	return a.extraOf(slot)
}

// wait notes that an item's pose must be worked out again.
func (e *extras) wait(index uint32) {
	x := &e.items[index]
	if !x.listed {
		e.waiting = append(e.waiting, index)
	}
	x.stale, x.listed = true, true
	if e.inNodes == index {
		e.inNodes = 0
	}
}

func (s *Stage) freeExtra(slot uint32) {
	a := &s.Actors
	x, index := a.extraOf(slot), a.states[slot].extra
	if x == nil {
		return
	}
	for len(x.children) > 0 {
		s.Detach(x.children[0])
	}
	if x.parent != 0 {
		remove(&a.extraOf(x.parent.Slot()).children, slot)
	}
	s.freePose(x.pose)
	s.freePose(x.params)
	clear(x.tracks)
	*x = extra{tracks: x.tracks[:0], overrides: x.overrides[:0], children: x.children, listed: x.listed}
	a.extras.free = append(a.extras.free, index)
	if a.extras.inNodes == index {
		a.extras.inNodes = 0
	}
}

// SetParams gives an actor the vector that a custom shader reads.
func (s *Stage) SetParams(slot uint32, params mgl32.Vec4) (err error) {
	a := &s.Actors
	x := a.needExtra(slot)
	if x.params.Size == 0 {
		if x.params, err = s.allocatePose(1); err != nil {
			return err
		}
		a.Rows.Host[slot].Params = uint32(x.params.Offset)
		a.Rows.mark(slot)
	}
	s.Poses.edit(x.params)[0] = params
	return nil
}

// Attach makes an actor follow a joint of another, starting exactly at it. Joint -1 is the parent's origin.
func (s *Stage) Attach(slot, parent uint32, joint int) error {
	a := &s.Actors
	for above := RefTo(parent); above != 0; above = a.parentOf(above.Slot()) {
		if above.Slot() == slot {
			return errors.New("it would be attached to itself")
		}
	}
	s.Detach(slot)
	socket := s.Socket(parent, joint) // this may pose the parent, which moves its children, so it comes first
	p := a.needExtra(parent)
	p.children = append(p.children, slot)
	x := a.needExtra(slot)
	x.parent, x.joint, x.socket, x.offset = RefTo(parent), joint, socket, affine.Identity
	s.follow(x)
	return nil
}

func (a *Actors) parentOf(slot uint32) Ref {
	if x := a.extraOf(slot); x != nil {
		return x.parent
	}
	return 0
}

// Detach leaves an attached actor where it stands.
func (s *Stage) Detach(slot uint32) {
	a := &s.Actors
	if parent := a.parentOf(slot); parent != 0 {
		s.World(slot)
		remove(&a.extraOf(parent.Slot()).children, slot)
		a.extraOf(slot).parent = 0
	}
}

// follow puts an attached actor where its parent's joint is.
func (s *Stage) follow(x *extra) {
	rows := s.Actors.Rows.Host
	m := &rows[x.actor].Matrix
	m.SetProduct(&rows[x.parent.Slot()].Matrix, &x.socket)
	m.SetProduct(m, &x.offset)
	s.place(x.actor)
}

// World returns an actor's transform, as of the latest poses of those above it.
func (s *Stage) World(slot uint32) affine.Matrix {
	for above := s.Actors.parentOf(slot); above != 0; above = s.Actors.parentOf(above.Slot()) {
		s.poseNow(above.Slot())
	}
	return s.Actors.Rows.Host[slot].Matrix
}

// Socket returns a joint's transform within an actor's model, as of its latest pose.
func (s *Stage) Socket(slot uint32, joint int) affine.Matrix {
	if joint < 0 {
		return affine.Identity
	}
	a, poser := &s.Actors, &s.Poses.posers[0]
	x := a.needExtra(slot)
	if e, b := &a.extras, s.ModelOf(slot).Blueprint; e.inNodes != a.states[slot].extra {
		if x.stale {
			s.poseNow(slot)
		} else {
			poser.PoseNodes(b, x.tracks, x.overrides)
		}
		e.nodes, e.inNodes = append(e.nodes[:0], poser.Nodes[:b.Rig.Len()]...), a.states[slot].extra
	}
	return a.extras.nodes[joint]
}

// RestNodes returns the transforms of a model's nodes at rest. They last until the next call to the stage.
func (s *Stage) RestNodes(m *Model) []affine.Matrix {
	s.Poses.posers[0].PoseNodes(m.Blueprint, nil, nil)
	return s.Poses.posers[0].Nodes
}

// BoxOf returns the box around an actor in its latest pose, in the world.
func (s *Stage) BoxOf(slot uint32) affine.Box {
	s.Reshape()
	s.poseNow(slot)
	world, local, box := s.World(slot), &s.ModelOf(slot).Box, affine.NoBox
	if s.Actors.Keys[slot].Batch&Posed != 0 {
		local = &s.Actors.extraOf(slot).box
	}
	box.AddBox(local, &world)
	return box
}

// SetOverride replaces parts of a joint's animated transform. With no paths it ends that.
func (s *Stage) SetOverride(slot uint32, override anim.Override) error {
	x, err := s.repose(slot)
	if err != nil {
		return err
	}
	x.overrides = slices.DeleteFunc(x.overrides, func(o anim.Override) bool { return o.Node == override.Node })
	if override.Paths != 0 {
		x.overrides = append(x.overrides, override)
	}
	return nil
}
