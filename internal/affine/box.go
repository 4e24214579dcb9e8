package affine

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Box is aligned with the axes. Start from [NoBox] to grow one around things.
type Box struct{ Min, Max mgl32.Vec3 }

// NoBox contains nothing.
var NoBox = Box{
	Min: mgl32.Vec3{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32},
	Max: mgl32.Vec3{-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32},
}

// Empty reports whether b contains no point.
func (b *Box) Empty() bool { return b.Min[0] > b.Max[0] }

// AddPoint grows b to contain p.
func (b *Box) AddPoint(p mgl32.Vec3) {
	for i, v := range p {
		if v < b.Min[i] {
			b.Min[i] = v
		}
		if v > b.Max[i] {
			b.Max[i] = v
		}
	}
}

// AddBox grows b to contain other after it is transformed by m.
func (b *Box) AddBox(other *Box, m *Matrix) {
	if other.Empty() {
		return
	}
	centre, half := m.Point(other.Centre()), other.Max.Sub(other.Min).Mul(0.5)
	reach := mgl32.Vec3{
		abs(m[0])*half[0] + abs(m[1])*half[1] + abs(m[2])*half[2],
		abs(m[4])*half[0] + abs(m[5])*half[1] + abs(m[6])*half[2],
		abs(m[8])*half[0] + abs(m[9])*half[1] + abs(m[10])*half[2],
	}
	b.AddPoint(centre.Sub(reach))
	b.AddPoint(centre.Add(reach))
}

// Padded returns b grown by distance on every side. An empty box stays empty.
func (b *Box) Padded(distance float32) Box {
	if b.Empty() {
		return *b
	}
	pad := mgl32.Vec3{distance, distance, distance}
	return Box{b.Min.Sub(pad), b.Max.Add(pad)}
}

// Centre is the middle of b, and the origin for [NoBox].
func (b *Box) Centre() mgl32.Vec3 { return b.Min.Mul(0.5).Add(b.Max.Mul(0.5)) }

// Radius is the distance from the centre to a corner, and 0 for an empty box.
func (b *Box) Radius() float32 {
	if b.Empty() {
		return 0
	}
	x, y, z := float64(b.Max[0]-b.Min[0]), float64(b.Max[1]-b.Min[1]), float64(b.Max[2]-b.Min[2])
	return float32(math.Sqrt(x*x+y*y+z*z) / 2)
}
