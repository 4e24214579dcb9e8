// Package cells decides which squares of the ground are filled, kept and drawn. It needs no device.
//
// A [Disc] or a [Tree] lists the cells that a focus wants. A [Schedule] says
// which of them to fill next and where the result goes, and [Workers] runs the
// fills. Distances are horizontal, and in sides of the smallest cell. Nothing
// here allocates after it is made.
package cells

import "math"

// A Cell is a square of the ground at a level of detail.
type Cell struct{ X, Z, Level int32 }

// A Point is a place on the ground.
type Point struct{ X, Z float64 }

// MaxCoordinate bounds a focus, so that the numbers of the cells around it fit.
const MaxCoordinate = 1 << 30

// A Rect is the ground between two corners, edges included.
type Rect struct{ Min, Max Point }

// Square is the ground that a cell covers. Nested cells double their side with each level.
func (c Cell) Square(nested bool) Rect {
	side := 1.0
	if nested {
		side = float64(int64(1) << c.Level)
	}
	x, z := float64(c.X)*side, float64(c.Z)*side
	return Rect{Point{x, z}, Point{x + side, z + side}}
}

// Distance is from p to the nearest point of r.
func (r Rect) Distance(p Point) float64 {
	x, z := gap(r.Min.X, r.Max.X, p.X), gap(r.Min.Z, r.Max.Z, p.Z)
	return math.Sqrt(x*x + z*z)
}

func gap(from, to, at float64) float64 {
	switch {
	case at < from:
		return from - at
	case at > to:
		return at - to
	}
	return 0
}

// touches reports whether r, grown by margin, meets other. It is false if other has a NaN.
func (r Rect) touches(other Rect, margin float64) bool {
	return other.Max.X >= r.Min.X-margin && other.Min.X <= r.Max.X+margin &&
		other.Max.Z >= r.Min.Z-margin && other.Min.Z <= r.Max.Z+margin
}
