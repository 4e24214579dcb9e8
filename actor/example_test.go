package actor_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// assets stands in for a game's folder or embedded files.
var assets = fstest.MapFS{"reed.glb": {Data: gltfbuild.Character(2, 4)}}

// An actor is placed and posed, and the game asks where a joint has got to.
func Example() {
	r, err := render3d.New(render3d.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	level := r.NewScope("marsh")
	defer level.Release()

	reed, err := model.Load(level, assets, "reed.glb")
	if err != nil {
		log.Fatal(err)
	}
	bend, _ := reed.Clip("Bend")
	middle, _ := reed.Joint("joint1")

	a, err := actor.New(level, reed, mgl32.Translate3D(10, 0, 0))
	if err != nil {
		log.Fatal(err)
	}
	a.Pose(actor.Track{Clip: bend, Seconds: 1, Weight: 1, Loop: true})
	fmt.Printf("%.2f\n", a.JointTransform(middle).Col(3).Vec3())
	// Output: [9.29 0.71 0.00]
}
