package actor

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/model"
)

// A Track is one clip at one moment. Its fields have no defaults, so a weight
// of 0 turns it off.
type Track struct {
	Clip    model.Clip
	Seconds float64 // clamped to the clip, or wrapped with Loop
	Weight  float32
	Loop    bool
	Mask    model.JointMask

	// An Additive track adds to the pose, as a flinch adds to a run. What it adds is how its clip differs from
	// Reference at ReferenceSeconds. That is often the clip's own start; the zero Clip gives the rest pose.
	Additive         bool
	Reference        model.Clip
	ReferenceSeconds float64

	// StepSeconds is how far Seconds has advanced since the last frame. Only [Actor.RootMotion] reads it.
	StepSeconds float64
}

// Pose sets the actor's pose, which lasts until the next call. With no tracks it is at rest.
//
// Tracks without a mask blend by weight, so two whose weights add up to 1 cross-fade. Below a total
// of 1 the rest pose makes up the remainder, and above it they are normalised. Tracks with a mask are
// then laid over the result in order, each by its weight. Additive tracks come last, in order, each within
// its mask and scaled by its weight, which may pass 1.
//
// A clip can also hide nodes, and drive materials and lights, for this actor alone. The first time that it drives a
// material, the actor gets a copy of that material, which it keeps until it is released.
//
// Pose only records the tracks. The pose is evaluated by the next Render, on
// all cores, or by the first call that needs a joint. That takes time in
// proportion to the joints and the attached actors. If there is no memory for
// the pose, the next Render returns the error.
func (a Actor) Pose(tracks ...Track) {
	s, slot := a.find()
	if s == nil {
		return
	}
	noted, err := s.Scene.Tracks(slot, len(tracks))
	s.Device.Defer(err)
	properties := false
	for i := range noted {
		t := &tracks[i]
		noted[i] = anim.Track{
			Clip: seal.Open(t.Clip), Seconds: t.Seconds, Weight: t.Weight, Loop: t.Loop, Mask: seal.Open(t.Mask),
			Additive: t.Additive, Reference: seal.Open(t.Reference), ReferenceSeconds: t.ReferenceSeconds, StepSeconds: t.StepSeconds,
		}
		properties = properties || noted[i].Clip.HasProperties()
	}
	if properties {
		s.Device.Defer(s.Scene.CopyDrivenMaterials(slot))
	}
}

// An Override replaces parts of a joint's transform, relative to its parent,
// whatever the clips say. A part that is nil still follows the clips.
type Override struct {
	Translation *mgl32.Vec3
	Rotation    *mgl32.Quat
	Scale       *mgl32.Vec3
}

// SetOverride overrides a joint until the next call for that joint. The zero
// Override returns the joint to the clips. The values are copied. The call
// takes time in proportion to the actor's overrides.
func (a Actor) SetOverride(joint model.Joint, o Override) {
	s, slot, node := a.findJoint(joint)
	if s == nil || node < 0 {
		return
	}
	override := anim.Override{Node: node}
	if o.Translation != nil {
		override.Paths, override.Local.Translation = override.Paths|1<<anim.Translation, *o.Translation
	}
	if o.Rotation != nil {
		override.Paths, override.Local.Rotation = override.Paths|1<<anim.Rotation, *o.Rotation
	}
	if o.Scale != nil {
		override.Paths, override.Local.Scale = override.Paths|1<<anim.Scale, *o.Scale
	}
	s.Device.Defer(s.Scene.SetOverride(slot, override))
}

// findJoint returns a nil stage if the handle is stale or the model has no such joint.
func (a Actor) findJoint(joint model.Joint) (s *stage.Stage, slot uint32, node int) {
	if s, slot = a.find(); s != nil {
		if node, ok := s.Scene.ModelOf(slot).JointNode(int(joint)); ok {
			return s, slot, node
		}
	}
	return nil, 0, 0
}

// JointTransform returns a joint's place in the world, as of the latest Pose, SetOverride and
// SetTransform. It is zero if the model has no such joint.
func (a Actor) JointTransform(joint model.Joint) mgl32.Mat4 {
	s, slot, node := a.findJoint(joint)
	if s == nil {
		return mgl32.Mat4{}
	}
	world, socket := s.Scene.World(slot), s.Scene.Socket(slot, node)
	world.SetProduct(&world, &socket)
	return world.Mat4()
}

// Attach makes the actor follow a joint of another. It starts exactly at the
// joint, and from then on SetTransform is relative to that. The parent does not
// own the actor: if the parent is released, the actor stays where it is, and
// its transform is in the world again. To rule out a cycle, Attach visits the
// parent's ancestors or this actor's descendants, whichever are fewer.
//
// A Joint is only a number, so one from another model than the parent's may pass for a different
// joint. [Actor.AttachByName] cannot go wrong in that way.
func (a Actor) Attach(parent Actor, joint model.Joint) error {
	return a.change("attaching", func(s *stage.Stage, slot uint32) error {
		above, err := s.Scene.Actors.Resolve(seal.Open(parent))
		if err != nil {
			return err
		}
		found, _, node := parent.findJoint(joint)
		if found == nil {
			return fmt.Errorf("%q has no joint %d", seal.Open(parent).Name(), joint)
		}
		return s.Scene.Attach(slot, above, node)
	})
}

// AttachByName is Attach for the first joint with a name in the parent's own model. It fails if there is none.
func (a Actor) AttachByName(parent Actor, joint string) error {
	return a.change("attaching", func(s *stage.Stage, slot uint32) error {
		above, err := s.Scene.Actors.Resolve(seal.Open(parent))
		if err != nil {
			return err
		}
		node, ok := s.Scene.ModelOf(above).Rig.Find(joint)
		if !ok {
			return fmt.Errorf("%q has no joint %q", seal.Open(parent).Name(), joint)
		}
		return s.Scene.Attach(slot, above, node)
	})
}

// ShareSkeleton makes the actor wear the pose of another, as clothes and armour do. It attaches the actor to
// the leader's origin, and each of its joints takes the place of the leader's joint of the same name. The
// leader's clips are evaluated once, however many actors share them. It fails if no name matches.
//
// Joints that the leader lacks, such as a cape's, hang from their parents and follow the actor's own Pose.
// Its morph weights, hidden nodes and materials stay its own too. Sharing ends with Detach or Attach, or when
// the leader is released, and the actor then has its own pose again.
func (a Actor) ShareSkeleton(leader Actor) error {
	return a.change("sharing a skeleton", func(s *stage.Stage, slot uint32) error {
		above, err := s.Scene.Actors.Resolve(seal.Open(leader))
		if err != nil {
			return err
		}
		return s.Scene.ShareSkeleton(slot, above)
	})
}

// Detach detaches an actor from its parent, and keeps its place in the world.
// It does nothing to an actor that is not attached.
func (a Actor) Detach() {
	if s, slot := a.find(); s != nil {
		s.Scene.Detach(slot)
	}
}
