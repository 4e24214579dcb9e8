package overlay_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

var (
	white, black = color.NRGBA{255, 255, 255, 255}, color.NRGBA{A: 255}
	red, green   = color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}
	whole        = image.Rect(0, 0, rt.Side, rt.Side)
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

// square is a list of two triangles, wound in opposite ways.
func square(x, y, side float32, c color.NRGBA) *overlay.List {
	return &overlay.List{
		Vertices: []overlay.Vertex{
			{X: x, Y: y, Color: c}, {X: x + side, Y: y, U: 1, Color: c}, {X: x, Y: y + side, V: 1, Color: c}, {X: x + side, Y: y + side, U: 1, V: 1, Color: c},
		},
		Indices:  []uint32{0, 1, 2, 1, 2, 3},
		Commands: []overlay.Command{{Clip: whole, IndexCount: 6}},
	}
}

// quarters is red, green, blue and half-clear grey, in sRGB.
func quarters(scope vkmem.Scope) tex.Texture {
	data := []byte{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 188, 188, 188, 128}
	return rt.Must(tex.New(scope, tex.Pixels{Width: 2, Height: 2, Data: data}, tex.Config{Nearest: true, NoMips: true}))
}

func TestListsAreDrawnAsStated(t *testing.T) {
	r := rt.Open(t, render3d.Config{})

	t.Run("positions are pixels from the top left", func(t *testing.T) {
		p := show(t, r, rt.Blue, square(4, 8, 10, red))
		p.Want(4, 8, rt.Red)
		p.Want(13, 17, rt.Red)
		wantCount(t, p, rt.Red, 100)
	})

	t.Run("the texel multiplies the colour, both with straight alpha", func(t *testing.T) {
		list := square(0, 0, 64, color.NRGBA{255, 188, 255, 255})
		list.Commands[0].Texture = quarters(r.Root())
		p := show(t, r, rt.Blue, list)
		p.Want(16, 16, rt.Red)
		p.Want(48, 16, mgl32.Vec3{0, 0.5, 0})
		p.Want(16, 48, rt.Blue)
		p.Want(48, 48, mgl32.Vec3{0.25, 0.125, 0.75})
	})

	t.Run("colours are interpolated in sRGB and blended in linear light", func(t *testing.T) {
		ramp := square(0, 0, 64, black)
		ramp.Vertices[1].Color, ramp.Vertices[3].Color = white, white
		if got := show(t, r, rt.Blue, ramp).RGBAAt(32, 32); rt.Distance(got, color.RGBA{129, 129, 129, 255}) > 2 {
			t.Errorf("half way from black to white is %v", got)
		}
		show(t, r, rt.Blue, square(0, 0, 64, color.NRGBA{R: 255, A: 64})).Want(32, 32, mgl32.Vec3{0.25, 0, 0.75})
	})

	t.Run("no exposure or tone map applies", func(t *testing.T) {
		frame, c := render3d.Daylight(), color.NRGBA{250, 128, 10, 255}
		frame.ToneMap, frame.Sky.Drawn, frame.Overlay = render3d.ACES, false, []*overlay.List{square(0, 0, 64, c)}
		if got := rt.Capture(t, r, &frame).RGBAAt(32, 32); rt.Distance(got, color.RGBA(c)) > 1 {
			t.Errorf("%v is drawn as %v", c, got)
		}
	})

	t.Run("the clip cuts, wherever it lies", func(t *testing.T) {
		for clip, want := range map[image.Rectangle]int{
			image.Rect(10, 20, 15, 27): 35, image.Rect(-9, -9, 3, 4): 12, image.Rect(60, 61, math.MaxInt, math.MaxInt): 12,
			image.Rect(70, 0, 80, 10): 0, {}: 0, {image.Pt(9, 9), image.Pt(3, 3)}: 0,
		} {
			list := square(0, 0, 64, red)
			list.Commands[0].Clip = clip
			p := show(t, r, rt.Blue, list)
			if wantCount(t, p, rt.Red, want); want > 0 {
				p.Want(max(clip.Min.X, 0), max(clip.Min.Y, 0), rt.Red)
			}
		}
	})

	t.Run("several lists, each with its own first index and base vertex", func(t *testing.T) {
		second := square(0, 0, 64, white)
		second.Vertices = append(second.Vertices, square(10, 10, 20, green).Vertices...)
		second.Indices = append([]uint32{0, 0, 0}, second.Indices...)
		second.Commands[0].FirstIndex, second.Commands[0].BaseVertex = 3, 4
		p := show(t, r, rt.Blue, square(0, 0, 20, red), nil, &overlay.List{}, second)
		wantCount(t, p, rt.Green, 400)
		wantCount(t, p, rt.Red, 300)
	})

	t.Run("what lies outside a list is refused", func(t *testing.T) {
		stale := quarters(r.Root())
		stale.Release()
		array := rt.Must(tex.New(r.Root(), tex.Pixels{Width: 1, Height: 1, Layers: 2}, tex.Config{}))
		for _, c := range []overlay.Command{
			{IndexCount: 7}, {FirstIndex: 3, IndexCount: 6}, {FirstIndex: -1, IndexCount: 3}, {IndexCount: -3}, {FirstIndex: math.MaxInt, IndexCount: 3},
			{IndexCount: 6, BaseVertex: 1}, {IndexCount: 6, BaseVertex: -1}, {IndexCount: 6, Texture: stale}, {IndexCount: 6, Texture: array},
		} {
			list, frame := square(0, 0, 64, red), rt.Flat()
			list.Commands = append(list.Commands, c)
			frame.Overlay = []*overlay.List{square(0, 0, 9, red), list}
			err := r.Render(&frame)
			if err == nil || !strings.Contains(err.Error(), "list 1, command 1") || errors.Is(err, vkmem.ErrStale) != (c.Texture == stale) {
				t.Errorf("%+v: %v", c, err)
			}
		}
		wantCount(t, show(t, r, rt.Blue, square(0, 0, 10, red)), rt.Red, 100)
	})
}
