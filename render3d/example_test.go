package render3d_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// This draws a red ball without a window, and reads the picture back.
func Example() {
	r := must(render3d.New(render3d.Config{Width: 64, Height: 64}))
	defer r.Close()
	level := r.NewScope("level")
	defer level.Release()

	ball := must(model.New(level, "ball", model.Part{
		Mesh:     must(model.NewMesh(level, "sphere", model.Sphere(1, 8))),
		Material: must(model.NewMaterial(level, model.MaterialConfig{BaseColor: mgl32.Vec4{0.8, 0.05, 0.05, 1}})),
	}))
	must(actor.New(level, ball, mgl32.Ident4()))

	frame := render3d.Daylight()
	frame.Camera = render3d.LookAt(mgl32.Vec3{0, 1, 3}, mgl32.Vec3{})
	centre := must(r.Capture(&frame)).RGBAAt(32, 32)
	fmt.Println(r.Stats().Triangles, "triangles; red:", centre.R/2 > centre.G)
	// Output: 256 triangles; red: true
}
