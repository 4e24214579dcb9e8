package typeface

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

var errNoOutlines = errors.New("it has no outlines that can be read")

// ignoreDamage is deferred around a call of the library, which checks only some of a table's offsets
// and panics at the rest. The function that defers it then gives the results that it has so far.
func ignoreDamage() { _ = recover() }

// parse has the library read the tables. The library drops all TrueType
// outlines if one is damaged, so it is then asked again without the damaged
// ones, which are listed in order.
func (t tableSet) parse() (face *font.Face, damaged []Index, err error) {
	if face, err = t.parseWhole(); errors.Is(err, errNoOutlines) && t["glyf"] != nil {
		if damaged = t.emptyDamagedGlyphs(); damaged != nil {
			face, err = t.parseWhole()
		}
	}
	return face, damaged, err
}

func (t tableSet) parseWhole() (_ *font.Face, err error) {
	err = errNoOutlines
	defer ignoreDamage()
	var list []opentype.Table
	for _, tag := range usedTags {
		if t[tag] != nil {
			list = append(list, opentype.Table{Tag: opentype.MustNewTag(tag), Content: t[tag]})
		}
	}
	face, cause := font.ParseTTF(bytes.NewReader(opentype.WriteTTF(list)))
	if cause != nil {
		return nil, cause
	}
	if _, ok := face.GlyphDataOutline(0); !ok {
		return nil, errNoOutlines
	}
	return face, nil
}

func (t tableSet) emptyDamagedGlyphs() (damaged []Index) {
	const longOffsetsAt = 50 // in the head table
	head, _, headErr := tables.ParseHead(t["head"])
	maxp, _, maxpErr := tables.ParseMaxp(t["maxp"])
	starts, err := tables.ParseLoca(t["loca"], int(maxp.NumGlyphs), head.IndexToLocFormat == 1)
	if errors.Join(headErr, maxpErr, err) != nil {
		return nil
	}
	glyf, kept, loca := slices.Clip(t["glyf"]), []byte{}, make([]byte, 4)
	for i := range maxp.NumGlyphs {
		// Glyphs do not overlap, so together they are no larger than their table.
		if start, end := starts[i], starts[i+1]; readable(glyf, start, end) && len(kept)+int(end-start) <= len(glyf) {
			kept = append(kept, glyf[start:end]...)
		} else if start != end {
			damaged = append(damaged, i)
		}
		loca = binary.BigEndian.AppendUint32(loca, uint32(len(kept)))
	}
	t["glyf"], t["loca"] = kept, loca
	binary.BigEndian.PutUint16(t["head"][longOffsetsAt:], 1)
	return damaged
}

func readable(glyf []byte, start, end uint32) bool {
	defer ignoreDamage()
	_, _, err := tables.ParseGlyph(glyf[start:end])
	return err == nil
}
