package actor_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// placeCard places a square of an unlit colour, which faces the camera of cardFrame.
func placeCard(r *render3d.Renderer, side, z float32, color mgl32.Vec4) actor.Actor {
	mesh, err := model.NewMesh(r.Root(), "card", model.Quad(side, side))
	if err != nil {
		log.Fatal(err)
	}
	material, err := model.NewMaterial(r.Root(), model.MaterialConfig{BaseColor: color, Unlit: true})
	if err != nil {
		log.Fatal(err)
	}
	card, err := model.New(r.Root(), "card", model.Part{Mesh: mesh, Material: material})
	if err != nil {
		log.Fatal(err)
	}
	a, err := actor.New(r.Root(), card, mgl32.Translate3D(0, 0, z))
	if err != nil {
		log.Fatal(err)
	}
	return a
}

var cardFrame = render3d.Frame{Camera: render3d.Camera{Position: mgl32.Vec3{0, 0, 10}, OrthoHeight: 2}, ToneMap: render3d.NoToneMap}

func printPixel(r *render3d.Renderer, x, y int) {
	picture, err := r.Capture(&cardFrame)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.RGBAAt(x, y))
}

// A monster flashes red when it is hit. Its pipelines are built while loading, so the first hit does not stall.
func ExampleActor_SetFlash() {
	r, err := render3d.New(render3d.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	monster := placeCard(r, 1, 0, mgl32.Vec4{0, 0, 1, 1})

	monster.SetFlash(mgl32.Vec3{1, 0, 0})
	if err := r.Prepare(&cardFrame); err != nil {
		log.Fatal(err)
	}
	printPixel(r, 32, 32)
	monster.SetFlash(mgl32.Vec3{})
	printPixel(r, 32, 32)
	// Output:
	// {255 0 255 255}
	// {0 0 255 255}
}

// A wall of an opaque material fades out in front of the hero.
func ExampleActor_SetOpacity() {
	r, err := render3d.New(render3d.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	placeCard(r, 1, 0, mgl32.Vec4{0, 1, 0, 1})
	wall := placeCard(r, 2, 1, mgl32.Vec4{1, 1, 1, 1})

	for _, opacity := range []float32{1, 0} {
		wall.SetOpacity(opacity)
		printPixel(r, 32, 32)
	}
	// Output:
	// {255 255 255 255}
	// {0 255 0 255}
}

// The hero shows through a wall as a blue shape with a yellow line around it.
func ExampleActor_SetOutline() {
	r, err := render3d.New(render3d.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	hero := placeCard(r, 1, 0, mgl32.Vec4{0, 1, 0, 1})
	placeCard(r, 2, 1, mgl32.Vec4{1, 1, 1, 1})

	hero.SetOutline(actor.Outline{Color: mgl32.Vec3{1, 1, 0}, Width: 2, ThroughWalls: true, Silhouette: mgl32.Vec4{0, 0, 1, 1}})
	printPixel(r, 32, 32)
	printPixel(r, 15, 32)
	// Output:
	// {0 0 255 255}
	// {255 255 0 255}
}
