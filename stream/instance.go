package stream

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/half"
	"github.com/plateau/plateau/internal/meshpack"
	"github.com/plateau/plateau/internal/scene"
)

// An Instance is one copy of a model. The zero value is the first model, as it is, at the cell's corner.
type Instance struct {
	Position mgl32.Vec3 // from the cell's lowest corner, which is at height 0; it may lie outside the cell
	Rotation mgl32.Quat // of any length; zero means none
	Scale    float32    // 0 means 1
	Tint     mgl32.Vec4 // multiplies the base colour, at half precision; zero means white
	Params   mgl32.Vec4 // for a custom shader, at half precision
	Model    int        // an index into Config.Models
}

// encode reports false if the instance cannot be drawn.
func (in *Instance) encode(row *scene.Row) bool {
	rotation, scale := in.Rotation, in.Scale
	squared := rotation.Dot(rotation)
	if !(in.Position.Dot(in.Position) <= maxMetres*maxMetres && scale >= 0 && scale <= maxMetres &&
		squared+in.Tint.Dot(in.Tint)+in.Params.Dot(in.Params) <= math.MaxFloat32) {
		return false
	}
	// Compose takes the zero quaternion as no rotation.
	if squared > 0 {
		rotation = rotation.Scale(float32(1 / math.Sqrt(float64(squared))))
	}
	if scale == 0 {
		scale = 1
	}
	*row = scene.Row{
		Matrix: affine.Compose(in.Position, rotation, mgl32.Vec3{scale, scale, scale}),
		Tint:   [4]uint16{half.One, half.One, half.One, half.One},
	}
	if in.Tint != (mgl32.Vec4{}) {
		row.Tint = meshpack.Halves(in.Tint)
	}
	if in.Params != (mgl32.Vec4{}) {
		p := meshpack.Halves(in.Params)
		row.Pose, row.Params = uint32(p[0])|uint32(p[1])<<16, uint32(p[2])|uint32(p[3])<<16
	}
	return true
}

// decode undoes encode, but for rounding and defaults.
func (in *Instance) decode(row *scene.Row, model int) {
	m := &row.Matrix
	in.Position, in.Scale, in.Model = m.Translation(), mgl32.Vec3{m[0], m[4], m[8]}.Len(), model
	in.Rotation = mgl32.QuatIdent()
	if in.Scale > 0 {
		in.Rotation = mgl32.Mat4ToQuat(m.Mat4().Mul(1 / in.Scale))
	}
	for i, h := range [...]uint16{uint16(row.Pose), uint16(row.Pose >> 16), uint16(row.Params), uint16(row.Params >> 16)} {
		in.Tint[i], in.Params[i] = half.Float(row.Tint[i]), half.Float(h)
	}
}
