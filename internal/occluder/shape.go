// Package occluder draws a view's largest surfaces into a small depth buffer on the host, and tells
// what they hide. It errs only towards calling a thing visible, and knows nothing of the device.
package occluder

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// MostTriangles is the most that a Shape keeps.
	MostTriangles = 256
	// A mesh with more triangles than this is not searched for large ones.
	mostSearched = 2048
	// TriangleBytes is the memory that each triangle of a Shape takes.
	TriangleBytes = 44
)

// A Shape is the triangles of a mesh that are worth drawing as an occluder. The zero value has none.
type Shape struct {
	Area float32 // of all its triangles

	triangles []triangle
	linked    bool
}

type triangle struct {
	corners [3]mgl32.Vec3
	// across is the triangle beyond the edge that starts at each corner, or noTriangle.
	across [3]int16
}

const noTriangle = -1

// Triangles counts the triangles.
func (s *Shape) Triangles() int { return len(s.triangles) }

// Bytes is the memory that the shape holds.
func (s *Shape) Bytes() int { return cap(s.triangles) * TriangleBytes }

// Set takes a mesh's triangles, given the position of each of their corners. Of a mesh with many it
// keeps those that are large, since any part of a surface hides no more than the whole does. The
// shape reuses its storage, and stays empty rather than grow by more than freeBytes.
func (s *Shape) Set(triangles int, corner func(i int) mgl32.Vec3, freeBytes int, spares *Spares) {
	s.Area, s.triangles, s.linked = 0, s.triangles[:0], false
	if triangles > mostSearched {
		return
	}
	var (
		areas        [mostSearched]float32
		total, least float32
	)
	for i := range triangles {
		a := corner(3 * i)
		if area := corner(3*i+1).Sub(a).Cross(corner(3*i+2).Sub(a)).Len() / 2; area <= math.MaxFloat32 {
			areas[i] = area
			total += area
		}
	}
	if triangles > MostTriangles {
		least = total / (MostTriangles - 1)
	}
	count := 0
	for _, area := range areas[:triangles] {
		if area > least {
			count++
		}
	}
	if count > cap(s.triangles) {
		size := sizeFor(count)
		if TriangleBytes<<size-s.Bytes() > freeBytes {
			return
		}
		spares.Put(s)
		s.triangles = spares.take(size)
	}
	for i, area := range areas[:triangles] {
		if area > least {
			s.triangles = append(s.triangles, triangle{corners: [3]mgl32.Vec3{corner(3 * i), corner(3*i + 1), corner(3*i + 2)}})
			s.Area += area
		}
	}
}

// link pairs the edges that run between the same two points in opposite directions. Most shapes are
// never drawn, so it waits for the first time.
func (s *Shape) link() {
	const slots = 8 * MostTriangles
	var waiting [slots]uint16 // an open hash table of edges, each as 1 + 3 × its triangle + its corner
	for i := range s.triangles {
		t := &s.triangles[i]
		for k := range 3 {
			from, to := t.corners[k], t.corners[(k+1)%3]
			at := (hash(from) + hash(to)) % slots
			for t.across[k] = noTriangle; waiting[at] != 0; at = (at + 1) % slots {
				index, corner := (waiting[at]-1)/3, (waiting[at]-1)%3
				if other := &s.triangles[index]; other.across[corner] == noTriangle && other.corners[corner] == to && other.corners[(corner+1)%3] == from {
					t.across[k], other.across[corner] = int16(index), int16(i)
					break
				}
			}
			if t.across[k] == noTriangle {
				waiting[at] = uint16(1 + 3*i + k)
			}
		}
	}
	s.linked = true
}

func hash(p mgl32.Vec3) uint64 {
	var h uint64
	for _, v := range p {
		h = (h ^ uint64(math.Float32bits(v)&math.MaxInt32)) * 0x9e3779b97f4a7c15 // without the sign, as 0 equals -0
	}
	return h >> 48
}
