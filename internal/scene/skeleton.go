package scene

import (
	"fmt"

	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/offset"
	"github.com/plateau/plateau/internal/table"
)

// ShareSkeleton attaches an actor to a leader's origin, and makes it a follower: one that takes its joints from
// the leader's pose. A follower's pose is stale whenever its leader's is, and is evaluated after it.
func (s *Scene) ShareSkeleton(slot, leader uint32) error {
	a, m, poses := &s.Actors, s.ModelOf(slot), &s.Resources.Poses
	s.needExtra(slot) // This reserves the range that follows.
	shared, err := poses.Allocate(m.SharedVectors())
	if err != nil {
		return err
	}
	if m.Rig.Len() == 0 || !m.MatchJoints(poses.At(shared), s.ModelOf(leader).Rig) {
		err = fmt.Errorf("no joint of %q has the name of one of %q", a.Name(slot), a.Name(leader))
	}
	if err == nil {
		_, err = s.repose(slot)
	}
	if err == nil {
		_, err = s.repose(leader)
	}
	if err == nil {
		err = s.Attach(slot, leader, -1)
	}
	if err != nil {
		poses.Free(shared)
		return err
	}
	a.extraOf(slot).shared = shared
	a.awaitPose(slot)
	a.awaitPose(leader) // Only evaluating the leader fills the block.
	return nil
}

// unshare gives a follower its own pose back. It does nothing to any other actor.
func (s *Scene) unshare(x *extra) {
	if x.shared.Size > 0 {
		s.Resources.Poses.Free(x.shared)
		x.shared = offset.Range{}
		s.Actors.awaitPose(x.actor)
	}
}

func (s *Scene) sharedOf(x *extra) anim.Shared {
	return s.ModelOf(x.actor).Shared(s.Resources.Poses.At(x.shared))
}

// lead prepares a poser for an actor that may be a follower.
func (s *Scene) lead(x *extra, poser *modeldata.Poser) {
	if x.shared.Size > 0 {
		poser.Share(s.sharedOf(x))
	}
}

func (a *Actors) eachFollower(x *extra, visit func(*extra)) {
	table.Ring[table.Ref](a.sibling).Each(x.children, func(actor table.Ref) {
		if child := a.extraOf(actor.Slot()); child.shared.Size > 0 {
			visit(child)
		}
	})
}

// awaitsLeader reports whether an actor will be evaluated by the worker that takes its leader.
func (a *Actors) awaitsLeader(x *extra) bool {
	return x.shared.Size > 0 && a.extraOf(x.parent.Slot()).stale
}

func (s *Scene) evaluateWithFollowers(x *extra, poser *modeldata.Poser) {
	s.evaluate(x, poser)
	s.Actors.eachFollower(x, func(follower *extra) { s.evaluateWithFollowers(follower, poser) })
}
