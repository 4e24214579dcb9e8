package overlay_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
)

// written is white text on black.
func written(t *testing.T, r *render3d.Renderer, f *overlay.Font, text string) rt.Picture {
	t.Helper()
	var c overlay.Canvas
	defer c.Reset()
	c.Text(f, image.Pt(2, 2), white, text)
	rt.Check(t, c.Err())
	return show(t, r, isBlack, &c.List)
}

func TestText(t *testing.T) {
	r := rt.Open(t, render3d.Config{Width: 128})
	small := rt.Must(overlay.NewFont(r.Root(), overlay.FontConfig{SizePixels: 12}))

	t.Run("glyphs are where another rasterizer puts them", func(t *testing.T) {
		large := rt.Must(overlay.NewFont(r.Root(), overlay.FontConfig{SizePixels: 28}))
		p, reference := written(t, r, large, "Rg8 Жé\nωQ"), image.NewGray(image.Rect(0, 0, 128, 64))
		face := rt.Must(opentype.NewFace(rt.Must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: 28, DPI: 72}))
		for i, line := range []string{"Rg8 Жé", "ωQ"} {
			d := font.Drawer{Dst: reference, Src: image.White, Face: face, Dot: fixed.P(2, 2+large.Ascent()+i*large.LineHeight())}
			d.DrawString(line)
			if got, want := large.Measure(line).X, d.Dot.X.Ceil()-2; got != want {
				t.Errorf("%s measures %d, want %d", line, got, want)
			}
		}
		// Large glyphs are moved to the nearest pixel, so only what is wholly in or out must agree.
		inked := 0
		for i, covered := range reference.Pix {
			if got := p.Pix[4*i]; covered == 255 && got < 128 || covered == 0 && got > 200 {
				t.Fatalf("pixel (%d, %d) is %d, and the reference has %d", i%128, i/128, got, covered)
			}
			inked += int(covered) / 255
		}
		if inked < 300 {
			t.Errorf("only %d pixels were compared", inked)
		}
	})

	t.Run("small text weighs about the same light or dark", func(t *testing.T) {
		const text = "minimum illegal 0123"
		var c overlay.Canvas
		c.Text(small, image.Pt(2, 2), black, text)
		dark, bright := show(t, r, isWhite, &c.List), written(t, r, small, text)
		var darkInk, brightInk float64
		for i := 0; i < len(dark.Pix); i += 4 {
			darkInk, brightInk = darkInk+float64(255-dark.Pix[i]), brightInk+float64(bright.Pix[i])
		}
		// With plain coverage, light text has twice the ink.
		if ratio := brightInk / darkInk; math.Abs(ratio-1) > 0.35 {
			t.Errorf("light text has %.2f times the ink of dark", ratio)
		}
	})

	t.Run("white text darkens nothing", func(t *testing.T) {
		var c overlay.Canvas
		c.Text(small, image.Pt(2, 2), white, "minimum")
		wantCount(t, show(t, r, isWhite, &c.List), isWhite, 128*rt.Side)
	})

	t.Run("small glyphs are spaced finer than a pixel", func(t *testing.T) {
		p, advance := written(t, r, small, "| | | | | | | | | | | | | | | |"), float64(small.Measure(strings.Repeat("| ", 100)).X)/100
		var centres []float64
		var ink, moment float64
		for x := range 128 {
			if v := math.Pow(float64(p.RGBAAt(x, 8).R)/255, 2.2/1.4); v > 0 {
				ink, moment = ink+v, moment+v*float64(x)
			} else if ink > 0 {
				centres, ink, moment = append(centres, moment/ink), 0, 0
			}
		}
		for i := 1; i < 16; i++ {
			if gap := centres[i] - centres[i-1]; math.Abs(gap-advance) > 0.34 {
				t.Errorf("bar %d is %.2f after the last, want %.2f", i, gap, advance)
			}
		}
	})

	t.Run("text as it is really saved looks like clean text", func(t *testing.T) {
		clean := written(t, r, small, "ab\ncd")
		for _, text := range []string{"\ufeffab\r\ncd", "a\u200db\ufe0f\nc\x00d"} {
			if n := written(t, r, small, text).Differing(clean); n > 0 || small.Measure(text) != small.Measure("ab\ncd") {
				t.Errorf("%q: %d pixels differ, and it measures %v", text, n, small.Measure(text))
			}
		}
		if light(written(t, r, small, "漢")) == 0 || light(written(t, r, small, "\xff")) == 0 {
			t.Error("a missing rune or a bad byte leaves no mark")
		}
	})

	t.Run("bytes are drawn as a string is", func(t *testing.T) {
		const text = "Größe\n12 €"
		var c overlay.Canvas
		size := c.TextBytes(small, image.Pt(2, 2), white, []byte(text))
		if n := show(t, r, isBlack, &c.List).Differing(written(t, r, small, text)); n > 0 || size != small.Measure(text) || size != small.MeasureBytes([]byte(text)) {
			t.Errorf("%d pixels differ, and it measures %v", n, size)
		}
	})

	t.Run("lines and tabs are measured", func(t *testing.T) {
		line, wide := small.LineHeight(), small.Measure("wide").X
		for text, want := range map[string]image.Point{
			"": {0, line}, "i\nwide\ni": {wide, 3 * line}, "wide\n": {wide, 2 * line}, "i\twide": small.Measure("    wide"),
		} {
			if got := small.Measure(text); got != want {
				t.Errorf("%q measures %v, want %v", text, got, want)
			}
		}
	})
}
