package typeface

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"maps"
	"slices"
	"testing"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/plateau/plateau/internal/alloctest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func words(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(v))
	}
	return data
}

func longs(values ...int) (data []byte) {
	for _, v := range values {
		data = append(data, words(v>>16, v)...)
	}
	return data
}

// goTables is the tables of Go Regular, with some added or replaced.
func goTables(changes map[string][]byte) (tables []opentype.Table) {
	loader, all := must(opentype.NewLoader(bytes.NewReader(goregular.TTF))), map[string][]byte{}
	for _, tag := range loader.Tables() {
		all[tag.String()] = must(loader.RawTable(tag))
	}
	maps.Copy(all, changes)
	for tag, content := range all {
		tables = append(tables, opentype.Table{Tag: opentype.MustNewTag(tag), Content: content})
	}
	slices.SortFunc(tables, func(a, b opentype.Table) int { return cmp.Compare(a.Tag, b.Tag) })
	return tables
}

func woff(tables []opentype.Table) []byte {
	file, body := slices.Concat([]byte("wOFF"), longs(0x10000, 0), words(len(tables)), make([]byte, 30)), new(bytes.Buffer)
	for _, table := range tables {
		start, packer := body.Len(), zlib.NewWriter(body)
		must(packer.Write(table.Content))
		if packer.Close() != nil || body.Len()-start >= len(table.Content) {
			body.Truncate(start)
			body.Write(table.Content)
		}
		file = append(file, longs(int(table.Tag), 44+20*len(tables)+start, body.Len()-start, len(table.Content), 0)...)
	}
	return append(file, body.Bytes()...)
}

func collection(single []byte) []byte {
	file := slices.Concat([]byte("ttcf"), longs(0x10000, 1, 16), single)
	for i := range int(single[5]) {
		offset := file[16+12+16*i+8:]
		copy(offset, longs(int(binary.BigEndian.Uint32(offset))+16))
	}
	return file
}

func TestEachKindOfFileGivesTheSameGlyphsUnlessCutShort(t *testing.T) {
	want, plain := must(Parse(goregular.TTF)), opentype.WriteTTF(goTables(nil))
	for name, file := range map[string][]byte{
		"TrueType":              plain,
		"collection":            collection(plain),
		"WOFF":                  woff(goTables(nil)),
		"damaged unused tables": opentype.WriteTTF(goTables(map[string][]byte{"post": {1}, "COLR": make([]byte, 14), "GPOS": {0, 1, 0}})),
	} {
		got, err := Parse(file)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		for _, r := range "gÅ€" {
			if i := got.Index(r); i == 0 || i != want.Index(r) || got.Advance(i) != want.Advance(i) || !slices.Equal(got.Outline(i), want.Outline(i)) {
				t.Errorf("%s: %c differs", name, r)
			}
		}
		for _, size := range []int{0, 3, 20, 300, len(file) / 2, len(file) - 4} {
			if _, err := Parse(file[:size]); err == nil {
				t.Errorf("%s: %d of %d bytes are accepted", name, size, len(file))
			}
		}
	}
}

func TestALargeTypefaceReadsOutlinesAsTheyAreNeeded(t *testing.T) {
	want, changes := must(Parse(goregular.TTF)), map[string][]byte{}
	for _, table := range goTables(nil) {
		const more = MaxPreloadedGlyphs
		switch tag, content := table.Tag.String(), table.Content; tag {
		case "maxp":
			changes[tag] = slices.Concat(content[:4], words(want.Glyphs()+more), content[6:])
		case "hmtx":
			changes[tag] = append(content, make([]byte, 2*more)...)
		case "loca":
			changes[tag] = append(content, bytes.Repeat(content[len(content)-len(content)/(want.Glyphs()+1):], more)...)
		}
	}
	got := must(Parse(opentype.WriteTTF(goTables(changes))))
	if i := got.Index('g'); got.outlines != nil || !slices.Equal(got.Outline(i), want.Outline(i)) || got.Outline(got.Index(' ')) == nil {
		t.Errorf("%d outlines were read at the start, and g is %v", len(got.outlines), got.Outline(i))
	}
}

func TestADamagedGlyphCostsOnlyItself(t *testing.T) {
	want, file := must(Parse(goregular.TTF)), slices.Clone(goregular.TTF)
	glyf := must(must(opentype.NewLoader(bytes.NewReader(file))).RawTable(opentype.MustNewTag("glyf")))
	copy(file[bytes.Index(file, glyf):], words(0x7fff)) // contours of glyph 0
	got := must(Parse(file))
	if i := got.Index('g'); got.Outline(0) != nil || !slices.Equal(got.Outline(i), want.Outline(i)) {
		t.Errorf("glyph 0 is %v, and g is %v", got.Outline(0), got.Outline(i))
	}
}

// gpos is a table whose kern feature, for one script, has a lookup for each subtable.
func gpos(script string, lookupType int, subtables ...[]byte) []byte {
	n := len(subtables)
	features, offsets := slices.Concat(words(1), []byte("kern"), words(8, 0, n)), words(n)
	var lookups []byte
	for i, subtable := range subtables {
		features, offsets = append(features, words(i)...), append(offsets, words(2+2*n+len(lookups))...)
		lookups = slices.Concat(lookups, words(lookupType, 0, 1, 8), subtable)
	}
	return slices.Concat(words(1, 0, 10, 30, 30+len(features), 1), []byte(script), words(8, 4, 0, 0, 0xffff, 1, 0), features, offsets, lookups)
}

func TestPairsAreKernedHoweverTheyAreStored(t *testing.T) {
	plain := must(Parse(goregular.TTF))
	a, v := plain.Index('A'), plain.Index('V')
	// In both, A alone is covered, and the values are those of V.
	pairs := func(format1, format2 int, values ...int) []byte {
		return slices.Concat(words(1, 12, format1, format2, 1, 18, 1, 1, int(a), 1, int(v)), words(values...))
	}
	classes := func(format, spare int, values ...int) []byte {
		records := slices.Concat(make([]byte, 2*len(values)), words(values...), make([]byte, 2*len(values)*spare))
		end := 16 + len(records)
		return slices.Concat(words(2, end+6, format, 0, end+12, end+16, 1, 2+spare), records, words(0, 0, 0x8000, 1, 1, int(a), 2, 0, 1, int(v), 1, 1))
	}
	const placement, advance, variedAdvance, pair, extension = 0x01, 0x04, 0x44, 2, 9
	for name, c := range map[string]struct {
		table []byte
		after float64
	}{
		"pairs":                     {gpos("latn", pair, pairs(advance, 0, -256)), 0},
		"pairs with variations":     {gpos("DFLT", pair, pairs(variedAdvance, 0, -256, 8, 3, 7, 0x8000)), 0},
		"pairs with placements":     {gpos("latn", pair, pairs(placement|advance, 0, 0, -256)), 0},
		"a value for the second":    {gpos("latn", pair, pairs(0, placement, -256)), 0.125},
		"classes with variations":   {gpos("latn", pair, classes(variedAdvance, 0, -256, 24)), 0},
		"a class that has no glyph": {gpos("latn", pair, classes(advance, 1, -256)), 0},
		"an extension":              {gpos("latn", extension, append(words(1, pair, 0, 8), pairs(advance, 0, -256)...)), 0},
		"two lookups":               {gpos("latn", pair, pairs(advance, 0, -56), classes(advance, 0, -200)), 0},
		"another script":            {gpos("cyrl", pair, pairs(advance, 0, -256)), 0},
	} {
		f := must(Parse(opentype.WriteTTF(goTables(map[string][]byte{"GPOS": c.table}))))
		if before, after := f.Kern(a, v); before != -0.125 || after != c.after {
			t.Errorf("%s: AV is moved by %v and %v", name, before, after)
		}
		if before, after := f.Kern(a, a); before != 0 || after != 0 {
			t.Errorf("%s: AA is moved by %v and %v", name, before, after)
		}
		alloctest.None(t, 1, 3, func() {
			for i := range Index(2500) {
				f.Kern(i/50, i%50+20)
			}
		})
	}
}
