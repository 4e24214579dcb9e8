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

// A squire is knighted in mid-stride, and keeps his place, his pose and what he carries.
func ExampleActor_SetModel() {
	r, err := render3d.New(render3d.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	level := r.NewScope("level")
	defer level.Release()

	files := fstest.MapFS{"squire.glb": {Data: gltfbuild.Character(2, 8)}, "knight.glb": {Data: gltfbuild.Character(4, 8)}}
	squire, err := model.Load(level, files, "squire.glb")
	if err != nil {
		log.Fatal(err)
	}
	knight, err := model.Load(level, files, "knight.glb")
	if err != nil {
		log.Fatal(err)
	}
	hero, err := actor.New(level, squire, mgl32.Ident4())
	if err != nil {
		log.Fatal(err)
	}
	hero.Pose(actor.Track{Clip: squire.Clips()[0], Seconds: 0.5, Weight: 1})
	err = hero.SetModel(knight)
	fmt.Println(hero, err)
	// Output: actor "knight" <nil>
}
