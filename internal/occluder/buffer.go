package occluder

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/projection"
)

// The buffer has this many cells, whatever the view's size, in square tiles.
const (
	columns, rows = 128, 64
	tileSide      = 8
)

// Cells is the number of cells that cover a view.
const Cells = columns * rows

// A Buffer has, for each cell of a view, a depth at or before which every sample of the cell is
// covered. Depth is the device's: 1 at the near plane, and 0 at the far plane or where nothing is.
type Buffer struct {
	cells [rows][columns]float32
	tiles [rows / tileSide][columns / tileSide]float32 // the farthest of each one's cells

	view               projection.Projection
	toCells            mgl64.Mat4 // from positions relative to the eye, with x and y counted in cells
	right, up, forward mgl64.Vec3
	slope, offset      float64    // clip z is slope × distance + offset
	pixel              mgl64.Vec2 // in cells
	// A thing is taken to be this much larger and nearer than it is, as the device rounds positions and depths.
	slack, depthSlack float64

	drawing
}

// Begin empties the buffer for a view of the given size in pixels, whose depths may be off by depthStep.
func (b *Buffer) Begin(view *projection.Projection, size image.Point, depthStep float64) {
	b.cells, b.Filled = [rows][columns]float32{}, 0
	b.view, b.right, b.up, b.forward = *view, affine.Wide(view.Right), affine.Wide(view.Up), affine.Wide(view.Forward)
	b.toCells = affine.WideMat4(view.ToClip())
	b.slope, b.offset = b.toCells.Row(2).Vec3().Dot(b.forward), b.toCells.At(2, 3)
	w := b.toCells.Row(3)
	b.toCells.SetRow(0, b.toCells.Row(0).Add(w).Mul(columns/2))
	b.toCells.SetRow(1, b.toCells.Row(1).Add(w).Mul(rows/2))
	b.pixel = mgl64.Vec2{columns / float64(size.X), rows / float64(size.Y)}
	b.slack, b.depthSlack = affine.Wide(view.Eye).Len()*0x1p-21, 2*depthStep
}

// End readies the buffer for tests, and reports whether anything covers any of it.
func (b *Buffer) End() bool {
	for y := range b.tiles {
		for x := range b.tiles[y] {
			// Depths are not negative, so they are ordered as their bits are, and integers compare faster.
			farthest := uint32(math.MaxUint32)
			for row := y * tileSide; row < (y+1)*tileSide && farthest != 0; row++ {
				for _, depth := range b.cells[row][x*tileSide:][:tileSide] {
					farthest = min(farthest, math.Float32bits(depth))
				}
			}
			b.tiles[y][x] = math.Float32frombits(farthest)
		}
	}
	return b.Filled > 0
}

// An extent is where something is on the screen, in cells, and the least distance to it.
type extent struct{ left, right, top, bottom, distance float64 }

// extentOf projects bounds that have moved some way along a direction. It reports false if they reach the near plane.
func (b *Buffer) extentOf(bounds *cull.Bounds, direction *mgl32.Vec3, moved float64) (e extent, ok bool) {
	px := float64(bounds.Centre[0]) - float64(b.view.Eye[0]) + moved*float64(direction[0])
	py := float64(bounds.Centre[1]) - float64(b.view.Eye[1]) + moved*float64(direction[1])
	pz := float64(bounds.Centre[2]) - float64(b.view.Eye[2]) + moved*float64(direction[2])
	span := func(axis *mgl64.Vec3) (least, most float64) {
		middle, reach := px*axis[0]+py*axis[1]+pz*axis[2], bounds.Reach(axis[0], axis[1], axis[2])+b.slack
		return middle - reach, middle + reach
	}
	near, far := span(&b.forward)
	if e.distance = near - math.Abs(near)*0x1p-10; !(e.distance > float64(b.view.Near)) {
		return e, false
	}
	// An edge lies farthest out where it is nearest, unless it is across the middle of the view from its side.
	atNear, atFar := 1.0, 1.0
	if !b.view.Orthographic {
		atNear, atFar = 1/near, 1/far
	}
	outwards := func(v float64) float64 {
		if v > 0 {
			return v * atNear
		}
		return v * atFar
	}
	left, right := span(&b.right)
	bottom, top := span(&b.up)
	across, down := float64(columns/2/b.view.HalfWidth), float64(rows/2/b.view.HalfHeight)
	e.left, e.right = columns/2-outwards(-left)*across, columns/2+outwards(right)*across
	e.top, e.bottom = rows/2-outwards(top)*down, rows/2+outwards(-bottom)*down
	return e, e.left <= e.right && e.top <= e.bottom
}

// HidesBounds reports whether no sample of the view can show anything within the bounds.
func (b *Buffer) HidesBounds(bounds cull.Bounds) bool {
	e, ok := b.extentOf(&bounds, &mgl32.Vec3{}, 0)
	return ok && b.hides(&e)
}

// HidesPath is HidesBounds for all that bounds pass through as they move between two distances along a direction.
func (b *Buffer) HidesPath(bounds *cull.Bounds, direction mgl32.Vec3, from, to float64) bool {
	// The rectangle around a slanting path holds much else, so the path is tested in pieces.
	const pieces = 3
	start, ok := b.extentOf(bounds, &direction, from)
	for i := 1.0; ok && i <= pieces; i++ {
		var end extent
		end, ok = b.extentOf(bounds, &direction, from+(to-from)*(i*i/(pieces*pieces)))
		ok = ok && b.hides(&extent{
			min(start.left, end.left), max(start.right, end.right), min(start.top, end.top), max(start.bottom, end.bottom), min(start.distance, end.distance),
		})
		start = end
	}
	return ok
}

func (b *Buffer) hides(e *extent) bool {
	exact := b.slope*e.distance + b.offset
	if !b.view.Orthographic {
		exact /= e.distance
	}
	depth := float32(exact + b.depthSlack)
	// Points and lines reach beyond their vertices by less than a pixel.
	left, right := touched(e.left-b.pixel[0], e.right+b.pixel[0], columns)
	top, bottom := touched(e.top-b.pixel[1], e.bottom+b.pixel[1], rows)
	for y := top &^ (tileSide - 1); y < bottom; y += tileSide {
		for x := left &^ (tileSide - 1); x < right; x += tileSide {
			if b.tiles[y/tileSide][x/tileSide] > depth {
				continue
			}
			for row := max(y, top); row < min(y+tileSide, bottom); row++ {
				for _, covered := range b.cells[row][max(x, left):min(x+tileSide, right)] {
					if !(covered > depth) {
						return false
					}
				}
			}
		}
	}
	return true
}

// touched returns the cells, of count along an axis, that a range of it touches.
func touched(from, to float64, count int) (first, end int) {
	switch {
	case to < 0 || from >= float64(count):
		return 0, 0
	case from > 0:
		first = int(from)
	}
	if to < float64(count) {
		return first, int(to) + 1
	}
	return first, count
}
