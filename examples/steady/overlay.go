package main

import (
	"cmp"
	"image"
	"image/color"
	"strconv"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/tex"
)

func drawOverlay(s *fixture) (round, error) {
	const firstLetter, letters = 'À', 192
	font, err := overlay.NewFont(s.scope, overlay.FontConfig{SizePixels: 12, AtlasSide: 128})
	if err != nil {
		return nil, err
	}
	icon, err := tex.New(s.scope, stripes(8), tex.Config{Name: "icon"})
	var canvas overlay.Canvas
	s.frame.Overlay = []*overlay.List{&canvas.List}
	white, text, n := color.NRGBA{255, 255, 255, 255}, make([]byte, 0, 32), 0
	return func() error {
		n++
		canvas.Reset()
		canvas.Rect(image.Rect(1, 1, 31, 16), color.NRGBA{20, 40, 90, 200})
		canvas.Image(icon, image.Rect(2, 20, 10, 28), image.Rectangle{}, white)
		canvas.Line(mgl32.Vec2{12, 24}, mgl32.Vec2{30, float32(18 + n%12)}, 1, white)
		text = strconv.AppendInt(utf8.AppendRune(text[:0], firstLetter+rune(n%letters)), int64(100+n%900), 10)
		canvas.TextBytes(font, image.Pt(2, 2), white, text)
		return cmp.Or(canvas.Err(), s.draw())
	}, err
}
