package model_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// Green glass, car paint and velvet each add one extension to a plain material.
func ExampleMaterialConfig_extensions() {
	r, err := render3d.New(render3d.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	for _, config := range []model.MaterialConfig{
		{Name: "bottle", Roughness: 0.05, Transmission: model.Transmission{
			Strength: 1, Thickness: 0.01, AttenuationColor: mgl32.Vec3{0.2, 0.8, 0.3}, AttenuationDistance: 0.02,
		}},
		{Name: "paint", BaseColor: mgl32.Vec4{0.6, 0, 0, 1}, Metallic: 1, Roughness: 0.5, Clearcoat: model.Clearcoat{Strength: 1}},
		{Name: "velvet", BaseColor: mgl32.Vec4{0.1, 0, 0.1, 1}, Sheen: model.Sheen{Color: mgl32.Vec3{1, 0.5, 0.8}, Roughness: 0.5}},
	} {
		material, err := model.NewMaterial(r.Root(), config)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(material)
	}
	// Output:
	// material "bottle"
	// material "paint"
	// material "velvet"
}

// A box that culls its front faces is a room that is seen from any side, with its near walls cut away.
func ExampleMaterialConfig_cullFront() {
	r, err := render3d.New(render3d.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	fmt.Println(model.NewMaterial(r.Root(), model.MaterialConfig{Name: "walls", CullFront: true}))
	// Output: material "walls" <nil>
}
