package occluder

import "math/bits"

// Spares keeps the storage of shapes that have gone, so that replacing meshes makes no garbage.
// It holds at most 720 KB. The zero value is empty.
type Spares struct {
	bySize [sizes]struct {
		lists [32][]triangle
		count int
	}
}

// A shape has room for a power of two of triangles, up to MostTriangles.
const sizes = 9

func sizeFor(triangles int) int { return bits.Len(uint(triangles - 1)) }

func (p *Spares) take(size int) []triangle {
	kept := &p.bySize[size]
	if kept.count == 0 {
		return make([]triangle, 0, 1<<size)
	}
	kept.count--
	list := kept.lists[kept.count]
	kept.lists[kept.count] = nil
	return list
}

// Put empties a shape, and keeps its storage if there is room.
func (p *Spares) Put(s *Shape) {
	if cap(s.triangles) > 0 {
		if kept := &p.bySize[sizeFor(cap(s.triangles))]; kept.count < len(kept.lists) {
			kept.lists[kept.count] = s.triangles[:0]
			kept.count++
		}
	}
	*s = Shape{}
}
