package cells

import (
	"cmp"
	"math"
	"slices"
)

// maxCountedRadius bounds the work of counting the cells that an absurd radius leaves out.
const maxCountedRadius = 4096

// A Disc lists the cells within a radius, up to a limit.
type Disc struct {
	limit int
	reach float64 // a radius that always has more cells than the limit
	found []candidate
	cells []Cell
}

type candidate struct {
	x, z     int32
	distance float64
}

// NewDisc makes a disc that lists at most limit cells.
func NewDisc(limit int) Disc {
	// The cells that a circle touches cover it, and lie within a diagonal of it.
	reach := math.Sqrt(float64(limit)/math.Pi) + 0.01
	most := int(math.Pi*(reach+math.Sqrt2)*(reach+math.Sqrt2)) + 1
	return Disc{limit: limit, reach: reach, found: make([]candidate, 0, most), cells: make([]Cell, 0, limit)}
}

// Around lists the cells that come nearer to the focus than radius, nearest first, and counts those
// past the limit. A cell's level is the number of levelDistances that it is at or beyond.
// The list is valid until the next call.
func (d *Disc) Around(focus Point, radius float64, levelDistances []float64) (wanted []Cell, beyond int) {
	radius = min(radius, maxCountedRadius)
	d.found, d.cells = d.found[:0], d.cells[:0]
	reach := min(radius, d.reach)
	for z, last := span(focus.Z, reach); z <= last; z++ {
		for x, last := span(focus.X, halfWidth(focus, z, reach)); x <= last; x++ {
			d.found = append(d.found, candidate{x, z, Cell{X: x, Z: z}.Square(false).Distance(focus)})
		}
	}
	slices.SortFunc(d.found, func(a, b candidate) int {
		switch {
		case a.distance < b.distance:
			return -1
		case a.distance > b.distance:
			return 1
		}
		return cmp.Or(cmp.Compare(a.z, b.z), cmp.Compare(a.x, b.x))
	})
	level := 0
	for _, s := range d.found[:min(len(d.found), d.limit)] {
		for level < len(levelDistances) && s.distance >= levelDistances[level] {
			level++
		}
		d.cells = append(d.cells, Cell{s.x, s.z, int32(level)})
	}
	for z, last := span(focus.Z, radius); z <= last; z++ {
		first, last := span(focus.X, halfWidth(focus, z, radius))
		beyond += int(last - first + 1)
	}
	return d.cells, beyond - len(d.cells)
}

// span is the cells along one axis that come nearer to centre than reach.
func span(centre, reach float64) (first, last int32) {
	if !(reach > 0) {
		return 0, -1
	}
	return int32(math.Floor(centre - reach)), int32(math.Ceil(centre+reach)) - 1
}

// halfWidth is half the longest chord of the circle within a row of cells.
func halfWidth(focus Point, row int32, radius float64) float64 {
	z := gap(float64(row), float64(row)+1, focus.Z)
	return math.Sqrt(radius*radius - z*z)
}
