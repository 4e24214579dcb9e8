package overlay

import (
	"fmt"
	"image"
	"math"

	"golang.org/x/image/math/fixed"

	"github.com/plateau/plateau/internal/typeface"
	"github.com/plateau/plateau/tex"
)

// A glyph holds the measures of one glyph, and its place in the atlas. It is
// kept to 24 bytes, since a font has one from the start for every glyph of its
// typeface.
type glyph struct {
	advance                  fixed.Int26_6
	left, top, width, height int16 // of its ink in any phase, from the pen on the baseline
	index                    typeface.Index
	state                    glyphState

	// These three are valid while the glyph is in the atlas.
	shelf uint16
	x     uint16         // where its copies start, side by side: each phase in each weight
	next  typeface.Index // the glyph that entered the shelf before it
}

type glyphState uint8

const (
	unmeasured glyphState = iota
	measured
	inAtlas
	unreadable
)

func (g *glyph) box() image.Rectangle {
	left, top := int(g.left), int(g.top)
	return image.Rect(left, top, left+int(g.width), top+int(g.height))
}

// The typeface's own table is slow to search, so a cachedRune remembers the last answer that fell in its slot.
type cachedRune struct {
	r     rune
	glyph *glyph
}

func (f *Font) glyph(r rune) *glyph {
	slot := &f.runes[int(r)%len(f.runes)]
	if slot.glyph == nil || slot.r != r {
		index := f.face.Index(r)
		if f.glyphs[index].state == unmeasured {
			f.measureGlyph(index)
		}
		*slot = cachedRune{r, &f.glyphs[index]}
	}
	return slot.glyph
}

func (f *Font) measureGlyph(index typeface.Index) {
	g := &f.glyphs[index]
	*g = glyph{index: index, advance: f.scaled(f.face.Advance(index)), state: measured}
	outline := f.face.Outline(index)
	if outline == nil {
		g.top, g.width, g.height = -1, 1, 1
		f.markUnreadable(g)
	} else if bounds := outline.Bounds(); !bounds.Empty() {
		box := f.inkBox(bounds)
		g.left, g.top, g.width, g.height = int16(box.Min.X), int16(box.Min.Y), int16(box.Dx()), int16(box.Dy())
	}
}

// inkBox is the pixels that an outline's bounds touch in any phase, cropped to fit a shelf.
func (f *Font) inkBox(bounds image.Rectangle) image.Rectangle {
	scale, lastPhase := f.outlineScale(), float64(f.phases-1)/float64(f.phases)
	x, y := float64(scale[0]), float64(scale[1])
	box := image.Rect(
		int(math.Floor(float64(bounds.Min.X)*x)), int(math.Floor(float64(bounds.Min.Y)*y)),
		int(math.Ceil(float64(bounds.Max.X)*x+lastPhase)), int(math.Ceil(float64(bounds.Max.Y)*y)))
	box.Max.X = min(box.Max.X, box.Min.X+f.atlas.widest()/(weights*f.phases))
	box.Max.Y = min(box.Max.Y, box.Min.Y+f.atlas.tallest)
	return box
}

// markUnreadable keeps one error for all of a font's bad glyphs, so that more of them take no memory.
func (f *Font) markUnreadable(g *glyph) {
	g.state = unreadable
	if f.damage == nil {
		f.damage = fmt.Errorf("overlay: font %q: %w: not every glyph can be read, such as glyph %d", f.atlas.name, tex.ErrInvalid, g.index)
	}
}

// outlineScale is the pixels in a unit of an outline, along X and Y.
func (f *Font) outlineScale() [2]float32 {
	scale := float32(f.em) / typeface.OutlineUnitsPerEm
	return [2]float32{scale, scale * f.stretch}
}
