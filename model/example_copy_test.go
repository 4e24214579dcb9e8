package model_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// One banner is dyed for its team, and keeps its pattern. The dye then changes during play.
func ExampleMaterial_Copy() {
	r, err := render3d.New(render3d.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	level := r.NewScope("field")
	defer level.Release()
	m := banner(level)
	a, err := actor.New(level, m, mgl32.Ident4())
	if err != nil {
		log.Fatal(err)
	}

	const part = 0
	cloth, err := m.Material(level, m.Parts()[part].Material)
	if err != nil {
		log.Fatal(err)
	}
	dyed, err := cloth.Copy(level, model.MaterialChanges{Name: "red team", DoubleSided: new(true)})
	if err != nil {
		log.Fatal(err)
	}
	if err := a.SetPartMaterial(part, dyed); err != nil {
		log.Fatal(err)
	}

	values := dyed.Values()
	values.BaseColor = mgl32.Vec4{1, 0, 0, 1}
	if err := dyed.SetValues(values); err != nil {
		log.Fatal(err)
	}
	fmt.Println(cloth.Values().BaseColor, dyed.Values().BaseColor)
	// Output: [1 1 1 1] [1 0 0 1]
}
