package actor

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/model"
)

// An IK bends a limb of two bones, such as a leg or an arm, so that its end reaches a target. Its places
// are in the world.
type IK struct {
	Target mgl32.Vec3 // If it is out of reach, the limb points at it. Bones never stretch.
	Weight float32    // from 0, which is off, to 1

	Pole     *mgl32.Vec3 // a place that the knee or the elbow points at; nil to bend as the clips do
	Rotation *mgl32.Quat // of the end; nil to turn with the bone above it

	// These are the knee and the hip, or the elbow and the shoulder. Where one is zero it is the parent
	// of the joint below, so only a rig with twist joints in between needs them.
	Middle, Upper model.Joint
}

// SetIK sets the inverse kinematics of the limb that ends at a joint, until the next call for that joint. The
// zero IK returns the limb to the clips. Limbs are solved after the tracks and the overrides, in the order of their ends.
//
// The values are copied, and from then on they move with the actor. So to keep a foot on one spot, call it in each frame,
// after SetTransform. It fails if the three joints are not one beneath another. With a place that is not finite,
// or a transform that is flat, the limb follows the clips.
func (a Actor) SetIK(end model.Joint, ik IK) error {
	return a.change("setting inverse kinematics", func(s *stage.Stage, slot uint32) error {
		m := s.Scene.ModelOf(slot)
		last, _ := m.JointNode(int(end))
		if last < 0 {
			return fmt.Errorf("%q has no joint %d", s.Scene.Actors.Name(slot), end)
		}
		if !(ik.Weight > 0) {
			return s.Scene.SetIK(slot, last, anim.IK{})
		}
		var chain [2]int32
		below := last
		for i, given := range [...]model.Joint{ik.Middle, ik.Upper} {
			node := m.Rig.Parent(below)
			if given != 0 {
				node, _ = m.JointNode(int(given))
			}
			if node < 0 || !m.Rig.Beneath(below, node) {
				return fmt.Errorf("joint %q of %q is not beneath a middle joint and an upper one", m.Rig.Name(last), s.Scene.Actors.Name(slot))
			}
			below, chain[i] = node, int32(node)
		}
		solved := ik.within(s.Scene.World(slot))
		solved.Middle, solved.Upper = chain[0], chain[1]
		return s.Scene.SetIK(slot, last, solved)
	})
}

// within brings an IK from the world into the model of an actor with a transform.
func (ik *IK) within(world affine.Matrix) anim.IK {
	axes := world.Mat4().Mat3()
	inverse, origin := axes.Inv(), world.Translation()
	solved := anim.IK{Weight: min(ik.Weight, 1), Target: inverse.Mul3x1(ik.Target.Sub(origin)), HasPole: ik.Pole != nil}
	if ik.Pole != nil {
		solved.Pole = inverse.Mul3x1(ik.Pole.Sub(origin))
	}
	if ik.Rotation != nil {
		turned := inverse.Mul3(ik.Rotation.Normalize().Mat4().Mat3()).Mat4()
		rotation := affine.FromMat4(&turned)
		solved.Rotation = anim.RotationOf(&rotation)
	}
	if inverse == (mgl32.Mat3{}) || !affine.Finite(solved.Target) || !affine.Finite(solved.Pole) {
		return anim.IK{}
	}
	return solved
}
