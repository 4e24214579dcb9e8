package typeface

import (
	"image"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

// OutlineUnitsPerEm is fine enough for the largest text, and lets an outline reach four ems from the pen.
const OutlineUnitsPerEm = 8192

// An Outline is a glyph's contours, with Y down. Each segment is an operation and then the X and Y of
// each of its points, which takes a third of the room that the library's segments do.
type Outline []int16

var pointsOf = [...]int{opentype.SegmentOpMoveTo: 1, opentype.SegmentOpLineTo: 1, opentype.SegmentOpQuadTo: 2, opentype.SegmentOpCubeTo: 3}

// Outline gives a glyph's outline, which is valid until the next call. It is nil if that cannot be read.
func (f *Face) Outline(index Index) Outline {
	if f.source == nil {
		return f.outlines[index]
	}
	defer ignoreDamage()
	read, ok := f.source.GlyphDataOutline(font.GID(index))
	if _, damaged := slices.BinarySearch(f.damaged, index); damaged || !ok {
		return nil
	}
	f.scratch = slices.Grow(f.scratch[:0], 1)
	for _, segment := range read.Segments {
		f.scratch = append(f.scratch, int16(segment.Op))
		for _, p := range segment.ArgsSlice() {
			f.scratch = append(f.scratch, f.outlineUnits(p.X), f.outlineUnits(-p.Y))
		}
	}
	return f.scratch
}

func (f *Face) outlineUnits(fontUnits float32) int16 {
	return int16(min(max(math.Round(float64(fontUnits)*OutlineUnitsPerEm/f.unitsPerEm), -math.MaxInt16), math.MaxInt16))
}

func (f *Face) preload() {
	f.outlines = make([]Outline, f.Glyphs())
	for i := range f.outlines {
		f.outlines[i] = slices.Clone(f.Outline(Index(i)))
	}
	f.source, f.scratch = nil, nil
}

// Bounds surrounds the outline's points.
func (o Outline) Bounds() image.Rectangle {
	if len(o) == 0 {
		return image.Rectangle{}
	}
	low := image.Pt(int(o[1]), int(o[2]))
	high := low
	for ; len(o) > 0; o = o[1+2*pointsOf[o[0]]:] {
		for i := range pointsOf[o[0]] {
			x, y := int(o[1+2*i]), int(o[2+2*i])
			low, high = image.Pt(min(low.X, x), min(low.Y, y)), image.Pt(max(high.X, x), max(high.Y, y))
		}
	}
	return image.Rectangle{low, high}
}

// Trace adds the outline to a rasterizer, scaled and then moved along each axis.
func (o Outline) Trace(r *vector.Rasterizer, scale, offset [2]float32) {
	for ; len(o) > 0; o = o[1+2*pointsOf[o[0]]:] {
		var p [6]float32
		for i := range 2 * pointsOf[o[0]] {
			p[i] = float32(o[1+i])*scale[i%2] + offset[i%2]
		}
		switch opentype.SegmentOp(o[0]) {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(p[0], p[1])
		case opentype.SegmentOpLineTo:
			r.LineTo(p[0], p[1])
		case opentype.SegmentOpQuadTo:
			r.QuadTo(p[0], p[1], p[2], p[3])
		case opentype.SegmentOpCubeTo:
			r.CubeTo(p[0], p[1], p[2], p[3], p[4], p[5])
		}
	}
	r.ClosePath()
}
