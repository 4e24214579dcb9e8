package stage

import (
	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/blueprint"
)

const posesPerLot = 16

// repose gives an actor a pose of its own, and notes that it is about to change.
func (s *Stage) repose(slot uint32) (x *extra, err error) {
	a := &s.Actors
	if x = s.needExtra(slot); x.pose.Size == 0 {
		m := s.ModelOf(slot)
		if x.pose, err = s.allocatePose(m.PoseVectors()); err != nil {
			return nil, err
		}
		x.box = m.Box
		a.Rows.Host[slot].Pose = uint32(x.pose.Offset)
		a.Keys[slot].Batch |= Posed
	}
	a.awaitPose(slot)
	return x, nil
}

// Tracks replaces an actor's tracks with count empty ones, for the caller to fill. The pose is
// worked out when it is next needed.
func (s *Stage) Tracks(slot uint32, count int) ([]anim.Track, error) {
	x, err := s.repose(slot)
	if err != nil {
		return nil, err
	}
	e := &s.Actors.extras
	clear(x.tracks)
	x.tracks = withRoom(x.tracks[:0], count, &e.spareTracks, len(e.items))[:count]
	return x.tracks, nil
}

// evaluate writes only x's own pose and its children's sockets, so several can run at once.
func (s *Stage) evaluate(x *extra, poser *blueprint.Poser) {
	x.box = poser.Pose(s.ModelOf(x.actor).Blueprint, x.tracks, x.overrides, s.Poses.At(x.pose))
	ring[Ref](s.Actors.sibling).each(x.children, func(actor Ref) {
		if child := s.Actors.extraOf(actor.Slot()); child.joint >= 0 {
			child.socket = poser.Nodes[child.joint]
		}
	})
}

func (s *Stage) posed(x *extra) {
	x.stale = false
	s.Poses.edit(x.pose)
	s.place(x.actor)
}

// poseNow works out one actor's pose, if it is stale.
func (s *Stage) poseNow(slot uint32) {
	if x := s.Actors.extraOf(slot); x != nil && x.stale {
		s.evaluate(x, &s.Poses.posers[0])
		s.posed(x)
	}
}

// posing is the job of working out the waiting poses.
type posing Stage

func (p *posing) do(lot, hand int) {
	e := &p.Actors.extras
	for _, index := range lotOf(e.waiting, lot, posesPerLot) {
		if x := &e.items[index]; x.stale {
			(*Stage)(p).evaluate(x, &p.Poses.posers[hand])
		}
	}
}

// poseAll works out every stale pose, on all cores.
func (s *Stage) poseAll() {
	e := &s.Actors.extras
	s.crew.run((*posing)(s), lotsIn(len(e.waiting), posesPerLot))
	for _, index := range e.waiting {
		x := &e.items[index]
		if x.listed = false; x.stale {
			s.posed(x)
		}
	}
	e.waiting = e.waiting[:0]
	shareGrowth(s.Poses.posers[:1+s.crew.helpers])
}

// shareGrowth gives every hand as much scratch as any has needed. Chance decides which hand takes a
// lot, so one could otherwise meet its first large rig, and allocate, in any later frame.
func shareGrowth(posers []blueprint.Poser) {
	for i := range posers[1:] {
		posers[0].Match(&posers[1+i])
	}
	for i := range posers[1:] {
		posers[1+i].Match(&posers[0])
	}
}
