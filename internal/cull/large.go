package cull

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
)

// A Size is the least that a sphere must measure to look large from an eye.
type Size struct {
	Eye mgl32.Vec3
	// The least radius is Radius, plus PerMetre for each metre from the eye.
	Radius, PerMetre float32
}

// ReachedBy reports whether a sphere looks large.
func (s *Size) ReachedBy(sphere *Sphere) bool {
	return s.reached(sphere.Radius, sphere.Centre[0]-s.Eye[0], sphere.Centre[1]-s.Eye[1], sphere.Centre[2]-s.Eye[2])
}

// ReachedIn reports whether a sphere of the given radius looks large anywhere in a box.
func (s *Size) ReachedIn(radius float32, b *affine.Box) bool {
	gap := func(axis int) float32 {
		if below := b.Min[axis] - s.Eye[axis]; below > 0 {
			return below
		}
		if above := s.Eye[axis] - b.Max[axis]; above > 0 {
			return above
		}
		return 0
	}
	return s.reached(radius, gap(0), gap(1), gap(2))
}

func (s *Size) reached(radius, x, y, z float32) bool {
	spare := radius - s.Radius
	return spare >= 0 && spare*spare >= (x*x+y*y+z*z)*s.PerMetre*s.PerMetre
}

// Large appends ids whose spheres f touches and that look large, until dst is full. It visits only
// the nodes that are near for their size, so it may miss a sphere that has grown since it was inserted.
func (t *Tree) Large(f *Frustum, size *Size, dst []uint32) []uint32 {
	if len(t.nodes) == 0 {
		return dst
	}
	return t.appendLarge(dst, &t.nodes[root], f.sides(), size)
}

func (t *Tree) appendLarge(dst []uint32, n *node, planes []plane, size *Size) []uint32 {
	for ids := range t.lists(n) {
		for _, id := range ids {
			if s := &t.members[id].sphere; size.ReachedBy(s) && len(dst) < cap(dst) && s.within(planes) {
				dst = append(dst, id)
			}
		}
	}
	if !n.branch {
		return dst
	}
	var crossing [mostPlanes]plane
	for _, child := range &n.children {
		c := &t.nodes[child]
		if child == absent {
			continue
		}
		half := mgl32.Vec3{c.half, c.half, c.half}
		if !size.ReachedIn(c.half/radiiPerHalf, &affine.Box{Min: c.centre.Sub(half), Max: c.centre.Add(half)}) {
			continue
		}
		if count, outside := c.crossedBy(planes, &crossing); !outside {
			dst = t.appendLarge(dst, c, crossing[:count], size)
		}
	}
	return dst
}
