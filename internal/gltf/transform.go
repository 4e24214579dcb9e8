package gltf

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/anim"
)

// placeNode sets a node's transform at rest.
func (r *reader) placeNode(at place, j *nodeJSON, node *anim.Node) error {
	matrix, rotation, rest := mgl32.Ident4(), [4]float32{3: 1}, &node.Rest
	rest.Scale = mgl32.Vec3{1, 1, 1}
	if err := cmp.Or(
		fill(at, "matrix", matrix[:], j.Matrix),
		fill(at, "translation", rest.Translation[:], j.Translation),
		fill(at, "rotation", rotation[:], j.Rotation),
		fill(at, "scale", rest.Scale[:], j.Scale),
	); err != nil {
		return err
	}
	if !normalize(rotation[:]) {
		r.repair(at.dot("rotation"), "took a quaternion of length 0 as no rotation")
	}
	rest.Rotation = quaternion(rotation)
	if len(j.Matrix) > 0 && len(j.Translation)+len(j.Rotation)+len(j.Scale) > 0 {
		r.repair(at, "has both a matrix and a translation, rotation or scale; the matrix wins unless it does nothing")
	}
	if matrix == mgl32.Ident4() {
		return nil
	}
	m := affine.FromMat4(&matrix)
	var exact bool
	if *rest, exact = decompose(&m); !finite(rest.Scale[:]) {
		return at.dot("matrix").invalid("its scale is not finite")
	}
	if !exact {
		node.Matrix = new(m)
	}
	return nil
}

func quaternion(q [4]float32) mgl32.Quat { return mgl32.Quat{V: mgl32.Vec3(q[:3]), W: q[3]} }

// normalize scales a quaternion to length 1. It makes one of length 0 the identity, and reports false.
func normalize(q []float32) bool {
	length := mgl64.Vec4{float64(q[0]), float64(q[1]), float64(q[2]), float64(q[3])}.Len()
	if length == 0 {
		q[3] = 1
		return false
	}
	for i := range 4 {
		q[i] = float32(float64(q[i]) / length)
	}
	return true
}

func finite(numbers []float32) bool {
	for _, v := range numbers {
		if !(math.Abs(float64(v)) <= math.MaxFloat32) {
			return false
		}
	}
	return true
}

// shearSlack is above the error of a rotation that was written with six digits.
const shearSlack = 1e-5

// decompose returns the transform nearest to m, and whether it is m. A mirror goes in the X scale.
func decompose(m *affine.Matrix) (t anim.Transform, exact bool) {
	var axes [3]mgl64.Vec3
	for c := range axes {
		axes[c] = mgl64.Vec3{float64(m[c]), float64(m[4+c]), float64(m[8+c])}
		length := axes[c].Len()
		if t.Scale[c] = float32(length); length > 0 {
			axes[c] = axes[c].Mul(1 / length)
		}
	}
	for c := range axes {
		if t.Scale[c] == 0 { // a flattened axis may point wherever suits the other two
			axes[c] = axes[(c+1)%3].Cross(axes[(c+2)%3])
		}
	}
	if axes[0].Cross(axes[1]).Dot(axes[2]) < 0 {
		axes[0], t.Scale[0] = axes[0].Mul(-1), -t.Scale[0]
	}
	q := mgl64.Mat4ToQuat(mgl64.Mat3FromCols(axes[0], axes[1], axes[2]).Mat4())
	rotation := [4]float32{float32(q.V[0]), float32(q.V[1]), float32(q.V[2]), float32(q.W)}
	normalize(rotation[:])
	t.Translation, t.Rotation = m.Translation(), quaternion(rotation)
	for i, v := range affine.Compose(t.Translation, t.Rotation, t.Scale) {
		if i%4 < 3 && mgl32.Abs(v-m[i]) > shearSlack*mgl32.Abs(t.Scale[i%4]) {
			return t, false
		}
	}
	return t, true
}
