package scene

import (
	"slices"

	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/offset"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/table"
)

// A remodeling takes an actor from one model's contents to another's.
type remodeling struct {
	actor, model uint32
	pose, shared offset.Range // for the new contents, where the actor has such ranges now
}

// A nodeMap gives the node of a new model that stands for one of the old.
type nodeMap func(node int) (int, bool)

// planRemodeling takes the memory that an actor needs for other contents, so that the change itself cannot fail.
func (s *Scene) planRemodeling(actor, model uint32, next *resource.Model) (r remodeling, err error) {
	if r = (remodeling{actor: actor, model: model}); s.Actors.Keys[actor].Batch&Posed != 0 {
		r.pose, err = s.Resources.Poses.Allocate(next.PoseVectors())
	}
	if x := s.Actors.extraOf(actor); err == nil && x != nil && x.shared.Size > 0 {
		if r.shared, err = s.Resources.Poses.Allocate(next.SharedVectors()); err != nil {
			s.Resources.Poses.Free(r.pose)
			r.pose = offset.Range{}
		}
	}
	return r, err
}

// SetModel gives an actor another model. On failure it keeps the one that it has.
func (s *Scene) SetModel(actor, model uint32) error {
	old, next := s.ModelOf(actor), &s.Resources.Models.Items[model]
	if old == next {
		return nil
	}
	r, err := s.planRemodeling(actor, model, next)
	if err != nil {
		return err
	}
	s.Actors.SetNamesake(actor, model)
	s.remodel(r, old, func(node int) (int, bool) {
		node = old.Rig.Counterpart(node, next.Rig)
		return node, node >= 0
	})
	s.settleRemodeled(actor)
	return nil
}

// ExchangeModels swaps the contents of a model and of one that nothing uses. Its actors follow, and so do the models
// that have it as a level of detail. On failure nothing is changed.
func (s *Scene) ExchangeModels(slot, other uint32) error {
	a, models := &s.Actors, &s.Resources.Models
	stacked, err := s.Resources.Restack(slot, other)
	defer func() {
		for _, pair := range stacked {
			models.Drop(pair[1])
		}
	}()
	pairs := append([][2]uint32{{slot, other}}, stacked...)
	plans := make([][]remodeling, len(pairs))
	for i, pair := range pairs {
		a.rings.ofModel.Each(models.Items[pair[0]].Prototypes, func(prototype table.Ref) {
			table.Ring[table.Ref](a.alike).Each(a.Prototypes[prototype.Slot()].actors, func(actor table.Ref) {
				if err == nil {
					var r remodeling
					r, err = s.planRemodeling(actor.Slot(), pair[0], &models.Items[pair[1]])
					plans[i] = append(plans[i], r)
				}
			})
		})
	}
	all := slices.Concat(plans...)
	if err != nil {
		for _, r := range all {
			s.Resources.Poses.Free(r.pose)
			s.Resources.Poses.Free(r.shared)
		}
		return err
	}
	for i, pair := range pairs {
		s.Resources.ExchangeModels(pair[0], pair[1])
		m, old := &models.Items[pair[0]], &models.Items[pair[1]]
		for _, r := range plans[i] {
			s.remodel(r, old, func(node int) (int, bool) { return m.JointNode(old.NodeJoint(node)) })
		}
		a.rings.ofModel.Each(m.Prototypes, func(prototype table.Ref) {
			a.Prototypes[prototype.Slot()].Changed = s.Resources.NextVersion()
			s.fitPrototype(prototype)
		})
	}
	for _, r := range all {
		s.settleRemodeled(r.actor)
	}
	return nil
}

// remodel carries an actor's materials, pose and children over from old. It evaluates no pose, since other actors
// may not have followed yet.
func (s *Scene) remodel(r remodeling, old *resource.Model, nodes nodeMap) {
	a, next := &s.Actors, &s.Resources.Models.Items[r.model]
	was := s.PrototypeOf(r.actor)
	prototype := s.findPrototype(r.model, was.Material, s.carryMaterials(was, old, next))
	pose := next.Rest
	if x := a.extraOf(r.actor); x != nil {
		s.carryNodes(x, old.Rig, next.Rig, nodes)
		eachPresent(x.copies, s.Resources.Materials.Drop)
		clear(x.copies)
		s.Resources.Poses.Free(x.pose)
		s.Resources.Poses.Free(x.shared)
		x.copies, x.pose, x.shared, x.box, a.extras.inNodes = x.copies[:0], r.pose, r.shared, next.Box, 0
		if r.pose.Size > 0 {
			pose = r.pose
			a.awaitPose(r.actor)
		}
	}
	if prototype != a.Keys[r.actor].Batch.Prototype() {
		s.leavePrototype(r.actor)
		a.joinPrototype(r.actor, prototype)
	}
	a.Rows.Host[r.actor].Pose = uint32(pose.Offset)
	a.arrive(r.actor) // Its pose in the previous frame had another layout.
	a.recast(r.actor, altered)
	s.place(r.actor)
}

// carryNodes renumbers the nodes that an actor's overrides and children name. An override of a node that has gone is
// dropped, and a child there stays where it is in the actor.
func (s *Scene) carryNodes(x *extra, old, next *anim.Rig, nodes nodeMap) {
	kept := x.overrides[:0]
	for _, o := range x.overrides {
		if o = carryOverride(o, old, next, nodes); !o.Idle() {
			kept = append(kept, o)
		}
	}
	x.overrides = kept
	slices.SortFunc(kept, compareOverrides)
	table.Ring[table.Ref](s.Actors.sibling).Each(x.children, func(actor table.Ref) {
		if child := s.Actors.extraOf(actor.Slot()); child.joint >= 0 {
			node, ok := nodes(int(child.joint))
			if child.joint = -1; ok {
				child.joint = int32(node)
			}
		}
	})
}

// carryOverride returns what is left of an override in another rig. A morph target goes by its name, if it has one.
func carryOverride(o anim.Override, old, next *anim.Rig, nodes nodeMap) anim.Override {
	node, ok := nodes(o.Node)
	if !ok {
		return anim.Override{}
	}
	if o.Morph > 0 {
		name, names := old.MorphNames(o.Node)[o.Morph-1], next.MorphNames(node)
		if name != "" {
			o.Morph = slices.Index(names, name) + 1
		} else if o.Morph > len(names) || names[o.Morph-1] != "" {
			o.Morph = 0
		}
	}
	if o.Node = node; o.IK.Weight > 0 {
		middle, hasMiddle := nodes(int(o.IK.Middle))
		upper, hasUpper := nodes(int(o.IK.Upper))
		if o.IK.Middle, o.IK.Upper = int32(middle), int32(upper); !hasMiddle || !hasUpper || !next.Beneath(node, middle) || !next.Beneath(middle, upper) {
			o.IK = anim.IK{}
		}
	}
	return o
}

// matchLeader finds a follower's joints in its leader again, after either has changed its model.
func (s *Scene) matchLeader(x *extra) {
	leader := x.parent.Slot()
	s.ModelOf(x.actor).MatchJoints(s.Resources.Poses.At(x.shared), s.ModelOf(leader).Rig)
	s.Actors.awaitPose(leader) // Only evaluating the leader fills the block.
}

// settleRemodeled puts an actor's children and followers at its new joints, and copies the materials that its clips drive.
func (s *Scene) settleRemodeled(actor uint32) {
	a := &s.Actors
	x := a.extraOf(actor)
	if x == nil {
		return
	}
	if a.eachFollower(x, s.matchLeader); x.shared.Size > 0 {
		s.matchLeader(x)
	}
	if x.pose.Size > 0 { // The sockets follow when the pose is evaluated.
		s.Resources.Device.Defer(s.CopyDrivenMaterials(actor))
		return
	}
	table.Ring[table.Ref](a.sibling).Each(x.children, func(ref table.Ref) {
		if child := a.extraOf(ref.Slot()); child.joint >= 0 {
			child.socket = s.Socket(actor, int(child.joint))
		}
	})
	a.lagBelow(x)
}
