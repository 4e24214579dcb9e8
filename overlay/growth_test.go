package overlay_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/sfnt"

	"github.com/plateau/plateau/internal/alloctest"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
)

// goRunes lists every rune that the Go fonts have a glyph for.
func goRunes() (runes []rune) {
	face := rt.Must(sfnt.Parse(gobolditalic.TTF))
	var buffer sfnt.Buffer
	for r := rune('!'); r <= 0xffff; r++ {
		if rt.Must(face.GlyphIndex(&buffer, r)) != 0 {
			runes = append(runes, r)
		}
	}
	return runes
}

func TestNewGlyphsAllocateNothing(t *testing.T) {
	r, all := rt.OpenPlain(t, render3d.Config{StagingBytes: 1 << 20}), goRunes() // This ring starts fully grown.
	for _, test := range []struct {
		config overlay.FontConfig
		runes  []rune
	}{
		{overlay.FontConfig{SizePixels: 12, Data: kerned()}, all},
		{overlay.FontConfig{SizePixels: 30, Data: gobolditalic.TTF, AtlasSide: 128}, all},
		{overlay.FontConfig{SizePixels: 512, AtlasSide: 2048}, []rune("i@Ǽ█\uf800")},
	} {
		t.Run(fmt.Sprint(test.config.SizePixels, " pixels"), func(t *testing.T) {
			font := rt.Must(overlay.NewFont(r.Root(), test.config))
			var c overlay.Canvas
			text, next := make([]byte, 0, 8), []rune{'.'}
			next = append(next, test.runes...)
			alloctest.None(t, 1, len(test.runes), func() {
				c.Reset()
				c.TextBytes(font, image.Point{}, white, utf8.AppendRune(append(text, '.'), next[0]))
				if next = next[1:]; c.Err() != nil {
					t.Fatal(c.Err())
				}
			})
		})
	}
}

func TestAChatLogThatFillsIsNoLeak(t *testing.T) {
	r, runes, random := rt.OpenPlain(t, render3d.Config{}), goRunes(), rand.New(rand.NewPCG(3, 4))
	font := rt.Must(overlay.NewFont(r.Root(), overlay.FontConfig{SizePixels: 10}))
	var c overlay.Canvas
	frame, log, length := rt.Flat(), strings.Repeat("hello,world", 90), 0
	frame.Overlay = []*overlay.List{&c.List}
	leaktest.Check(t, r, 10, func() {
		length = min(length+random.IntN(12), len(log))
		c.Reset()
		c.Text(font, image.Point{}, white, log[:length])
		c.Text(font, image.Point{}, white, string(runes[random.IntN(len(runes))]))
		rt.Check(t, c.Err())
		rt.Check(t, r.Render(&frame))
	})
}

func TestACanvasGrowsInFewSteps(t *testing.T) {
	var c overlay.Canvas
	sizes := map[[3]int]bool{}
	for i := range 8192 {
		c.SetClip(whole.Add(image.Pt(i/8%2, 0)))
		c.Rect(whole, red)
		sizes[[3]int{cap(c.Vertices), cap(c.Indices), cap(c.Commands)}] = true
	}
	if len(sizes) > 3 {
		t.Errorf("its lists had the sizes %v", sizes)
	}
}
