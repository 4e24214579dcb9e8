package overlay_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// kerned is the Go font with a kern table that draws V a quarter of an em nearer to A.
func kerned() []byte {
	face, data := rt.Must(sfnt.Parse(goregular.TTF)), slices.Clone(goregular.TTF)
	a, v := rt.Must(face.GlyphIndex(nil, 'A')), rt.Must(face.GlyphIndex(nil, 'V'))
	table := rt.Must(binary.Append(nil, binary.BigEndian, []int16{0, 1, 0, 20, 1, 1, 6, 0, 0, int16(a), int16(v), -int16(face.UnitsPerEm()) / 4}))
	data = append(data, make([]byte, -len(data)&3)...)
	// The directory is sorted, and loses an entry that is not needed.
	const first, entryBytes = 12, 16
	entries := slices.Collect(slices.Chunk(slices.Clone(data[first:first+entryBytes*int(data[5])]), entryBytes))
	spare := slices.IndexFunc(entries, func(entry []byte) bool { return string(entry[:4]) == "prep" })
	entries[spare] = rt.Must(binary.Append([]byte("kern"), binary.BigEndian, []uint32{0, uint32(len(data)), uint32(len(table))}))
	slices.SortFunc(entries, bytes.Compare)
	copy(data[first:], slices.Concat(entries...))
	return append(data, table...)
}

func TestFont(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	deviceBytes := r.Root().DeviceBytes

	t.Run("its data is copied and used", func(t *testing.T) {
		data := slices.Clone(gomono.TTF)
		mono := rt.Must(overlay.NewFont(r.Root(), overlay.FontConfig{Data: data}))
		clear(data)
		if i, m := mono.Measure("iiii"), mono.Measure("mmmm"); i != m || i.X == 0 || light(written(t, r, mono, "m")) == 0 {
			t.Errorf("iiii measures %v and mmmm %v", i, m)
		}
	})

	t.Run("pairs are kerned", func(t *testing.T) {
		plain, tight := rt.Must(overlay.NewFont(r.Root(), overlay.FontConfig{})), rt.Must(overlay.NewFont(r.Root(), overlay.FontConfig{Data: kerned()}))
		for text, want := range map[string]int{"AV": 4, "AVAV": 8, "VA": 0, "A\nV": 0} {
			if got := plain.Measure(text).X - tight.Measure(text).X; got != want {
				t.Errorf("%q is %d pixels narrower, want %d", text, got, want)
			}
		}
		if written(t, r, tight, "AV").Differing(written(t, r, plain, "AV")) == 0 {
			t.Error("kerning is measured and not drawn")
		}
	})

	t.Run("a bad one is refused, and leaves nothing", func(t *testing.T) {
		before := deviceBytes()
		for _, data := range [][]byte{{}, []byte("<!DOCTYPE html><title>Not found</title>"), goregular.TTF[:100], goregular.TTF[:len(goregular.TTF)/2]} {
			_, err := overlay.NewFont(r.Root(), overlay.FontConfig{Name: "title.ttf", Data: data})
			if !errors.Is(err, tex.ErrInvalid) || !strings.Contains(err.Error(), `font "title.ttf"`) {
				t.Errorf("%d bytes: %v", len(data), err)
			}
		}
		if _, err := overlay.NewFont(r.Root(), overlay.FontConfig{Data: []byte("wOF2\x00\x01\x00\x00")}); !errors.Is(err, tex.ErrUnsupported) {
			t.Errorf("WOFF2: %v", err)
		}
		for _, config := range []overlay.FontConfig{{SizePixels: -1}, {SizePixels: float32(math.NaN())}, {SizePixels: 513}, {AtlasSide: 20}, {AtlasSide: 1 << 20}} {
			if f, err := overlay.NewFont(r.Root(), config); err == nil || f.Valid() {
				t.Errorf("%+v is accepted", config)
			}
		}
		if deviceBytes() != before {
			t.Errorf("%d bytes are left", deviceBytes()-before)
		}
	})

	t.Run("damage gives an error or odd glyphs, and no panic", func(t *testing.T) {
		random, drawn := rand.New(rand.NewPCG(1, 2)), 0
		var c overlay.Canvas
		for round := range rt.Count(5000) {
			data := slices.Clone(goregular.TTF)
			for range 100 {
				data[random.IntN(len(data)>>(round%4))] = byte(random.Uint32())
			}
			if f, err := overlay.NewFont(r.Root(), overlay.FontConfig{Data: data, AtlasSide: 256}); err == nil {
				c.Text(f, image.Point{}, white, "The quick brown fox\tjumps 0123456789 ÅéЖ")
				c.Reset()
				f.Release()
				drawn++
			}
		}
		if drawn == 0 {
			t.Error("every font was refused, so no glyph was tried")
		}
	})

	t.Run("a small atlas serves any number of runes, and spares those on a canvas", func(t *testing.T) {
		roomy, cramped := rt.Must(overlay.NewFont(r.Root(), overlay.FontConfig{})), rt.Must(overlay.NewFont(r.Root(), overlay.FontConfig{AtlasSide: 160}))
		before := deviceBytes()
		var kept, c overlay.Canvas
		kept.Text(cramped, image.Pt(2, 2), white, "it")
		for letter := 'А'; letter < 'я'; letter += 2 {
			c.Reset()
			c.Text(cramped, image.Pt(2, 2), white, string([]rune{letter, letter + 1}))
			rt.Check(t, c.Err())
		}
		c.Reset()
		if show(t, r, isBlack, &kept.List).Differing(written(t, r, roomy, "it"))+written(t, r, cramped, "АБ").Differing(written(t, r, roomy, "АБ")) > 0 {
			t.Error("a glyph that was kept, or evicted and brought back, has changed")
		}
		if c.Text(cramped, image.Point{}, white, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"); !errors.Is(c.Err(), overlay.ErrAtlasFull) {
			t.Errorf("too many at once: %v", c.Err())
		}
		if c.Reset(); c.Err() != nil || deviceBytes() != before {
			t.Errorf("%v, and %d more bytes", c.Err(), deviceBytes()-before)
		}
	})

	t.Run("its scope releases it", func(t *testing.T) {
		before, scope := deviceBytes(), r.NewScope("menu")
		f := rt.Must(overlay.NewFont(scope, overlay.FontConfig{}))
		if !f.Valid() || scope.DeviceBytes() == 0 {
			t.Error("the scope does not hold the atlas")
		}
		scope.Release()
		var c overlay.Canvas
		c.Text(f, image.Point{}, white, "gone")
		if f.Release(); f.Valid() || deviceBytes() != before || !errors.Is(c.Err(), vkmem.ErrStale) || !errors.Is(f.Preload("a"), vkmem.ErrStale) {
			t.Errorf("%v, and %d bytes are left", c.Err(), deviceBytes()-before)
		}
		wantCount(t, show(t, r, isBlack, &c.List), isBlack, rt.Side*rt.Side)
	})
}
