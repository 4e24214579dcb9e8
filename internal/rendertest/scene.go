package rendertest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// Flat returns a dark frame with no tone map, whose orthographic camera looks down -Z from z = 10 and
// sees from -1 to 1.
func Flat() render3d.Frame {
	return render3d.Frame{Camera: render3d.Camera{Position: mgl32.Vec3{0, 0, 10}, OrthoHeight: 2}, ToneMap: render3d.NoToneMap}
}

// Shape makes a model of one geometry in one material, and releases the handles of both.
func Shape(scope vkmem.Scope, g model.Geometry, config model.MaterialConfig) model.Model {
	mesh, material := Must(model.NewMesh(scope, config.Name, g)), Must(model.NewMaterial(scope, config))
	defer mesh.Release()
	defer material.Release()
	return Must(model.New(scope, config.Name, model.Part{Mesh: mesh, Material: material}))
}

// Place makes an actor at a position.
func Place(scope vkmem.Scope, m model.Model, x, y, z float32) actor.Actor {
	return Must(actor.New(scope, m, mgl32.Translate3D(x, y, z)))
}

// Card makes a square of one unlit colour.
func Card(scope vkmem.Scope, side float32, color mgl32.Vec3) model.Model {
	return Shape(scope, model.Quad(side, side), model.MaterialConfig{BaseColor: color.Vec4(1), Unlit: true})
}
