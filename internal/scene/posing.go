package scene

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/workers"
)

const posesPerBatch = 16

// repose gives an actor a pose of its own, and notes that it is about to change.
func (s *Scene) repose(slot uint32) (x *extra, err error) {
	a := &s.Actors
	if x = s.needExtra(slot); x.pose.Size == 0 {
		m := s.ModelOf(slot)
		if x.pose, err = s.Resources.Poses.Allocate(m.PoseVectors()); err != nil {
			return nil, err
		}
		x.box = m.Box
		a.Rows.Host[slot].Pose = uint32(x.pose.Offset)
		a.Keys[slot].Batch |= Posed
	}
	a.awaitPose(slot)
	return x, nil
}

// Tracks replaces an actor's tracks with count empty ones, for the caller to
// fill. The pose is evaluated when it is next needed.
func (s *Scene) Tracks(slot uint32, count int) ([]anim.Track, error) {
	x, err := s.repose(slot)
	if err != nil {
		return nil, err
	}
	e := &s.Actors.extras
	clear(x.tracks)
	x.tracks = withRoom(x.tracks[:0], count, &e.spareTracks, len(e.items))[:count]
	return x.tracks, nil
}

// evaluate writes only x's own pose and its children's sockets and shared joints, so several can run at once.
func (s *Scene) evaluate(x *extra, poser *modeldata.Poser) {
	s.lead(x, poser)
	x.box = poser.Pose(s.ModelOf(x.actor).Structure, x.tracks, x.overrides, s.Resources.Poses.At(x.pose))
	table.Ring[table.Ref](s.Actors.sibling).Each(x.children, func(actor table.Ref) {
		if child := s.Actors.extraOf(actor.Slot()); child.joint >= 0 {
			child.socket = poser.Nodes[child.joint]
		} else if child.shared.Size > 0 {
			s.sharedOf(child).Take(poser.Nodes)
		}
	})
}

// posed notes that an actor's pose has been evaluated.
func (s *Scene) posed(x *extra) {
	x.stale = false
	s.Resources.Poses.Edit(x.pose)
	s.place(x.actor)
	s.Actors.recast(x.actor, altered)
}

// poseNow evaluates one actor's pose, if it is stale.
func (s *Scene) poseNow(slot uint32) {
	if x := s.Actors.extraOf(slot); x != nil && x.stale {
		if x.shared.Size > 0 {
			s.poseNow(x.parent.Slot())
		}
		s.evaluate(x, &s.Resources.Poses.Posers[0])
		s.posed(x)
	}
}

// PoseOf returns an actor's latest pose, which lasts until the next call that poses an actor or makes a model.
func (s *Scene) PoseOf(slot uint32) []mgl32.Vec4 {
	s.poseNow(slot)
	return s.Resources.Poses.Host[s.Actors.Rows.Host[slot].Pose:]
}

// posing is the job of evaluating the waiting poses.
type posing Scene

func (p *posing) Do(batch, worker int) {
	e := &p.Actors.extras
	for _, index := range workers.Batch(e.waiting, batch, posesPerBatch) {
		if x := &e.items[index]; x.stale && !p.Actors.awaitsLeader(x) {
			(*Scene)(p).evaluateWithFollowers(x, &p.Resources.Poses.Posers[worker])
		}
	}
}

// poseAll evaluates every stale pose, on all cores, and passes it on to the actor's materials.
func (s *Scene) poseAll() error {
	e := &s.Actors.extras
	s.Resources.Workers.Run((*posing)(s), workers.Batches(len(e.waiting), posesPerBatch))
	for _, index := range e.waiting {
		x := &e.items[index]
		if x.stale {
			s.posed(x)
		}
		if len(x.copies) > 0 {
			if err := s.animateMaterials(x); err != nil {
				return err
			}
		}
	}
	for _, index := range e.waiting {
		e.items[index].listed = false
	}
	e.waiting = e.waiting[:0]
	shareGrowth(s.Resources.Poses.Posers[:s.Resources.Workers.Count()])
	return nil
}

// shareGrowth gives every worker as much scratch as any has needed. Chance decides which worker takes a
// batch, so one could otherwise meet its first large rig, and allocate, in any later frame.
func shareGrowth(posers []modeldata.Poser) {
	for i := range posers[1:] {
		posers[0].Match(&posers[1+i])
	}
	for i := range posers[1:] {
		posers[1+i].Match(&posers[0])
	}
}

// awaitPose notes that an actor's pose must be evaluated again.
func (a *Actors) awaitPose(slot uint32) {
	e, index := &a.extras, a.states[slot].extra
	x := &e.items[index]
	a.lagBelow(x)
	if !x.stale {
		a.eachFollower(x, func(follower *extra) { a.awaitPose(follower.actor) })
	}
	if !x.listed {
		e.waiting = append(e.waiting, index)
	}
	x.stale, x.listed = true, true
	if e.inNodes == index {
		e.inNodes = 0
	}
}

// Socket returns a joint's transform within an actor's model, as of its latest pose.
func (s *Scene) Socket(slot uint32, joint int) affine.Matrix {
	if joint < 0 {
		return affine.Identity
	}
	a, poser := &s.Actors, &s.Resources.Poses.Posers[0]
	x := s.needExtra(slot)
	if e, b := &a.extras, s.ModelOf(slot).Structure; e.inNodes != a.states[slot].extra {
		if x.stale {
			s.poseNow(slot)
		} else {
			s.lead(x, poser)
			poser.PoseNodes(b, x.tracks, x.overrides)
		}
		e.nodes, e.inNodes = append(e.nodes[:0], poser.Nodes[:b.Rig.Len()]...), a.states[slot].extra
	}
	return a.extras.nodes[joint]
}

// RestNodes returns the transforms of a model's nodes at rest. They last until
// the next call to the scene.
func (s *Scene) RestNodes(m *resource.Model) []affine.Matrix {
	s.Resources.Poses.Posers[0].PoseNodes(m.Structure, nil, nil)
	return s.Resources.Poses.Posers[0].Nodes
}

// BoxOf returns the box around an actor in its latest pose, in the world.
func (s *Scene) BoxOf(slot uint32) affine.Box {
	s.Resources.Reshape()
	s.poseNow(slot)
	world, local, box := s.World(slot), &s.ModelOf(slot).Box, affine.NoBox
	if s.Actors.Keys[slot].Batch&Posed != 0 {
		local = &s.Actors.extraOf(slot).box
	}
	box.AddBox(local, &world)
	return box
}
