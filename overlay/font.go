package overlay

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"log/slog"
	"math"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/typeface"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

const (
	maxSizePixels = 512
	// Up to this size, text looks unevenly spaced unless glyphs are placed finer than a pixel, and
	// blurred unless the tops of its small letters meet the pixel grid.
	smallSizePixels = 24
	smallPhases     = 3
)

// FontConfig describes a typeface at one size. A zero field takes the default given beside it.
type FontConfig struct {
	Name       string  // in errors and reports; "font"
	SizePixels float32 // of the em, from 1 to 512; 16
	Data       []byte  // a TrueType, OpenType or WOFF file, or a collection, whose first font is used; Go Regular
	// AtlasSide is the side in texels of the one texture that holds the glyphs in use. By default
	// there is room for about 250 Latin ones, or fewer above 170 pixels, so give a page of Chinese more.
	AtlasSide int
}

// A Font draws a typeface at one size, from left to right, with kerning but no other shaping. A rune
// that the typeface lacks is drawn as its sign for that, usually a box. A variable typeface is
// drawn at its default, and a coloured one by its plain outlines.
//
// Glyphs enter the atlas when they are first drawn. When it is full, they replace those that have
// gone unused for longest and are on no canvas.
//
// A font takes its Go memory when it is made, so new glyphs make no garbage.
// That memory is each glyph's outline and 24 bytes more, and room to rasterize
// the largest glyph. A typeface with over 8,192 glyphs reads each outline when
// the glyph is measured or enters the atlas, which does make garbage.
type Font struct {
	face *typeface.Face
	em   float64 // in pixels

	ascent, lineHeight int
	stretch            float32 // of heights
	phases             int     // places within a pixel at which each glyph is rasterized

	glyphs []glyph // by index
	damage error   // of the first glyph that could not be read
	runes  [256]cachedRune

	atlas      atlas
	rasterizer vector.Rasterizer
	coverage   image.Alpha
	texels     []byte
}

// NewFont makes a font whose atlas scope owns. It does not keep the data. A broken file, or one with
// only bitmaps, gives an error that matches tex.ErrInvalid, and a WOFF2 file one that matches tex.ErrUnsupported.
func NewFont(scope vkmem.Scope, config FontConfig) (*Font, error) {
	config.Name, config.SizePixels = cmp.Or(config.Name, "font"), cmp.Or(config.SizePixels, 16)
	f := &Font{stretch: 1, phases: 1}
	if err := f.open(scope, config); err != nil {
		return nil, fmt.Errorf("overlay: font %q: %w", config.Name, err)
	}
	return f, nil
}

func (f *Font) open(scope vkmem.Scope, config FontConfig) error {
	size := config.SizePixels
	if !(size >= 1 && size <= maxSizePixels) {
		return fmt.Errorf("its size is %g pixels, and must be from 1 to %d", size, maxSizePixels)
	}
	f.em = math.Round(float64(size)*64) / 64
	data := goregular.TTF
	if config.Data != nil {
		data = config.Data
	}
	tallest, err := f.parse(data)
	if errors.Is(err, typeface.ErrWOFF2) {
		return fmt.Errorf("%w: %w", tex.ErrUnsupported, err)
	}
	if err != nil {
		return fmt.Errorf("%w: it is not a whole TrueType or OpenType font: %w", tex.ErrInvalid, err)
	}
	emsAcross := float32(24)
	if size <= smallSizePixels {
		f.phases, emsAcross = smallPhases, 40
	}
	side := cmp.Or(config.AtlasSide, min(max(int(emsAcross*size), 256), 4096))
	// The widest letters are about as wide as the tallest are high.
	if side < weights*f.phases*tallest {
		f.phases = 1
	}
	if least := weights * tallest; side < least {
		return fmt.Errorf("an atlas of %d texels is too small for this size, which needs %d", side, least)
	}
	if err := f.atlas.open(scope, config.Name, side, tallest); err != nil {
		return err
	}
	f.glyphs = make([]glyph, f.face.Glyphs())
	f.reserveScratch()
	return nil
}

// parse reads the typeface's measures, and returns how many rows of pixels a glyph can take.
func (f *Font) parse(data []byte) (tallest int, err error) {
	if f.face, err = typeface.Parse(data); err != nil {
		return 0, err
	}
	f.ascent, f.lineHeight = f.scaled(f.face.Ascent).Round(), max(f.scaled(f.face.LineHeight).Ceil(), 1)
	if x := math.Abs(float64(f.scaled(f.face.XHeight))) / 64; x >= 4 && f.em <= smallSizePixels {
		f.stretch = float32(math.Round(x+0.1) / x)
	}
	// A few giant signs must not make every shelf of the atlas tall: those are cropped.
	height := f.scaled(min(max(float64(f.face.Bounds.Dy())/typeface.OutlineUnitsPerEm, 1), 2))
	return int(float32(height.Ceil())*f.stretch) + 2, nil
}

// scaled turns ems into pixels.
func (f *Font) scaled(ems float64) fixed.Int26_6 { return fixed.Int26_6(math.Round(ems * f.em * 64)) }

// LineHeight is the distance from one line to the next, in pixels.
func (f *Font) LineHeight() int { return f.lineHeight }

// Ascent is the distance from the top of a line to its baseline, in pixels.
func (f *Font) Ascent() int { return f.ascent }

// Valid reports whether the font has been made, and neither it nor its scope released.
func (f *Font) Valid() bool { return f != nil && f.atlas.texture.Valid() }

// String gives the kind and name, as in `font "title"`. It is safe on any font and goroutine.
func (f *Font) String() string {
	if f == nil {
		return "nil font"
	}
	return seal.Open(f.atlas.texture).Describe("font")
}

// LogValue makes package slog log the text of String.
func (f *Font) LogValue() slog.Value { return slog.StringValue(f.String()) }

// Release frees the atlas. Reset any canvas that has the font's text on it before that is rendered
// again. Releasing a nil or released Font does nothing.
func (f *Font) Release() {
	if f != nil {
		f.atlas.texture.Release()
	}
}
