package overlay

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"unicode"
	"unicode/utf8"

	"github.com/plateau/plateau/internal/typeface"
)

const spacesPerTab = 4

var errNoFont = errors.New("overlay: the font did not come from NewFont")

func (f *Font) made() bool { return f != nil && f.face != nil }

// Text draws text with the top left corner of its first line at a point, and returns its size as
// [Font.Measure] does. A nil or released font draws nothing, and sets [Canvas.Err].
//
// All the text is measured, but glyphs outside the clip take no vertices and no room in the atlas.
func (c *Canvas) Text(f *Font, at image.Point, ink color.NRGBA, text string) image.Point {
	return draw(c, f, at, ink, text)
}

// TextBytes is Text for UTF-8 in a slice, such as a number that strconv appended to a reused buffer.
func (c *Canvas) TextBytes(f *Font, at image.Point, ink color.NRGBA, text []byte) image.Point {
	return draw(c, f, at, ink, text)
}

// Measure is the size of text: how far its longest line advances, by LineHeight for each line. Empty
// text is one line high.
func (f *Font) Measure(text string) image.Point { return measure(f, text) }

// MeasureBytes is Measure for UTF-8 in a slice.
func (f *Font) MeasureBytes(text []byte) image.Point { return measure(f, text) }

// Preload puts the glyphs of text in the atlas now, so that their first use costs a frame nothing.
func (f *Font) Preload(text string) error {
	if !f.made() {
		return errNoFont
	}
	if err := f.atlas.err(); err != nil {
		return err
	}
	p := pen{font: f}
	for _, r := range text {
		if g, _ := p.put(r); g != nil {
			if err := f.rasterize(g); err != nil {
				return err
			}
		}
	}
	return nil
}

func measure[T string | []byte](f *Font, text T) image.Point {
	if !f.made() {
		return image.Point{}
	}
	p := pen{font: f}
	for len(text) > 0 {
		r, size := firstRune(text)
		p.put(r)
		text = text[size:]
	}
	return p.size()
}

func draw[T string | []byte](c *Canvas, f *Font, at image.Point, ink color.NRGBA, text T) image.Point {
	if !f.made() {
		c.err = cmp.Or(c.err, errNoFont)
		return image.Point{}
	}
	a := &f.atlas
	size := a.texture.Size()
	if size.X == 0 {
		c.err = cmp.Or(c.err, a.err())
		return measure(f, text)
	}
	c.solid = a.texture
	p, weight, visible, pins := pen{font: f}, weightFor(ink), c.visible(), c.pinsOf(a)
	for len(text) > 0 {
		r, length := firstRune(text)
		text = text[length:]
		g, x := p.put(r)
		if g == nil {
			continue
		}
		step := (int(x)*f.phases + 32) >> 6
		phase := (step%f.phases + f.phases) % f.phases
		box := g.box()
		area := box.Add(at).Add(image.Pt((step-phase)/f.phases, f.ascent+p.line*f.lineHeight))
		if !area.Overlaps(visible) {
			continue
		}
		if err := f.rasterize(g); err != nil {
			c.err = cmp.Or(c.err, err)
			continue
		}
		s := &a.shelves[g.shelf]
		a.touch(s)
		pins.pin(g.shelf)
		part := image.Rectangle{Max: box.Size()}.Add(image.Pt(int(g.x)+(weights*phase+weight)*box.Dx(), s.top))
		c.box(a.texture, area, fractions(part, size), ink)
	}
	return p.size()
}

func firstRune[T string | []byte](text T) (r rune, size int) {
	if text[0] < utf8.RuneSelf {
		return rune(text[0]), 1
	}
	var start [utf8.UTFMax]byte
	return utf8.DecodeRune(start[:copy(start[:], text)])
}

// A pen sets runes from left to right.
type pen struct {
	font      *Font
	x, widest int64 // in 64ths of a pixel
	line      int
	previous  typeface.Index // 0 where there is nothing to kern against
}

// put moves past a rune. It returns its glyph and where that starts, or nil where it has no ink.
func (p *pen) put(r rune) (*glyph, int64) {
	f := p.font
	switch {
	case r == '\n':
		p.widest, p.x, p.previous = max(p.widest, p.x), 0, 0
		p.line++
		return nil, 0
	case r == '\t':
		tab := max(spacesPerTab*int64(f.glyph(' ').advance), 1)
		p.x, p.previous = (p.x/tab+1)*tab, 0
		return nil, 0
	case unicode.IsControl(r):
		return nil, 0
	}
	g := f.glyph(r)
	// Byte-order marks, joiners and the like are meant to be unseen, whether or not the font has them.
	if g.index == 0 && unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
		return nil, 0
	}
	var before, after float64
	if p.previous != 0 {
		before, after = f.face.Kern(p.previous, g.index)
	}
	x := p.x + int64(f.scaled(before))
	if p.x, p.previous = x+int64(g.advance+f.scaled(after)), g.index; g.width == 0 || g.height == 0 {
		return nil, 0
	}
	return g, x
}

func (p *pen) size() image.Point {
	return image.Pt(int((max(p.widest, p.x)+63)>>6), (p.line+1)*p.font.lineHeight)
}
