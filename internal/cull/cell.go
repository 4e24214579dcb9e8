package cull

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// looseness is how far a node's members may reach from its centre, in half widths of its cell.
	looseness = 1.5
	// A sphere is stored in a cell whose half width is at least this many radii.
	// With looseness, that lets it move by its own radius before it is
	// reinserted.
	radiiPerHalf = 4
	// Cells stay large enough beside their coordinates for a float32 to hold their centres exactly.
	leastHalfPerCoordinate = 0x1p-20
	leastHalf              = 0x1p-60
	// greatestHalf is the size of the root's octants. What they cannot hold stays in the root.
	greatestHalf = 0x1p120
)

// A cell is a cube whose width is a power of two and whose corners are multiples of that width.
// Two cells are therefore either apart, or one contains the other.
type cell struct {
	centre mgl32.Vec3
	half   float32
}

// cellAt returns the cell of a given half width that contains p.
func cellAt(p *mgl32.Vec3, half float32) cell {
	c := cell{half: half}
	width := 2 * float64(half)
	for i, v := range p {
		c.centre[i] = float32((math.Floor(float64(v)/width) + 0.5) * width)
	}
	return c
}

// smallestCell returns the smallest cell that s may be stored in.
func smallestCell(s *Sphere) cell {
	fraction, exponent := math.Frexp(float64(neededHalf(s)))
	if fraction == 0.5 {
		exponent--
	}
	return cellAt(&s.Centre, float32(math.Ldexp(1, exponent)))
}

// neededHalf is the least half width of a cell that s may be stored in.
func neededHalf(s *Sphere) float32 {
	half := s.Radius * radiiPerHalf
	if half < leastHalf {
		half = leastHalf
	}
	for _, v := range &s.Centre {
		if h := float32(math.Abs(float64(v))) * leastHalfPerCoordinate; h > half {
			half = h
		}
	}
	return half
}

// contains counts the lower faces of c as inside it, and the upper ones as outside.
func (c *cell) contains(p *mgl32.Vec3) bool {
	return p[0] >= c.centre[0]-c.half && p[0] < c.centre[0]+c.half &&
		p[1] >= c.centre[1]-c.half && p[1] < c.centre[1]+c.half &&
		p[2] >= c.centre[2]-c.half && p[2] < c.centre[2]+c.half
}

// grownTo returns the smallest cell that contains c and p and has at least the given half width.
// p must lie in the same octant of the root as c.
func (c cell) grownTo(p *mgl32.Vec3, half float32) cell {
	for c.half < half || !c.contains(p) {
		c = cellAt(&c.centre, 2*c.half)
	}
	return c
}

// octant numbers the eighth of c that p lies in.
func (c *cell) octant(p *mgl32.Vec3) int {
	return bit(p[0] >= c.centre[0]) | bit(p[1] >= c.centre[1])<<1 | bit(p[2] >= c.centre[2])<<2
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
