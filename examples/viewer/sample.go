package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

// sample is what is shown when no file is given: a few shapes on a plinth.
func sample(scope vkmem.Scope) (model.Model, error) {
	shapes := []struct {
		geometry model.Geometry
		material model.MaterialConfig
		place    mgl32.Mat4
	}{
		{model.Box(3, 0.2, 2.2), model.MaterialConfig{Name: "plinth", BaseColor: mgl32.Vec4{0.5, 0.5, 0.48, 1}}, mgl32.Translate3D(0, -0.1, 0)},
		{
			model.Box(0.9, 1.3, 0.9), model.MaterialConfig{Name: "clay", BaseColor: mgl32.Vec4{0.75, 0.16, 0.05, 1}, Roughness: 0.7},
			mgl32.Translate3D(-0.7, 0.65, -0.3).Mul4(mgl32.HomogRotate3DY(-0.2)),
		},
		{model.Sphere(0.55, 24), model.MaterialConfig{Name: "gold", BaseColor: mgl32.Vec4{1, 0.72, 0.3, 1}, Metallic: 1, Roughness: 0.3}, mgl32.Translate3D(0.75, 0.55, -0.1)},
		{model.Sphere(0.3, 16), model.MaterialConfig{Name: "glaze", BaseColor: mgl32.Vec4{0.03, 0.2, 0.6, 1}, Roughness: 0.2}, mgl32.Translate3D(0.05, 0.3, 0.65)},
	}
	var parts []model.Part
	for _, shape := range shapes {
		mesh, err := model.NewMesh(scope, shape.material.Name, shape.geometry)
		if err != nil {
			return model.Model{}, err
		}
		material, err := model.NewMaterial(scope, shape.material)
		if err != nil {
			return model.Model{}, err
		}
		parts = append(parts, model.Part{Mesh: mesh, Material: material, Transform: shape.place})
	}
	return model.New(scope, "sample", parts...)
}
