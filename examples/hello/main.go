// Hello spins a lit box in a window.
package main

import (
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/window"
)

func main() {
	win := must(window.Open(window.Config{Title: "Hello, Plateau", Width: 800, Height: 500}))
	defer win.Close()
	r := must(render3d.New(render3d.Config{Surface: win}))
	defer r.Close()

	level := r.NewScope("level") // owns all that is made through it
	defer level.Release()
	mesh := must(model.NewMesh(level, "box", model.Box(1, 1, 1)))
	paint := must(model.NewMaterial(level, model.MaterialConfig{BaseColor: mgl32.Vec4{0.8, 0.2, 0.05, 1}, Roughness: 0.4}))
	box := must(model.New(level, "box", model.Part{Mesh: mesh, Material: paint}))
	spinner := must(actor.New(level, box, mgl32.Ident4()))

	frame := render3d.Daylight()
	frame.Camera = render3d.LookAt(mgl32.Vec3{0, 1, 2.2}, mgl32.Vec3{})
	for start := time.Now(); win.Poll() && !win.Pressed(window.KeyEscape); {
		spinner.SetTransform(mgl32.HomogRotate3DY(float32(time.Since(start).Seconds())))
		if err := r.Render(&frame); err != nil {
			log.Fatal(err)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
