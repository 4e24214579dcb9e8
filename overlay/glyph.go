package overlay

import (
	"fmt"
	"image"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/plateau/plateau/tex"
)

// A glyph takes 24 bytes, since a font has one from the start for each that its typeface has.
type glyph struct {
	advance                  fixed.Int26_6
	left, top, width, height int16 // of its ink in any phase, from the pen on the baseline
	index                    sfnt.GlyphIndex
	state                    glyphState

	// These three are valid while the glyph is in the atlas.
	shelf uint16
	x     uint16          // where its copies start, side by side: each phase in each weight
	next  sfnt.GlyphIndex // the glyph that entered the shelf before it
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

// The typeface's own tables are slow to search, so each of these remembers the last answer that fell in its slot.
type (
	cachedRune struct {
		r     rune
		glyph *glyph
	}
	cachedPair struct {
		left, right sfnt.GlyphIndex
		kern        fixed.Int26_6
	}
)

func (f *Font) glyph(r rune) *glyph {
	slot := &f.runes[int(r)%len(f.runes)]
	if slot.glyph == nil || slot.r != r {
		index, _ := f.face.GlyphIndex(&f.buffer, r) // failing gives 0, the sign for a missing rune
		// The table's last entry stands for every index that a damaged typeface names and lacks.
		index = min(index, sfnt.GlyphIndex(len(f.glyphs)-1))
		if f.glyphs[index].state == unmeasured {
			f.measureGlyph(index)
		}
		*slot = cachedRune{r, &f.glyphs[index]}
	}
	return slot.glyph
}

func (f *Font) measureGlyph(index sfnt.GlyphIndex) {
	bounds, advance, err := f.face.GlyphBounds(&f.buffer, index, f.em, font.HintingNone)
	g := &f.glyphs[index]
	*g = glyph{index: index, advance: advance, state: measured}
	if err != nil {
		g.top, g.width, g.height = -1, 1, 1
		f.markUnreadable(g, err)
	} else if box := f.inkBox(bounds); !bounds.Empty() {
		narrow := func(pixels int) int16 { return int16(min(max(pixels, math.MinInt16), math.MaxInt16)) }
		g.left, g.top, g.width, g.height = narrow(box.Min.X), narrow(box.Min.Y), narrow(box.Dx()), narrow(box.Dy())
	}
}

// inkBox is the pixels that an outline's bounds touch in any phase, cropped to fit a shelf.
func (f *Font) inkBox(bounds fixed.Rectangle26_6) image.Rectangle {
	stretched := func(y fixed.Int26_6) float64 { return float64(y) / 64 * float64(f.stretch) }
	lastPhase := fixed.I(f.phases-1) / fixed.Int26_6(f.phases)
	box := image.Rect(
		bounds.Min.X.Floor(), int(math.Floor(stretched(bounds.Min.Y))),
		(bounds.Max.X + lastPhase).Ceil(), int(math.Ceil(stretched(bounds.Max.Y))))
	box.Max.X = min(box.Max.X, box.Min.X+f.atlas.widest()/(weights*f.phases))
	box.Max.Y = min(box.Max.Y, box.Min.Y+f.atlas.tallest)
	return box
}

// markUnreadable keeps one error for all of a font's bad glyphs, so that more of them take no memory.
func (f *Font) markUnreadable(g *glyph, cause error) {
	g.state = unreadable
	if f.damage == nil {
		f.damage = fmt.Errorf("overlay: font %q: %w: not every glyph can be read, such as glyph %d: %w", f.atlas.name, tex.ErrInvalid, g.index, cause)
	}
}

func (f *Font) kern(left, right sfnt.GlyphIndex) fixed.Int26_6 {
	if left == 0 {
		return 0
	}
	slot := &f.pairs[(int(left)*61+int(right))%len(f.pairs)]
	if slot.left != left || slot.right != right {
		kern, _ := f.face.Kern(&f.buffer, left, right, f.em, font.HintingNone) // a pair without an entry is an error, and 0
		*slot = cachedPair{left, right, kern}
	}
	return slot.kern
}
