package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
)

// A shape is faceted geometry under construction, coloured by its vertices.
type shape struct {
	model.Geometry
	random
}

// triangle adds a triangle whose front winds anticlockwise. Each gets a
// slightly different shade.
func (s *shape) triangle(a, b, c, color vec) {
	normal := b.Sub(a).Cross(c.Sub(a))
	if normal.Len() < 1e-7 {
		return
	}
	normal, shade := normal.Normalize(), color.Mul(s.between(0.93, 1.07)).Vec4(1)
	s.Positions = append(s.Positions, a, b, c)
	s.Normals = append(s.Normals, normal, normal, normal)
	s.Colors = append(s.Colors, shade, shade, shade)
}

func (s *shape) quad(a, b, c, d, color vec) {
	s.triangle(a, b, c, color)
	s.triangle(a, c, d, color)
}

// sheet adds a triangle that is seen from both sides.
func (s *shape) sheet(a, b, c, color vec) {
	s.triangle(a, b, c, color)
	s.triangle(a, c, b, color)
}

// blade is a sheet that is lit as the ground beneath it is, so that a meadow does not glitter.
func (s *shape) blade(a, b, tip, color, tipColor vec) {
	s.Positions = append(s.Positions, a, b, tip, b, a, tip)
	s.Normals = append(s.Normals, up, up, up, up, up, up)
	low, high := color.Vec4(1), tipColor.Vec4(1)
	s.Colors = append(s.Colors, low, low, high, low, low, high)
}

// limb adds a closed, tapering prism between two points. With a radius of 0 it is a cone.
func (s *shape) limb(from, to vec, fromRadius, toRadius float32, sides int, color vec) {
	turn, start := mgl32.QuatBetweenVectors(up, to.Sub(from).Normalize()), s.angle()
	rim := func(i int) vec {
		angle := start + 2*math.Pi*float32(i%sides)/float32(sides)
		return turn.Rotate(vec{sin(angle), 0, cos(angle)})
	}
	low := func(i int) vec { return from.Add(rim(i).Mul(fromRadius)) }
	high := func(i int) vec { return to.Add(rim(i).Mul(toRadius)) }
	for i := range sides {
		s.quad(low(i), low(i+1), high(i+1), high(i), color)
	}
	for i := 1; i < sides-1; i++ {
		s.triangle(low(0), low(i+1), low(i), color.Mul(0.8))
		s.triangle(high(0), high(i), high(i+1), color)
	}
}

// lump adds an ellipsoid of staggered rings, darker beneath, whose corners stray by a share of its size.
func (s *shape) lump(centre, radii vec, rings, sides int, stray float32, color vec) {
	ring := func(n int) []vec {
		corners, tilt := make([]vec, sides), math.Pi*float32(n)/float32(rings+1)
		for i := range corners {
			angle := 2 * math.Pi * (float32(i) + float32(n)/2) / float32(sides)
			reach := 1 + s.between(-stray, stray)
			if n == 0 || n > rings {
				angle, reach = 0, 0.92
			}
			corners[i] = centre.Add(vec{radii[0] * sin(tilt) * sin(angle), -radii[1] * cos(tilt), radii[2] * sin(tilt) * cos(angle)}.Mul(reach))
		}
		return corners
	}
	below := ring(0)
	for n := 1; n <= rings+1; n++ {
		above, shade := ring(n), color.Mul(mix(0.7, 1.08, float32(n)/float32(rings+1)))
		for i := range sides {
			next := (i + 1) % sides
			s.triangle(below[i], below[next], above[i], shade)
			s.triangle(above[i], below[next], above[next], shade)
		}
		below = above
	}
}

func (s *shape) box(centre, size, color vec) {
	g := model.Box(size.Elem())
	for i := 0; i < len(g.Indices); i += 3 {
		corner := func(n int) vec { return centre.Add(g.Positions[g.Indices[i+n]]) }
		s.triangle(corner(0), corner(1), corner(2), color)
	}
}
