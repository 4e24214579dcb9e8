package overlay

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/plateau/plateau/internal/typeface"
)

// The rasterizer has one buffer for images up to this side, and another for larger ones.
const fixedPointSide = 512

// reserveScratch gives the buffers that rasterizing uses the size that the largest glyph needs. If
// they grew as rarer glyphs turned up, a game's leak check would report them.
func (f *Font) reserveScratch() {
	largest, count := f.inkBox(f.face.Bounds).Size(), f.face.Glyphs()
	// The outlines correct a typeface that understates its bounds. In a large
	// typeface, only a sample of them is read.
	for index := 0; index < count; index += (count + typeface.MaxPreloadedGlyphs - 1) / typeface.MaxPreloadedGlyphs {
		size := f.inkBox(f.face.Outline(typeface.Index(index)).Bounds()).Size()
		largest = image.Pt(max(largest.X, size.X), max(largest.Y, size.Y))
	}
	f.sizeScratch(largest.X, largest.Y)
	f.rasterizer.Reset(min(largest.X, fixedPointSide), min(largest.Y, fixedPointSide))
	f.rasterizer.Reset(largest.X, largest.Y)
}

// sizeScratch fits the coverage and the texels to a glyph.
func (f *Font) sizeScratch(w, h int) {
	f.coverage = image.Alpha{Pix: slices.Grow(f.coverage.Pix[:0], w*h)[:w*h], Stride: w, Rect: image.Rect(0, 0, w, h)}
	texelBytes := 4 * weights * f.phases * w * h
	f.texels = slices.Grow(f.texels[:0], texelBytes)[:texelBytes]
}

// rasterize puts a glyph in the atlas, unless it is there.
func (f *Font) rasterize(g *glyph) error {
	if g.state == inAtlas {
		return nil
	}
	if g.state == unreadable {
		return f.damage
	}
	w, h, copies := int(g.width), int(g.height), weights*f.phases
	s := f.atlas.room(copies*w, f.glyphs)
	if s == nil {
		return f.atlas.full
	}
	outline := f.face.Outline(g.index)
	f.sizeScratch(w, h)
	for phase := range f.phases {
		f.fill(outline, g.box(), float32(phase)/float32(f.phases))
		for i, covered := range f.coverage.Pix {
			for weight := range weights {
				at := (i/w*copies+weights*phase+weight)*w + i%w
				copy(f.texels[4*at:], []byte{255, 255, 255, alphas[weight][covered]})
			}
		}
	}
	return f.atlas.add(s, g, image.Pt(copies*w, h), f.texels)
}

// fill finds how much of each pixel of box an outline covers, when it is moved right by shift.
func (f *Font) fill(outline typeface.Outline, box image.Rectangle, shift float32) {
	r := &f.rasterizer
	r.Reset(box.Dx(), box.Dy())
	outline.Trace(r, f.outlineScale(), [2]float32{shift - float32(box.Min.X), -float32(box.Min.Y)})
	clear(f.coverage.Pix)
	r.Draw(&f.coverage, r.Bounds(), image.Opaque, image.Point{})
}

// Blended in linear light, plain coverage makes dark text thin and light text
// fat. So each glyph is kept in two weights, and the text's colour chooses
// between them.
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
