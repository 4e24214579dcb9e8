package scene

import (
	"slices"

	"github.com/plateau/plateau/internal/offset"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/table"
)

// A remodeling takes an actor from one model's contents to another's.
type remodeling struct {
	actor, model uint32
	pose         offset.Range // for the new contents, if the actor is posed
}

// A nodeMap gives the node of a new model that stands for one of the old.
type nodeMap func(node int) (int, bool)

// planRemodeling takes the memory that an actor needs for other contents, so that the change itself cannot fail.
func (s *Scene) planRemodeling(actor, model uint32, next *resource.Model) (r remodeling, err error) {
	if r = (remodeling{actor: actor, model: model}); s.Actors.Keys[actor].Batch&Posed != 0 {
		r.pose, err = s.Resources.Poses.Allocate(next.PoseVectors())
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
	s.remodel(r, old, func(node int) (int, bool) { return next.Rig.Counterpart(old.Rig, node) })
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
		s.carryNodes(x, nodes)
		eachPresent(x.copies, s.Resources.Materials.Drop)
		clear(x.copies)
		s.Resources.Poses.Free(x.pose)
		x.copies, x.pose, x.box, a.extras.inNodes = x.copies[:0], r.pose, next.Box, 0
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
func (s *Scene) carryNodes(x *extra, nodes nodeMap) {
	kept := x.overrides[:0]
	for _, o := range x.overrides {
		if node, ok := nodes(o.Node); ok {
			o.Node = node
			kept = append(kept, o)
		}
	}
	x.overrides = kept
	table.Ring[table.Ref](s.Actors.sibling).Each(x.children, func(actor table.Ref) {
		if child := s.Actors.extraOf(actor.Slot()); child.joint >= 0 {
			node, ok := nodes(int(child.joint))
			if child.joint = -1; ok {
				child.joint = int32(node)
			}
		}
	})
}

// settleRemodeled puts an actor's children at its new joints, and copies the materials that its clips drive.
func (s *Scene) settleRemodeled(actor uint32) {
	a := &s.Actors
	x := a.extraOf(actor)
	if x == nil {
		return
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
