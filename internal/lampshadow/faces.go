// Package lampshadow works out the faces of a lamp's shadow, and shares an atlas between lamps. It needs no device.
package lampshadow

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/cull"
)

// MostFaces is the number of faces of a cube.
const MostFaces = 6

const (
	// A face sees this many texels beyond each of its edges, so that the filter stays in its tile and leaves no seam.
	borderTexels = 2
	// A spot light takes a cube when its cone is wider than this many radians on each side.
	widestSpot = math.Pi / 3
)

// A Shape is all that a lamp's shadow depends on, apart from its casters. shaders/plateau/v2/lamps.glsl has the same faces.
type Shape struct {
	Position     mgl32.Vec3
	Axes         [3]mgl32.Vec3 // The first face looks along the last.
	Faces        int
	Orthographic bool
	HalfWidth    float32 // of a face, one metre away or, when orthographic, everywhere
	Near         float32
	Range        float32 // 0 for none
}

// NewShape returns the shape of a light's shadow. The direction is a unit vector.
func NewShape(kind asset.LightKind, position, direction mgl32.Vec3, outerRadians, near, reach float32) Shape {
	s := Shape{Position: position, Axes: [3]mgl32.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, Faces: MostFaces, HalfWidth: 1, Near: near, Range: reach}
	switch {
	case kind == asset.Directional:
		s.Orthographic, s.HalfWidth = true, reach
	case kind == asset.Spot && outerRadians >= 0 && outerRadians <= widestSpot:
		s.HalfWidth = max(float32(math.Tan(float64(outerRadians))), 1e-3)
	default:
		return s
	}
	right := direction.Cross(mgl32.Vec3{0, 1, 0})
	if right.Len() < 1e-3 {
		right = direction.Cross(mgl32.Vec3{0, 0, 1})
	}
	right = right.Normalize()
	s.Faces, s.Axes = 1, [3]mgl32.Vec3{right, direction.Cross(right), direction}
	return s
}

// axisOf returns the axis that a face looks along, and which way.
func axisOf(face int) (axis int, sign float32) { return (face/2 + 2) % 3, float32(1 - 2*(face%2)) }

// Forward is the direction in which a face looks.
func (s *Shape) Forward(face int) mgl32.Vec3 {
	axis, sign := axisOf(face)
	return s.Axes[axis].Mul(sign)
}

// BorderedHalfWidth is HalfWidth with the border of a tile of the given side.
func (s *Shape) BorderedHalfWidth(side int) float32 {
	return s.HalfWidth * float32(side) / float32(side-2*borderTexels)
}

// ToClip projects positions relative to eye onto a face, in a tile of the given side. Depth is Near over the distance along the face's axis.
func (s *Shape) ToClip(face, side int, eye mgl32.Vec3) mgl32.Mat4 {
	axis, sign := axisOf(face)
	from, across := s.Position.Sub(eye), 1/s.BorderedHalfWidth(side)
	row := func(axis int, scale float32) mgl32.Vec4 {
		v := s.Axes[axis%3]
		return v.Vec4(-v.Dot(from)).Mul(scale)
	}
	if s.Orthographic {
		return mgl32.Mat4FromRows(row(0, across), row(1, across), row(2, -0.5/s.Range).Add(mgl32.Vec4{3: 0.5}), mgl32.Vec4{3: 1})
	}
	// A caster's vertex shader cuts z to 1, so the other rows are divided by Near instead.
	return mgl32.Mat4FromRows(row(axis+1, across/s.Near), row(axis+2, sign*across/s.Near), mgl32.Vec4{3: 1}, row(axis, sign/s.Near))
}

// Touched returns a bit for each face that a sphere may show in, and how near to the lamp the sphere comes.
func (s *Shape) Touched(sphere cull.Sphere) (faces uint8, distance float32) {
	d := sphere.Centre.Sub(s.Position)
	if distance = d.Len() - sphere.Radius; s.Orthographic {
		return 1, distance
	}
	local, slope := [3]float32{d.Dot(s.Axes[0]), d.Dot(s.Axes[1]), d.Dot(s.Axes[2])}, s.BorderedHalfWidth(CellSide)
	margin := sphere.Radius * float32(math.Sqrt(float64(1+slope*slope)))
	for face := range s.Faces {
		axis, sign := axisOf(face)
		if sign*local[axis]*slope+margin >= max(mgl32.Abs(local[(axis+1)%3]), mgl32.Abs(local[(axis+2)%3])) {
			faces |= 1 << face
		}
	}
	return faces, distance
}
