// Package rows has the two loops that run over every moving actor. Each has a Go version, and vector
// assembly where the architecture has one.
package rows

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
)

// A Row is one instance, as the device reads it.
type Row struct {
	Matrix       affine.Matrix
	Tint         [4]uint16 // halves
	Pose, Params uint32    // places in the pose table; in a streamed row, its parameters as four halves
}

// Bytes is the size of a Row.
const Bytes = 64

// Bounds summarises the transforms of up to 64 rows.
type Bounds struct {
	Least, Most mgl32.Vec3 // the corners of the box around their origins
	Stretch2    float32    // the greatest square of Matrix.Stretch
	Poison      float32    // 0, or NaN if any number was not finite; the rest then means nothing
	Mirrored    uint64     // a bit for each row that mirrors
	Uneven      uint64     // a bit for each row that is not Matrix.Even
}

// SetMatrices gives each row the transform at the same index.
func SetMatrices(dst []Row, transforms []mgl32.Mat4) {
	if len(transforms) > 0 {
		setMatrices(dst[:len(transforms)], transforms)
	}
}

func setMatricesGo(dst []Row, transforms []mgl32.Mat4) {
	for i := range transforms {
		m, t := &dst[i].Matrix, &transforms[i]
		m[0], m[1], m[2], m[3] = t[0], t[4], t[8], t[12]
		m[4], m[5], m[6], m[7] = t[1], t[5], t[9], t[13]
		m[8], m[9], m[10], m[11] = t[2], t[6], t[10], t[14]
	}
}

// Measure measures the rows whose bits are set in members.
func (s *Bounds) Measure(rows []Row, members uint64) { measure(s, rows, members) }

func measureGo(s *Bounds, rows []Row, members uint64) {
	box := affine.NoBox
	*s = Bounds{}
	for ; members != 0; members &= members - 1 {
		i := bits.TrailingZeros64(members)
		m := &rows[i].Matrix
		origin, stretch := m.Translation(), m.Stretch()
		box.AddPoint(origin)
		s.Stretch2 = max(s.Stretch2, stretch*stretch)
		if sum := float64(stretch*stretch + origin[0] + origin[1] + origin[2]); math.IsNaN(sum) || math.IsInf(sum, 0) {
			s.Poison = float32(math.NaN())
		}
		if m.Mirrors() {
			s.Mirrored |= 1 << i
		}
		if !m.Even() {
			s.Uneven |= 1 << i
		}
	}
	s.Least, s.Most = box.Min, box.Max
}
