package overlay

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/plateau/plateau/tex"
)

type glyph struct {
	index   sfnt.GlyphIndex
	advance fixed.Int26_6
	box     image.Rectangle // of its ink in any phase, from the pen on the baseline
	err     error           // why it cannot be drawn

	shelf *shelf // nil while it is not in the atlas
	x     int    // where its copies start, side by side: each phase in each weight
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
		if f.glyphs[index] == nil {
			f.glyphs[index] = f.newGlyph(index)
		}
		*slot = cachedRune{r, f.glyphs[index]}
	}
	return slot.glyph
}

func (f *Font) newGlyph(index sfnt.GlyphIndex) *glyph {
	bounds, advance, err := f.face.GlyphBounds(&f.buffer, index, f.em, font.HintingNone)
	g := &glyph{index: index, advance: advance}
	if err != nil {
		g.box, g.err = image.Rect(0, -1, 1, 0), f.broken(index, err)
	} else if !bounds.Empty() {
		stretched := func(y fixed.Int26_6) float64 { return float64(y) / 64 * float64(f.stretch) }
		lastPhase := fixed.I(f.phases-1) / fixed.Int26_6(f.phases)
		g.box = image.Rect(
			bounds.Min.X.Floor(), int(math.Floor(stretched(bounds.Min.Y))),
			(bounds.Max.X + lastPhase).Ceil(), int(math.Ceil(stretched(bounds.Max.Y))))
		g.box.Max.X = min(g.box.Max.X, g.box.Min.X+f.atlas.widest()/(weights*f.phases))
		g.box.Max.Y = min(g.box.Max.Y, g.box.Min.Y+f.atlas.tallest)
	}
	return g
}

func (f *Font) broken(index sfnt.GlyphIndex, cause error) error {
	return fmt.Errorf("overlay: font %q: %w: glyph %d: %w", f.atlas.name, tex.ErrInvalid, index, cause)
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

// rasterize puts a glyph in the atlas, unless it is there.
func (f *Font) rasterize(g *glyph) error {
	if g.shelf != nil || g.err != nil {
		return g.err
	}
	w, h, copies := g.box.Dx(), g.box.Dy(), weights*f.phases
	s := f.atlas.room(copies * w)
	if s == nil {
		return f.atlas.full
	}
	outline, err := f.face.LoadGlyph(&f.buffer, g.index, f.em, nil)
	if err != nil {
		g.err = f.broken(g.index, err)
		return g.err
	}
	f.coverage = slices.Grow(f.coverage[:0], w*h)[:w*h]
	f.texels = slices.Grow(f.texels[:0], 4*copies*w*h)[:4*copies*w*h]
	for phase := range f.phases {
		f.fill(outline, g.box, float32(phase)/float32(f.phases))
		for i, covered := range f.coverage {
			for weight := range weights {
				at := (i/w*copies+weights*phase+weight)*w + i%w
				copy(f.texels[4*at:], []byte{255, 255, 255, alphas[weight][covered]})
			}
		}
	}
	return f.atlas.add(s, g, image.Pt(copies*w, h), f.texels)
}

// fill finds how much of each pixel of box an outline covers, when it is moved right by shift.
func (f *Font) fill(outline sfnt.Segments, box image.Rectangle, shift float32) {
	r := &f.rasterizer
	r.Reset(box.Dx(), box.Dy())
	for _, segment := range outline {
		var x, y [3]float32
		for i, p := range segment.Args {
			x[i], y[i] = float32(p.X)/64+shift-float32(box.Min.X), float32(p.Y)/64*f.stretch-float32(box.Min.Y)
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			r.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			r.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			r.QuadTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			r.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	clear(f.coverage)
	r.Draw(&image.Alpha{Pix: f.coverage, Stride: box.Dx(), Rect: r.Bounds()}, r.Bounds(), image.Opaque, image.Point{})
}

// Blended in linear light, plain coverage makes dark text thin and light text fat. So each glyph is
// kept in two weights, and the ink chooses.
const (
	forLightInk = iota
	forDarkInk
	weights
)

// alphas gives each weight's alpha for each coverage.
var alphas = func() (table [weights][256]byte) {
	for i := range 256 {
		covered := float64(i) / 255
		table[forLightInk][i] = byte(255*math.Pow(covered, 1.4) + 0.5)
		table[forDarkInk][i] = byte(255*covered*(2-covered) + 0.5)
	}
	return table
}()

func weightFor(ink color.NRGBA) int {
	if luma, _, _ := color.RGBToYCbCr(ink.R, ink.G, ink.B); luma < 70 {
		return forDarkInk
	}
	return forLightInk
}
