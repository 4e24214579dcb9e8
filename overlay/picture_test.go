package overlay_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

var (
	white, black           = color.NRGBA{255, 255, 255, 255}, color.NRGBA{A: 255}
	red, green             = color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}
	isRed, isGreen, isBlue = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
	isWhite, isBlack       = mgl32.Vec3{1, 1, 1}, mgl32.Vec3{}
	whole                  = image.Rect(0, 0, rt.Side, rt.Side)
)

// show draws lists over a background.
func show(t *testing.T, r *render3d.Renderer, background mgl32.Vec3, lists ...*overlay.List) rt.Picture {
	t.Helper()
	frame := rt.Flat()
	frame.Background, frame.Overlay = background, lists
	return rt.Capture(t, r, &frame)
}

func wantCount(t *testing.T, p rt.Picture, linear mgl32.Vec3, want int) {
	t.Helper()
	if got := p.Count(linear); got != want {
		t.Errorf("%d pixels are %v, want %d", got, linear, want)
	}
}

// quarters is red, green, blue and half-clear grey, in sRGB.
func quarters(scope vkmem.Scope) tex.Texture {
	data := []byte{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 188, 188, 188, 128}
	return rt.Must(tex.New(scope, tex.Pixels{Width: 2, Height: 2, Data: data}, tex.Config{Nearest: true, NoMips: true}))
}
