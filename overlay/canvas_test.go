package overlay_test

import (
	"image"
	"image/color"
	"math"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/alloctest"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
)

func TestCanvas(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	font, picture := rt.Must(overlay.NewFont(r.Root(), overlay.FontConfig{})), quarters(r.Root())

	t.Run("a clip lasts until it is replaced or reset", func(t *testing.T) {
		var c overlay.Canvas
		outer := c.Clip()
		c.SetClip(image.Rect(0, 0, 10, 5))
		c.Rect(whole, red)
		c.SetClip(outer)
		c.Rect(image.Rect(20, 20, 23, 24), green)
		c.SetClip(image.Rectangle{})
		c.Rect(whole, white)
		c.Line(mgl32.Vec2{}, mgl32.Vec2{64, 64}, 9, white)
		c.Text(font, image.Point{}, white, "unseen")
		p := show(t, r, isBlack, &c.List)
		wantCount(t, p, isRed, 50)
		wantCount(t, p, isGreen, 12)
		wantCount(t, p, isBlack, 64*64-62)
		c.Reset()
		c.Rect(whole, green)
		wantCount(t, show(t, r, isBlack, &c.List), isGreen, 64*64)
	})

	t.Run("text without a font is an error", func(t *testing.T) {
		for _, none := range []*overlay.Font{nil, {}} {
			var c overlay.Canvas
			if size := c.Text(none, image.Point{}, white, "a"); c.Err() == nil || none.Preload("a") == nil || size.X+none.Measure("a").X != 0 {
				t.Errorf("the text has size %v, and the error is %v", size, c.Err())
			}
		}
	})

	t.Run("a line covers its length by its width", func(t *testing.T) {
		for _, width := range []float32{0.5, 1, 3} {
			var c overlay.Canvas
			c.Line(mgl32.Vec2{10, 10}, mgl32.Vec2{50, 40}, width, white)
			c.Line(mgl32.Vec2{5, 5}, mgl32.Vec2{5, 5}, 9, white)
			c.Line(mgl32.Vec2{5, 5}, mgl32.Vec2{float32(math.NaN()), 5}, 9, white)
			if got, want := light(show(t, r, isBlack, &c.List)), float64(50*width); math.Abs(got-want) > 0.03*want {
				t.Errorf("%g wide, it covers %.1f pixels, want %g", width, got, want)
			}
		}
		var c overlay.Canvas
		c.Line(mgl32.Vec2{10, 20.5}, mgl32.Vec2{30, 20.5}, 1, red)
		p := show(t, r, isBlack, &c.List)
		wantCount(t, p, isRed, 20)
		wantCount(t, p, isBlack, 64*64-20)
	})

	t.Run("an image is whole or in part", func(t *testing.T) {
		var c overlay.Canvas
		c.Image(picture, image.Rect(0, 0, 20, 20), image.Rectangle{}, white)
		c.Image(picture, image.Rect(30, 30, 40, 40), image.Rect(1, 0, 2, 1), color.NRGBA{255, 188, 255, 255})
		p := show(t, r, isBlack, &c.List)
		p.Want(5, 5, isRed)
		p.Want(15, 5, isGreen)
		p.Want(5, 15, isBlue)
		wantCount(t, p, mgl32.Vec3{0, 0.5, 0}, 100)
	})

	t.Run("neighbours merge", func(t *testing.T) {
		var c overlay.Canvas
		want := func(commands int) {
			t.Helper()
			if len(c.Commands) != commands {
				t.Errorf("%d commands, want %d", len(c.Commands), commands)
			}
		}
		c.Text(font, image.Point{}, white, "one")
		c.Rect(image.Rect(0, 30, 10, 40), red)
		c.Line(mgl32.Vec2{20, 30}, mgl32.Vec2{30, 40}, 1, white)
		c.Text(font, image.Pt(0, 40), white, "two")
		want(1)
		wantCount(t, show(t, r, isBlack, &c.List), isRed, 100)
		c.Image(picture, whole, image.Rectangle{}, white)
		c.Image(picture, whole, image.Rectangle{}, red)
		want(2)
		c.SetClip(whole)
		c.Image(picture, whole, image.Rectangle{}, red)
		want(3)
		// A command of the game's own that has a base vertex cannot take the canvas's indices.
		c.Commands[2].BaseVertex = 1
		c.Image(picture, whole, image.Rectangle{}, red)
		want(4)
	})

	t.Run("drawing allocates nothing once its glyphs have been seen", func(t *testing.T) {
		var c overlay.Canvas
		rt.Check(t, font.Preload("0123456789"))
		number, n := make([]byte, 0, 20), int64(1000)
		alloctest.None(t, 1, 1, func() {
			for range 100 {
				c.Reset()
				c.Rect(whole, red)
				c.Line(mgl32.Vec2{}, mgl32.Vec2{9, 9}, 1, white)
				c.Image(picture, whole, image.Rect(0, 0, 1, 1), white)
				c.Text(font, font.Measure("Жук"), white, "Größe\t漢\nŁódź")
				c.TextBytes(font, image.Point{}, white, strconv.AppendInt(number, n, 10))
				n += 7
			}
		})
	})
}

// light is the sum of a picture's linear red.
func light(p rt.Picture) (sum float64) {
	for i := 0; i < len(p.Pix); i += 4 {
		if v := float64(p.Pix[i]) / 255; v <= 0.04045 {
			sum += v / 12.92
		} else {
			sum += math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return sum
}
