package actor

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/model"
)

// RootMotionConfig says which joint's motion moves the whole actor, and which parts of that motion.
// The axes are the model's.
type RootMotionConfig struct {
	Joint      model.Joint // usually the hips, or a joint above them
	Horizontal bool        // along X and Z
	Vertical   bool
	Turning    bool // about Y
}

// ConfigureRootMotion turns root motion on, or with the zero config off. In the chosen parts, the joint is held
// where it is at rest, and [Actor.RootMotion] gives the motion that was taken out.
func (a Actor) ConfigureRootMotion(root RootMotionConfig) {
	s, slot, node := a.findJoint(root.Joint)
	if s == nil {
		return
	}
	var parts anim.Root
	if root.Horizontal {
		parts |= anim.Horizontal
	}
	if root.Vertical {
		parts |= anim.Vertical
	}
	if root.Turning {
		parts |= anim.Turning
	}
	s.Device.Defer(s.Scene.SetRoot(slot, node, parts))
}

// RootMotion returns how far the tracks of the latest Pose have carried the actor in their StepSeconds, across
// the ends of loops too. Their motions blend as their poses do. While root motion is off it is the identity.
//
// It moves nothing. The game may check it against walls, and then multiplies the actor's transform by it, on
// the right. It costs about two poses for each track.
func (a Actor) RootMotion() mgl32.Mat4 {
	if s, slot := a.find(); s != nil {
		motion := s.Scene.RootMotion(slot)
		return motion.Mat4()
	}
	return mgl32.Mat4{}
}
