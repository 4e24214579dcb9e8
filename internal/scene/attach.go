package scene

import (
	"errors"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/table"
)

// An attachment is an actor's place in a tree of attached actors.
//
// A change marks the actors below it as lagging, and each catches up when it is
// next read or drawn. Every actor below a lagging actor or a stale pose lags
// too, and a parent lists its lagging children last. Marking can therefore stop
// at the first actor that already lags, and costs no more than catching up did.
type attachment struct {
	parent   table.Ref
	children table.Ref
	siblings table.Link[table.Ref]
	below    table.Ref     // the next actor on the path that catchUp is updating
	lagging  bool          // its row has yet to follow its parent
	queued   bool          // it is in extras.lagging
	joint    int32         // -1 for the parent's origin
	socket   affine.Matrix // the joint, in the parent's model
	offset   affine.Matrix // from the joint
}

func (a *Actors) sibling(actor table.Ref) *table.Link[table.Ref] {
	return &a.extraOf(actor.Slot()).siblings
}

// Attach makes an actor follow a joint of another, starting exactly at it. Joint -1 is the parent's origin.
func (s *Scene) Attach(slot, parent uint32, joint int) error {
	a := &s.Actors
	if a.carries(slot, parent) {
		return errors.New("it would be attached to itself")
	}
	s.needExtra(parent)
	socket, x := s.Socket(parent, joint), s.needExtra(slot)
	s.unshare(x)
	a.unlink(x)
	x.parent, x.joint, x.socket, x.offset = table.RefTo(parent), int32(joint), socket, affine.Identity
	table.Ring[table.Ref](a.sibling).Add(&a.extraOf(parent).children, table.RefTo(slot))
	a.lag(x)
	a.lagBelow(x)
	a.recastBelow(slot)
	return nil
}

// carries reports whether an actor is top or one of its descendants. The walk
// up from the actor cannot be longer than a walk over all of top's descendants,
// so the search ends with the shorter of the two.
func (a *Actors) carries(top, actor uint32) bool {
	for up, down := table.RefTo(actor), table.RefTo(top); up != 0 && down != 0; up = a.parentOf(up.Slot()) {
		if up.Slot() == top {
			return true
		}
		down = a.nextBelow(table.RefTo(top), down, anyActor)
	}
	return false
}

// nextBelow steps through the actors below top, parents first, and returns 0 at
// the end. It skips the rest of a list of children from the first child that is
// not wanted.
func (a *Actors) nextBelow(top, at table.Ref, wanted func(table.Ref) bool) table.Ref {
	x := a.extraOf(at.Slot())
	if x == nil {
		return 0
	}
	next := x.children
	for next == 0 || !wanted(next) {
		if at == top {
			return 0
		}
		parent := a.parentOf(at.Slot())
		at, next = parent, table.Ring[table.Ref](a.sibling).After(a.extraOf(parent.Slot()).children, at)
	}
	return next
}

func anyActor(table.Ref) bool { return true }

func (a *Actors) parentOf(slot uint32) table.Ref {
	if x := a.extraOf(slot); x != nil {
		return x.parent
	}
	return 0
}

// Detach detaches an actor from its parent, and keeps its place in the world.
func (s *Scene) Detach(slot uint32) {
	if x := s.Actors.extraOf(slot); x != nil {
		s.catchUp(x)
		s.unshare(x)
		s.Actors.unlink(x)
		s.Actors.recastBelow(slot)
	}
}

func (a *Actors) unlink(x *extra) {
	if x.parent != 0 {
		table.Ring[table.Ref](a.sibling).Remove(&a.extraOf(x.parent.Slot()).children, table.RefTo(x.actor))
		x.parent = 0
	}
}

func (a *Actors) lag(x *extra) {
	if !x.queued {
		a.extras.lagging = append(a.extras.lagging, a.states[x.actor].extra)
	}
	x.lagging, x.queued = true, true
}

// lagBelow marks all of an actor's descendants as lagging.
func (a *Actors) lagBelow(x *extra) {
	if x.children == 0 {
		return
	}
	top, upToDate := table.RefTo(x.actor), func(actor table.Ref) bool { return !a.extraOf(actor.Slot()).lagging }
	for at := a.nextBelow(top, top, upToDate); at != 0; at = a.nextBelow(top, at, upToDate) {
		a.lag(a.extraOf(at.Slot()))
	}
}

// catchUp brings a lagging actor up to date, after its ancestors.
func (s *Scene) catchUp(x *extra) {
	a, path := &s.Actors, table.Ref(0)
	for ; x.lagging; x = a.extraOf(x.parent.Slot()) {
		x.below, path = path, table.RefTo(x.actor)
	}
	for ; path != 0; path = x.below {
		s.poseNow(x.actor)
		siblings := &x.children
		if x = a.extraOf(path.Slot()); *siblings != path {
			table.Ring[table.Ref](a.sibling).Remove(siblings, path)
			table.Ring[table.Ref](a.sibling).Add(siblings, path)
		}
		*siblings, x.lagging = path, false
		s.follow(x)
	}
}

// catchUpAll brings every lagging actor up to date.
func (s *Scene) catchUpAll() {
	e := &s.Actors.extras
	for _, index := range e.lagging {
		s.catchUp(&e.items[index])
		e.items[index].queued = false
	}
	e.lagging = e.lagging[:0]
}

// follow puts an attached actor where its parent's joint is, unless it lags and so will follow later.
func (s *Scene) follow(x *extra) {
	if x.lagging {
		return
	}
	rows := s.Actors.Rows.Host
	m := &rows[x.actor].Matrix
	m.SetProduct(&rows[x.parent.Slot()].Matrix, &x.socket)
	m.SetProduct(m, &x.offset)
	s.place(x.actor)
}

// World returns an actor's transform, as of the latest poses and moves of its
// ancestors.
func (s *Scene) World(slot uint32) affine.Matrix {
	if x := s.Actors.extraOf(slot); x != nil {
		s.catchUp(x)
	}
	return s.Actors.Rows.Host[slot].Matrix
}
