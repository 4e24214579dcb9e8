package render3d_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

func ExampleAmbientOcclusion() {
	r := must(render3d.New(render3d.Config{Width: 64, Height: 64}))
	defer r.Close()
	level := r.NewScope("level")
	defer level.Release()

	plaster := must(model.NewMaterial(level, model.MaterialConfig{BaseColor: mgl32.Vec4{0.6, 0.6, 0.6, 1}, Roughness: 1}))
	block := must(model.New(level, "block", model.Part{Mesh: must(model.NewMesh(level, "block", model.Box(4, 4, 4))), Material: plaster}))
	must(actor.New(level, block, mgl32.Translate3D(0, -2, 0))) // the floor
	must(actor.New(level, block, mgl32.Translate3D(0, 2, -2))) // a wall

	frame := render3d.Daylight()
	frame.Sun.Lux = 0
	frame.Camera = render3d.LookAt(mgl32.Vec3{0, 2, 2}, mgl32.Vec3{})
	open := must(r.Capture(&frame)).RGBAAt(32, 33)
	frame.Effects.AmbientOcclusion.Radius = 1
	dimmed := must(r.Capture(&frame)).RGBAAt(32, 33)
	fmt.Println("the wall's foot is darker:", dimmed.G < open.G)
	// Output: the wall's foot is darker: true
}
