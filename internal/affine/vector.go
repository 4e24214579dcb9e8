package affine

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Finite reports whether all of v is finite. For any other x, x-x is NaN.
func Finite(v mgl32.Vec3) bool { return v[0]-v[0] == 0 && v[1]-v[1] == 0 && v[2]-v[2] == 0 }

// UnitOr returns v with length 1, or otherwise if it has no direction.
func UnitOr(v, otherwise mgl32.Vec3) mgl32.Vec3 {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 || !Finite(v) {
		return otherwise
	}
	return mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}
}

// Wide converts a vector to double precision.
func Wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Narrow converts a vector to single precision.
func Narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// WideMat4 converts a matrix to double precision.
func WideMat4(m mgl32.Mat4) (wide mgl64.Mat4) {
	for i, x := range m {
		wide[i] = float64(x)
	}
	return wide
}
