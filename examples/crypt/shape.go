package main

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

// A surface stands for a material. A figure has only the first three.
type surface int

const (
	matte surface = iota
	metal
	glowing
	glass
	flagstones
	masonry
	dressedStone
	cloth
	surfaceCount
)

type materials [surfaceCount]model.Material

// A paint is a surface in a colour.
type paint struct {
	surface surface
	color   vec
}

func (p paint) times(shade float32) paint { return paint{p.surface, p.color.Mul(shade)} }

// A shape is geometry under construction, with a mesh for each surface.
type shape struct {
	meshes [surfaceCount]model.Geometry
	place  mgl32.Mat4 // of what is added next
	turn   mgl32.Mat3 // of its normals
}

func newShape() *shape { return &shape{place: mgl32.Ident4(), turn: mgl32.Ident3()} }

// within transforms all that add adds.
func (s *shape) within(transform mgl32.Mat4, add func()) {
	place, turn := s.place, s.turn
	s.place = place.Mul4(transform)
	s.turn = s.place.Mat3().Inv().Transpose()
	add()
	s.place, s.turn = place, turn
}

// placeOf is where a point of what is being added ends up.
func (s *shape) placeOf(point vec) vec { return s.place.Mul4x1(point.Vec4(1)).Vec3() }

// vertex projects the texture along the nearest axis, so that courses of stone run on from piece to piece.
func (s *shape) vertex(p paint, point, normal vec) uint32 {
	g, at, n := &s.meshes[p.surface], s.placeOf(point), s.turn.Mul3x1(normal).Normalize()
	uv := vec2{at[0], -at[1]}
	if abs(n[1]) > 0.75 {
		uv = vec2{at[0], at[2]}
	} else if abs(n[0]) > abs(n[2]) {
		uv = vec2{at[2], -at[1]}
	}
	if p.surface == masonry || p.surface == dressedStone {
		p = p.times(ease(-2.2, 0.2, at[1])) // What lies below the floor fades into the dark.
	}
	g.Positions, g.Normals = append(g.Positions, at), append(g.Normals, n)
	g.UVs, g.Colors = append(g.UVs, uv.Mul(1/stoneTileMetres)), append(g.Colors, p.color.Vec4(1))
	return uint32(len(g.Positions) - 1)
}

// face adds a flat, convex polygon whose front winds anticlockwise.
func (s *shape) face(p paint, corners ...vec) {
	var normal vec
	for i := 2; i < len(corners); i++ {
		normal = normal.Add(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])))
	}
	if normal.Len() < 1e-8 {
		return
	}
	g := &s.meshes[p.surface]
	for i, corner := range corners {
		if n := s.vertex(p, corner, normal); i >= 2 {
			g.Indices = append(g.Indices, n-uint32(i), n-1, n)
		}
	}
}

// tile adds a square that faces up.
func (s *shape) tile(p paint, centre vec, side float32) {
	s.face(p, ring(centre, side, side)...)
}

// hanging adds a polygon of cloth that faces +Z, with its pattern across a width.
func (s *shape) hanging(width float32, corners ...vec) {
	s.face(paint{cloth, vec{1, 1, 1}}, corners...)
	uvs := s.meshes[cloth].UVs
	for i, corner := range corners {
		uvs[len(uvs)-len(corners)+i] = vec2{corner[0]/width + 0.5, -corner[1] / width}
	}
}

// ring is a level rectangle, anticlockwise from above.
func ring(centre vec, width, depth float32) []vec {
	x, z := width/2, depth/2
	return []vec{centre.Add(vec{-x, 0, z}), centre.Add(vec{x, 0, z}), centre.Add(vec{x, 0, -z}), centre.Add(vec{-x, 0, -z})}
}

// loft adds a faceted solid through rings of corners, each of which winds anticlockwise as seen from the next.
func (s *shape) loft(p paint, rings ...[]vec) {
	for n, above := range rings[1:] {
		for i, below := 0, rings[n]; i < len(below); i++ {
			next := (i + 1) % len(below)
			s.face(p, below[i], below[next], above[next], above[i])
		}
	}
	bottom := slices.Clone(rings[0])
	slices.Reverse(bottom)
	s.face(p, bottom...)
	s.face(p, rings[len(rings)-1]...)
}

// box adds a box that stands on a point.
func (s *shape) box(p paint, foot, size vec) {
	s.loft(p, ring(foot, size[0], size[2]), ring(foot.Add(up.Mul(size[1])), size[0], size[2]))
}

// block is a box with bevelled upper edges, which catch the light.
func (s *shape) block(p paint, foot, size vec) {
	bevel := min(size[0], size[1], size[2], 0.2) * 0.3
	s.loft(p, ring(foot, size[0], size[2]), ring(foot.Add(up.Mul(size[1]-bevel)), size[0], size[2]),
		ring(foot.Add(up.Mul(size[1])), size[0]-2*bevel, size[2]-2*bevel))
}

// prism draws out a convex outline, which winds anticlockwise in X and Y, from one Z to a greater.
func (s *shape) prism(p paint, back, front float32, outline ...vec2) {
	var rings [2][]vec
	for _, corner := range outline {
		rings[0], rings[1] = append(rings[0], corner.Vec3(back)), append(rings[1], corner.Vec3(front))
	}
	s.loft(p, rings[:]...)
}

// column adds a faceted solid about an upright axis. Its profile has radii and heights, from the foot up.
func (s *shape) column(p paint, foot vec, sides int, profile ...vec2) {
	rings := make([][]vec, len(profile))
	for n, point := range profile {
		for i := range sides {
			rings[n] = append(rings[n], foot.Add(ahead(2*math.Pi*(float32(i)+0.5)/float32(sides)).Mul(point[0])).Add(up.Mul(point[1])))
		}
	}
	s.loft(p, rings...)
}

// lathe is a column that is shaded smoothly, and is open at its ends.
func (s *shape) lathe(p paint, foot vec, sides int, profile ...vec2) {
	g, around := &s.meshes[p.surface], uint32(sides)
	for n, point := range profile {
		slope, first := profile[min(n+1, len(profile)-1)].Sub(profile[max(n-1, 0)]), uint32(len(g.Positions))
		for i := range around {
			out, next := ahead(2*math.Pi*float32(i)/float32(sides)), first+(i+1)%around
			s.vertex(p, foot.Add(out.Mul(point[0])).Add(up.Mul(point[1])), out.Mul(slope[1]).Sub(up.Mul(slope[0])))
			if n > 0 && profile[n-1][0] > 1e-4 {
				g.Indices = append(g.Indices, first+i-around, next-around, next)
			}
			if n > 0 && point[0] > 1e-4 {
				g.Indices = append(g.Indices, first+i-around, next, first+i)
			}
		}
	}
}

// ball adds an ellipsoid, with fewer sides if it is small.
func (s *shape) ball(p paint, centre, radii vec) {
	bands := 2 + min(int(radii.Len()*10), 3)
	var profile []vec2
	for n := range bands + 1 {
		tilt := math.Pi * float32(n) / float32(bands)
		profile = append(profile, vec2{sin(tilt), -cos(tilt)})
	}
	s.within(mgl32.Translate3D(centre.Elem()).Mul4(mgl32.Scale3D(radii.Elem())), func() { s.lathe(p, vec{}, 2*bands, profile...) })
}

// limb adds a tapering rod with rounded ends.
func (s *shape) limb(p paint, from, to vec, fromRadius, toRadius float32) {
	way := to.Sub(from)
	s.within(mgl32.Translate3D(from.Elem()).Mul4(mgl32.QuatBetweenVectors(up, way.Normalize()).Mat4()), func() {
		s.lathe(p, vec{}, 6, vec2{0, -fromRadius / 2}, vec2{fromRadius, 0}, vec2{toRadius, way.Len()}, vec2{0, way.Len() + toRadius/2})
	})
}

// upload makes a model with a part for each surface that the shape has.
func (s *shape) upload(scope vkmem.Scope, name string, m *materials) (model.Model, error) {
	var parts []model.Part
	for i, g := range s.meshes {
		if len(g.Positions) == 0 {
			continue
		}
		g.Pickable = surface(i) == masonry // Rays find the walls that blood lands on.
		mesh, err := model.NewMesh(scope, name, g)
		if err != nil {
			return model.Model{}, err
		}
		parts = append(parts, model.Part{Mesh: mesh, Material: m[i]})
	}
	return model.New(scope, name, parts...)
}
