// Package affine holds the 3×4 matrix that transforms are stored as, on the host and on the device.
package affine

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Matrix is the top three rows of a 4×4 transform, row by row. Shaders read it as a mat3x4.
type Matrix [12]float32

// Identity leaves points where they are.
var Identity = Matrix{0: 1, 5: 1, 10: 1}

// FromMat4 drops the last row of m.
func FromMat4(m *mgl32.Mat4) Matrix {
	return Matrix{m[0], m[4], m[8], m[12], m[1], m[5], m[9], m[13], m[2], m[6], m[10], m[14]}
}

// Mat4 adds the last row back.
func (m *Matrix) Mat4() mgl32.Mat4 {
	return mgl32.Mat4{m[0], m[4], m[8], 0, m[1], m[5], m[9], 0, m[2], m[6], m[10], 0, m[3], m[7], m[11], 1}
}

// Compose scales, then rotates by a unit quaternion, then translates.
func Compose(t mgl32.Vec3, r mgl32.Quat, s mgl32.Vec3) Matrix {
	x, y, z, w := r.V[0], r.V[1], r.V[2], r.W
	return Matrix{
		(1 - 2*(y*y+z*z)) * s[0], 2 * (x*y - z*w) * s[1], 2 * (x*z + y*w) * s[2], t[0],
		2 * (x*y + z*w) * s[0], (1 - 2*(x*x+z*z)) * s[1], 2 * (y*z - x*w) * s[2], t[1],
		2 * (x*z - y*w) * s[0], 2 * (y*z + x*w) * s[1], (1 - 2*(x*x+y*y)) * s[2], t[2],
	}
}

// SetProduct sets m to a × b, which applies b first. m may be a, but not b.
func (m *Matrix) SetProduct(a, b *Matrix) {
	for i := 0; i < 12; i += 4 {
		x, y, z, w := a[i], a[i+1], a[i+2], a[i+3]
		m[i] = x*b[0] + y*b[4] + z*b[8]
		m[i+1] = x*b[1] + y*b[5] + z*b[9]
		m[i+2] = x*b[2] + y*b[6] + z*b[10]
		m[i+3] = x*b[3] + y*b[7] + z*b[11] + w
	}
}

// Point transforms a position.
func (m *Matrix) Point(p mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		m[0]*p[0] + m[1]*p[1] + m[2]*p[2] + m[3],
		m[4]*p[0] + m[5]*p[1] + m[6]*p[2] + m[7],
		m[8]*p[0] + m[9]*p[1] + m[10]*p[2] + m[11],
	}
}

// Translation is where the origin goes.
func (m *Matrix) Translation() mgl32.Vec3 { return mgl32.Vec3{m[3], m[7], m[11]} }

// SetTranslation changes where the origin goes.
func (m *Matrix) SetTranslation(t mgl32.Vec3) { m[3], m[7], m[11] = t[0], t[1], t[2] }

// Mirrors reports whether m reverses the winding of triangles.
func (m *Matrix) Mirrors() bool {
	return m[0]*(m[5]*m[10]-m[6]*m[9])-m[1]*(m[4]*m[10]-m[6]*m[8])+m[2]*(m[4]*m[9]-m[5]*m[8]) < 0
}

// Stretch bounds how much m can lengthen a vector. It is exact when there is no shear.
//
// The longest column is not enough under shear, so this takes Gershgorin's bound on the
// largest eigenvalue of the columns' Gram matrix.
func (m *Matrix) Stretch() float32 {
	xy := abs(m[0]*m[1] + m[4]*m[5] + m[8]*m[9])
	xz := abs(m[0]*m[2] + m[4]*m[6] + m[8]*m[10])
	yz := abs(m[1]*m[2] + m[5]*m[6] + m[9]*m[10])
	return float32(math.Sqrt(float64(max(
		m[0]*m[0]+m[4]*m[4]+m[8]*m[8]+xy+xz,
		m[1]*m[1]+m[5]*m[5]+m[9]*m[9]+xy+yz,
		m[2]*m[2]+m[6]*m[6]+m[10]*m[10]+xz+yz,
	))))
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// The bounds within which a matrix counts as even. Package rows has them in assembly too.
const (
	evenTolerance = 1.0 / (1 << 10)
	leastEven     = 1.0 / (1 << 26)
)

// Even reports whether m only turns, mirrors, moves and scales alike along every axis, and not to
// under about 1/250. Normals can then be transformed by m itself.
func (m *Matrix) Even() bool {
	dot := func(a, b int) float32 { return m[a]*m[b] + m[4+a]*m[4+b] + m[8+a]*m[8+b] }
	xx, yy, zz := dot(0, 0), dot(1, 1), dot(2, 2)
	return abs(yy-xx)+abs(dot(0, 1))+leastEven < xx*evenTolerance &&
		abs(zz-yy)+abs(dot(1, 2))+leastEven < yy*evenTolerance &&
		abs(xx-zz)+abs(dot(2, 0))+leastEven < zz*evenTolerance
}
