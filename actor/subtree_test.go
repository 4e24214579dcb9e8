package actor_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// armFromKit returns the subtree of an arm that lies far from its file's origin. The arm points up, and each of
// its two bones is 1 m long. In a second, the clip "Corner" takes the shoulder 1 m along +Z and turns it about Y.
func armFromKit(r *render3d.Renderer) model.Model {
	var f gltfbuild.File
	rest := mgl32.Vec3{5, 2, -3}
	shoulder := f.AddNode(gltfbuild.Node{Name: "shoulder", Translation: rest})
	elbow := f.AddChild(shoulder, gltfbuild.Node{Name: "elbow", Translation: green})
	f.AddChild(elbow, gltfbuild.Node{Name: "hand", Translation: green, Mesh: new(f.AddMesh(f.Quad()))})
	f.AddClip("Corner", slide(shoulder, rest, rest.Add(blue)), spin(shoulder, green, 0, math.Pi/2))
	kit := load(r.Root(), f.GLB())
	return rt.Must(model.NewSubtree(r.Root(), "arm", kit, joint(kit, "shoulder")))
}

func TestALimbOfASubtreeReachesItsTarget(t *testing.T) {
	r := rt.OpenPlain(t, render3d.Config{})
	m := armFromKit(r)
	a, target := rt.Place(r.Root(), m, 1, 0, 0), mgl32.Vec3{1 + math.Sqrt2, 0, 0}
	rt.Check(t, a.SetIK(joint(m, "hand"), actor.IK{Target: target, Pole: &mgl32.Vec3{1, 0, 1}, Weight: 1}))
	wantNear(t, "the hand", position(a.JointTransform(joint(m, "hand"))), target)
	wantNear(t, "the elbow", position(a.JointTransform(joint(m, "elbow"))), mgl32.Vec3{1 + math.Sqrt2/2, 0, math.Sqrt2 / 2})
}

func TestASubtreeThatSharesASkeletonHasTheLeadersJoints(t *testing.T) {
	r := rt.OpenPlain(t, render3d.Config{})
	m := armFromKit(r)
	arm, sleeve := rt.Place(r.Root(), m, 1, 0, 0), rt.Place(r.Root(), m, 0, 0, 0)
	rt.Check(t, sleeve.ShareSkeleton(arm))
	arm.Pose(at(m, "Corner", 1))
	wantNear(t, "the sleeve's hand", position(sleeve.JointTransform(joint(m, "hand"))), mgl32.Vec3{1, 2, 1})
}

func TestASubtreesRootMotionTurnsAboutItsOwnOrigin(t *testing.T) {
	r := rt.OpenPlain(t, render3d.Config{})
	m := armFromKit(r)
	a, shoulder := rt.Place(r.Root(), m, 0, 0, 0), joint(m, "shoulder")
	a.ConfigureRootMotion(actor.RootMotionConfig{Joint: shoulder, Horizontal: true, Turning: true})
	a.Pose(actor.Track{Clip: clip(m, "Corner"), Seconds: 1, StepSeconds: 1, Weight: 1})
	wantNear(t, "the shoulder", position(a.JointTransform(shoulder)), black)
	wantNear(t, "the motion", position(a.RootMotion()), blue)
}
