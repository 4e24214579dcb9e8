// Package cull finds the bounding spheres that a view can see. It knows nothing of the device.
package cull

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
)

// A Sphere bounds something in the world. One that is not finite, or has a negative radius, touches nothing.
type Sphere struct {
	Centre mgl32.Vec3
	Radius float32
}

func (s *Sphere) valid() bool {
	// x - x is 0 for a finite x, and NaN otherwise.
	x, y, z, r := s.Centre[0], s.Centre[1], s.Centre[2], s.Radius
	return r >= 0 && (x-x)+(y-y)+(z-z)+(r-r) == 0
}

// A Frustum is the volume that a view sees. The zero value sees everything.
//
// Its tests go plane by plane, so they also accept some shapes that lie just beyond an edge or corner.
type Frustum struct {
	planes [mostPlanes]plane
	count  int
}

// A view has six planes, in opposite pairs. Swept, it keeps some, and gains one for each pair
// of a kept and a dropped one.
const mostPlanes = 12

func (f *Frustum) sides() []plane { return f.planes[:f.count] }

// A plane has a unit normal that points inwards. Doubles keep it exact far from the origin.
type plane struct{ x, y, z, offset float64 }

// rejectsAll is a plane that everything lies outside of.
var rejectsAll = plane{offset: -1e300}

// distance is positive inside. The conversions forbid fused multiply-adds, so that every caller rounds alike.
func (p *plane) distance(x, y, z float64) float64 {
	return (float64(p.x*x) + float64(p.y*y)) + (float64(p.z*z) + p.offset)
}

// Set takes a Vulkan clip matrix (0 <= z <= w) that applies to positions relative to eye.
// Reversed depth, infinite depth and orthographic views all work. A view that is not finite sees nothing.
func (f *Frustum) Set(viewProj *mgl32.Mat4, eye mgl32.Vec3) {
	// Each plane is sign × one row of the matrix, plus w × its last row.
	sides := [6]struct {
		row     int
		sign, w float64
	}{{0, 1, 1}, {0, -1, 1}, {1, 1, 1}, {1, -1, 1}, {2, 1, 0}, {2, -1, 1}}
	f.count = len(sides)
	for i, side := range sides {
		var v [4]float64
		for column := range v {
			v[column] = side.sign*float64(viewProj[4*column+side.row]) + side.w*float64(viewProj[4*column+3])
		}
		length := math.Sqrt(v[0]*v[0] + v[1]*v[1] + v[2]*v[2])
		if length == 0 && v[3] >= 0 {
			f.planes[i] = plane{} // at infinity
			continue
		}
		p := plane{v[0] / length, v[1] / length, v[2] / length, v[3] / length}
		p.offset -= p.x*float64(eye[0]) + p.y*float64(eye[1]) + p.z*float64(eye[2])
		if math.IsNaN(p.offset) || math.IsInf(p.offset, 0) {
			p = rejectsAll
		}
		f.planes[i] = p
	}
}

// SetDepths replaces the near and far planes that Set gave with two at the given distances along a unit vector from the eye.
func (f *Frustum) SetDepths(eye, forward mgl32.Vec3, near, far float32) {
	p := plane{x: float64(forward[0]), y: float64(forward[1]), z: float64(forward[2])}
	f.planes[4] = plane{p.x, p.y, p.z, -p.along(eye) - float64(near)}
	f.planes[5] = plane{-p.x, -p.y, -p.z, p.along(eye) + float64(far)}
}

// Touches reports whether any of s, in world space, may be in view.
func (f *Frustum) Touches(s Sphere) bool { return s.valid() && s.within(f.sides()) }

func (s *Sphere) within(planes []plane) bool {
	x, y, z, least := float64(s.Centre[0]), float64(s.Centre[1]), float64(s.Centre[2]), -float64(s.Radius)
	for i := range planes {
		if planes[i].distance(x, y, z) < least {
			return false
		}
	}
	return true
}

// TouchesBox reports whether any of b, in world space, may be in view. An empty box touches nothing.
func (f *Frustum) TouchesBox(b *affine.Box) bool {
	if b.Empty() {
		return false
	}
	for i := range f.sides() {
		p := &f.planes[i]
		if p.distance(innermost(b, 0, p.x), innermost(b, 1, p.y), innermost(b, 2, p.z)) < 0 {
			return false
		}
	}
	return true
}

// NearAll reports whether a sphere of the given radius would touch the frustum from any point of b.
func (f *Frustum) NearAll(b *affine.Box, radius float32) bool {
	for i := range f.sides() {
		p := &f.planes[i]
		if p.distance(innermost(b, 0, -p.x), innermost(b, 1, -p.y), innermost(b, 2, -p.z)) < -float64(radius) {
			return false
		}
	}
	return true
}

// innermost is one coordinate of the corner of b that lies furthest along a normal.
func innermost(b *affine.Box, axis int, normal float64) float64 {
	if normal < 0 {
		return float64(b.Min[axis])
	}
	return float64(b.Max[axis])
}
