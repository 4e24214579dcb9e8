// Package typeface reads the outlines, advances and kerning of a font file, as it is at its default
// variation. Lengths are in ems. It needs no device, and a damaged file never makes it panic.
package typeface

import (
	"errors"
	"fmt"
	"image"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// An Index names a glyph. Glyph 0 is the sign for a missing rune.
type Index = tables.GlyphID

// A Face is one font of a file. One goroutine at a time may use it.
type Face struct {
	Ascent, LineHeight, XHeight float64
	// Bounds surrounds all the glyphs, if the file is truthful, in the units of an [Outline].
	Bounds image.Rectangle

	unitsPerEm float64
	cmap       font.Cmap
	advances   []uint16 // by glyph
	kerning    kerning

	// The library allocates for each outline, so those of a typeface with few glyphs are read at the
	// start. A larger one keeps its source instead.
	outlines []Outline
	source   *font.Face
	damaged  []Index // glyphs that the source takes for empty
	scratch  Outline
}

// MaxPreloadedGlyphs is the most glyphs of a face that gives any outline without allocating. A CJK
// typeface has eight times as many, and reading them all would take about a second.
const MaxPreloadedGlyphs = 8192

// Parse reads a TrueType, OpenType or WOFF file, or the first font of a collection. It does not keep the file.
func Parse(file []byte) (_ *Face, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its tables are damaged: %v", cause)
		}
	}()
	loader, err := openFile(file)
	if err != nil {
		return nil, err
	}
	used, err := usedTables(loader)
	if err != nil {
		return nil, err
	}
	source, damaged, err := used.parse()
	if err != nil {
		return nil, err
	}
	f := &Face{unitsPerEm: float64(source.Upem()), cmap: source.Cmap, source: source, damaged: damaged}
	if err := f.readMetrics(used); err != nil {
		return nil, err
	}
	f.kerning.open(loader, source.Kern)
	if f.Glyphs() <= MaxPreloadedGlyphs {
		f.preload()
	}
	return f, nil
}

func (f *Face) readMetrics(used tableSet) error {
	head, _, headErr := tables.ParseHead(used["head"])
	maxp, _, maxpErr := tables.ParseMaxp(used["maxp"])
	hhea, _, hheaErr := tables.ParseHhea(used["hhea"])
	if headErr != nil || maxpErr != nil || hheaErr != nil || maxp.NumGlyphs == 0 {
		return errors.New("its head, maxp or hhea table is missing or damaged")
	}
	f.Ascent = float64(hhea.Ascender) / f.unitsPerEm
	f.LineHeight = f.Ascent + (float64(hhea.LineGap)-float64(hhea.Descender))/f.unitsPerEm
	f.XHeight = float64(f.source.LineMetric(font.XHeight)) / f.unitsPerEm
	edge := func(units int16) int { return int(f.outlineUnits(float32(units))) }
	f.Bounds = image.Rect(edge(head.XMin), -edge(head.YMax), edge(head.XMax), -edge(head.YMin))
	f.advances = make([]uint16, maxp.NumGlyphs)
	for i := range f.advances {
		f.advances[i] = uint16(int32(f.source.HorizontalAdvance(font.GID(i))))
	}
	return nil
}

// Glyphs is the number of glyphs. Every Index given to a method must be below it.
func (f *Face) Glyphs() int { return len(f.advances) }

// Index is the glyph of a rune, or 0 if there is none.
func (f *Face) Index(r rune) (index Index) {
	defer ignoreDamage()
	if id, ok := f.cmap.Lookup(r); ok && int(id) < f.Glyphs() {
		index = Index(id)
	}
	return index
}

// Advance is how far a glyph moves the pen.
func (f *Face) Advance(index Index) float64 { return float64(f.advances[index]) / f.unitsPerEm }
