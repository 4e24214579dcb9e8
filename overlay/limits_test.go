package overlay_test

import (
	"image"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
)

func TestADroppedCanvasGivesItsGlyphsBack(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	font := rt.Must(overlay.NewFont(r.Root(), overlay.FontConfig{AtlasSide: 160}))
	var kept, c overlay.Canvas
	kept.Text(font, image.Pt(2, 2), white, "it")
	want, collections := show(t, r, isBlack, &kept.List), 0
	for letter := 'А'; letter <= 'я'; letter++ {
		c = overlay.Canvas{}
		if c.Text(font, image.Point{}, white, string(letter)); c.Err() != nil {
			collections++
			runtime.GC()
			c.Reset()
			c.Text(font, image.Point{}, white, string(letter))
			rt.Check(t, c.Err())
		}
	}
	if n := show(t, r, isBlack, &kept.List).Differing(want); n > 0 {
		t.Errorf("after %d collections, %d pixels of a live canvas have changed", collections, n)
	}
}

func TestTextFarWiderThanTheScreen(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	font := rt.Must(overlay.NewFont(r.Root(), overlay.FontConfig{SizePixels: 256, AtlasSide: 1024}))
	const letters = 320_000 // which is over 1<<26 pixels
	text, each := strings.Repeat("W", letters), font.Measure(strings.Repeat("W", 64)).X
	var c overlay.Canvas
	if got, want := c.Text(font, image.Pt(0, -150), white, text).X, letters/64*each; got != want || len(c.Vertices) > 1000 {
		t.Errorf("it measures %d, want %d, and has %d vertices", got, want, len(c.Vertices))
	}
	start := show(t, r, isBlack, &c.List)
	c.Reset()
	c.Text(font, image.Pt(-(letters/64-1)*each, -150), white, text)
	if n := show(t, r, isBlack, &c.List).Differing(start); n > 0 || light(start) == 0 {
		t.Errorf("scrolled to its end, %d pixels differ from its start", n)
	}
	for _, at := range []image.Point{{math.MaxInt, 0}, {math.MinInt, 0}, {0, math.MaxInt}, {0, math.MinInt}} {
		c.Reset()
		if c.Text(font, at, white, "WW\nWW"); len(c.Vertices) > 0 {
			t.Errorf("text at %v has %d vertices", at, len(c.Vertices))
		}
	}
}

func TestShapesThatReachFarAreRightWhereTheyShow(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	for name, draw := range map[string]func(c *overlay.Canvas, far float32){
		"rectangle": func(c *overlay.Canvas, far float32) { c.Rect(image.Rect(-int(far), 5, int(far), 9), white) },
		"level line": func(c *overlay.Canvas, far float32) {
			c.Line(mgl32.Vec2{-far * far, 9}, mgl32.Vec2{far * far, 9}, 3, white)
		},
		"diagonal":  func(c *overlay.Canvas, far float32) { c.Line(mgl32.Vec2{far, far}, mgl32.Vec2{8, 8}, 3, white) },
		"wide line": func(c *overlay.Canvas, far float32) { c.Line(mgl32.Vec2{4, 0}, mgl32.Vec2{9, 0}, far*far, white) },
	} {
		var near, far overlay.Canvas
		draw(&near, 128)
		draw(&far, 1<<62)
		want := show(t, r, isBlack, &near.List)
		if n := show(t, r, isBlack, &far.List).Differing(want); n > 0 || light(want) == 0 {
			t.Errorf("%s: %d pixels differ", name, n)
		}
	}
	var c overlay.Canvas
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1))} {
		c.Line(mgl32.Vec2{bad, 0}, mgl32.Vec2{9, 9}, 1, white)
		c.Line(mgl32.Vec2{}, mgl32.Vec2{9, 9}, bad, white)
	}
	if len(c.Vertices) > 0 {
		t.Errorf("lines that are not finite have %d vertices", len(c.Vertices))
	}
}
