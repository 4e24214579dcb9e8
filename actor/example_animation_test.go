package actor_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// openReed opens a renderer, and places a reed: a chain from "joint0" to "joint3", with bones of 0.5 m.
func openReed() (*render3d.Renderer, model.Model, actor.Actor) {
	r, err := render3d.New(render3d.Config{})
	if err != nil {
		log.Fatal(err)
	}
	reed := load(r.Root(), gltfbuild.Character(4, 1))
	return r, reed, rt.Place(r.Root(), reed, 0, 0, 0)
}

// Clothes are a model of their own, which follows the body's joints. A hat hangs from one of them.
func ExampleActor_ShareSkeleton() {
	r, reed, body := openReed()
	defer r.Close()
	coat, hat := rt.Place(r.Root(), load(r.Root(), gltfbuild.Character(3, 1)), 0, 0, 0), rt.Place(r.Root(), tile(r.Root(), red), 0, 0, 0)
	if err := coat.ShareSkeleton(body); err != nil {
		log.Fatal(err)
	}
	if err := hat.AttachByName(coat, "joint1"); err != nil {
		log.Fatal(err)
	}
	bend, _ := reed.Clip("Bend")
	body.Pose(actor.Track{Clip: bend, Seconds: 1, Weight: 1})
	fmt.Printf("%.2f\n", hat.Transform().Col(3).Vec2())
	// Output: [-0.19 0.46]
}

func ExampleActor_AttachByName() {
	r, _, body := openReed()
	defer r.Close()
	sword := rt.Place(r.Root(), tile(r.Root(), red), 0, 0, 0)
	fmt.Println(sword.AttachByName(body, "joint3"))
	fmt.Println(sword.AttachByName(body, "hand"))
	// Output:
	// <nil>
	// actor: attaching: "test" has no joint "hand"
}

func ExampleActor_SetVisibility() {
	r, reed, a := openReed()
	defer r.Close()
	body, _ := reed.Joint("body")
	a.SetVisibility(body, actor.Hidden)
	if err := r.Render(new(rt.Flat())); err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Stats().Instances)
	// Output: 0
}

// Half of a bend is added to whatever else plays.
func ExampleTrack_additive() {
	r, reed, a := openReed()
	defer r.Close()
	bend, _ := reed.Clip("Bend")
	joint, _ := reed.Joint("joint1")
	a.Pose(
		actor.Track{Clip: bend, Seconds: 1, Weight: 1},
		actor.Track{Clip: bend, Seconds: 1, Weight: 0.5, Additive: true, Reference: bend})
	fmt.Printf("%.2f\n", a.JointTransform(joint).Col(3).Vec2())
	// Output: [-0.28 0.42]
}

// The clip says how far a walker goes: here 2 m in each loop.
func ExampleActor_RootMotion() {
	r, _, _ := openReed()
	defer r.Close()
	m := load(r.Root(), walker())
	walk, _ := m.Clip("Walk")
	hips, _ := m.Joint("hips")

	a := rt.Place(r.Root(), m, 0, 0, 0)
	a.ConfigureRootMotion(actor.RootMotionConfig{Joint: hips, Horizontal: true, Turning: true})
	track := actor.Track{Clip: walk, Weight: 1, Loop: true, StepSeconds: 1.0 / 60}
	for range 150 {
		track.Seconds += track.StepSeconds
		a.Pose(track)
		a.SetTransform(a.Transform().Mul4(a.RootMotion()))
	}
	fmt.Printf("%.1f m\n", a.Transform().Col(3).Z())
	// Output: 5.0 m
}

func ExampleActor_SetIK() {
	r, reed, a := openReed()
	defer r.Close()
	hand, _ := reed.Joint("joint3")
	if err := a.SetIK(hand, actor.IK{Target: mgl32.Vec3{0.4, 0.9, 0.3}, Pole: &mgl32.Vec3{0, 0, -1}, Weight: 1}); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", a.JointTransform(hand).Col(3).Vec3())
	// Output: [0.40 0.90 0.30]
}

func ExampleActor_SetMorphWeightByName() {
	r, _, _ := openReed()
	defer r.Close()
	m := load(r.Root(), face())
	head, _ := m.Joint("head")
	fmt.Println(m.MorphTargets(head), rt.Place(r.Root(), m, 0, 0, 0).SetMorphWeightByName("smile", 0.8))
	// Output: [blink smile] <nil>
}
