package lighting_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// This spills blood on a floor, and not on the hero who stands in it.
func ExampleNewDecal() {
	r, err := render3d.New(render3d.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	level := r.NewScope("level")
	defer level.Release()
	place := func(shape model.Geometry) actor.Actor {
		mesh, meshErr := model.NewMesh(level, "shape", shape)
		material, materialErr := model.NewMaterial(level, model.MaterialConfig{})
		m, modelErr := model.New(level, "shape", model.Part{Mesh: mesh, Material: material})
		a, err := actor.New(level, m, mgl32.Ident4())
		if err := errors.Join(meshErr, materialErr, modelErr, err); err != nil {
			log.Fatal(err)
		}
		return a
	}

	// Everything starts with the bit 1, which the view draws. The floor also gets the blood's.
	const stainable = 2
	place(model.Box(8, 0.1, 8)).SetMask(1 | stainable)
	place(model.Sphere(0.3, 8))

	where := lighting.DecalTransform(mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{3, 3, 1}, 30)
	blood, err := lighting.NewDecal(level, lighting.DecalConfig{Name: "blood", BaseColor: mgl32.Vec4{0.4, 0, 0, 1}, Roughness: 0.6, Mask: stainable}, where)
	if err != nil {
		log.Fatal(err)
	}
	blood.SetOpacity(0.95)

	frame := render3d.Daylight()
	frame.Camera = render3d.LookAt(mgl32.Vec3{0, 3, 1}, mgl32.Vec3{})
	picture, err := r.Capture(&frame)
	if err != nil {
		log.Fatal(err)
	}
	floor, hero := picture.RGBAAt(16, 32), picture.RGBAAt(32, 32)
	fmt.Println("floor is red:", floor.R/3*2 > floor.G, "hero is red:", hero.R/3*2 > hero.G)
	// Output: floor is red: true hero is red: false
}
