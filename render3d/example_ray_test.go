package render3d_test

import (
	"fmt"
	"image"
	"log"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// A click finds a monster, and a spell then finds all that is near it.
func ExampleRenderer_CastRay() {
	r, err := render3d.New(render3d.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	level := r.NewScope("marsh")
	defer level.Release()

	monster, err := model.Loader{Pickable: true}.Load(level, fstest.MapFS{"worm.glb": {Data: gltfbuild.Character(2, 4)}}, "worm.glb")
	if err != nil {
		log.Fatal(err)
	}
	for _, x := range []float32{0, 2, 9} {
		if _, err := actor.New(level, monster, mgl32.Translate3D(x, 0, 0)); err != nil {
			log.Fatal(err)
		}
	}
	camera, cursor := render3d.Camera{Position: mgl32.Vec3{0, 0.5, 5}}, mgl32.Vec2{640, 360}
	if hit, ok := r.CastRay(render3d.RayThrough(camera, image.Rect(0, 0, 1280, 720), cursor)); ok {
		fmt.Printf("%v, %s, %.1f m\n", hit.Actor, monster.JointNames()[hit.Joint-1], hit.Distance)
		fmt.Println(len(r.AppendActorsInSphere(nil, hit.Position, 3, 0)), "are within 3 m")
	}
	// Output:
	// actor "worm", body, 4.8 m
	// 2 are within 3 m
}
