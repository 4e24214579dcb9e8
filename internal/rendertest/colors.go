package rendertest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

// Some linear colours.
var (
	Black = mgl32.Vec3{}
	White = mgl32.Vec3{1, 1, 1}
	Red   = mgl32.Vec3{1, 0, 0}
	Green = mgl32.Vec3{0, 1, 0}
	Blue  = mgl32.Vec3{0, 0, 1}
)

// Middle is the middle pixel of a default picture, along either axis.
const Middle = Side / 2

// Grey is a share of white.
func Grey(level float64) mgl32.Vec3 { return White.Mul(float32(level)) }

// Card makes a square of one unlit colour.
func Card(scope vkmem.Scope, side float32, color mgl32.Vec3) model.Model {
	return Shape(scope, model.Quad(side, side), model.MaterialConfig{BaseColor: color.Vec4(1), Unlit: true})
}
