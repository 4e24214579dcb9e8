package forward_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/alloctest"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

// The flat view shows two metres in 64 pixels.
func drawBatch(t *testing.T, r *render3d.Renderer, batch render3d.BillboardBatch) rt.Picture {
	t.Helper()
	frame := rt.Flat()
	frame.Billboards = []render3d.BillboardBatch{batch}
	return rt.Capture(t, r, &frame)
}

// quarters is red at its top left, green at its top right, and blue below.
func quarters(r *render3d.Renderer) tex.Texture {
	texels := []byte{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 255, 255}
	return rt.Must(tex.New(r.Root(), tex.Pixels{Width: 2, Height: 2, Data: texels}, tex.Config{Nearest: true, NoMips: true}))
}

func TestBillboardsTurnAboutAnAxisOrStretch(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	sheet := quarters(r)
	for name, c := range map[string]struct {
		axis, stretch mgl32.Vec3
		pixels        int
		red           [2]int
	}{
		"an axis in the picture":      {axis: mgl32.Vec3{3, 0, 0}, pixels: 16 * 16, red: [2]int{36, 28}},
		"an axis that leans away":     {axis: mgl32.Vec3{0, 1, -float32(math.Sqrt(3))}, pixels: 16 * 8, red: [2]int{28, 30}},
		"a stretch in the picture":    {stretch: mgl32.Vec3{1, 0, 0}, pixels: 16 * 48, red: [2]int{52, 28}},
		"a stretch towards the eye":   {stretch: mgl32.Vec3{0, 0, 1}, pixels: 16 * 16, red: [2]int{28, 28}},
		"a stretch that is very tiny": {stretch: mgl32.Vec3{0, -1e-25, 0}, pixels: 16 * 16, red: [2]int{36, 36}},
	} {
		t.Run(name, func(t *testing.T) {
			b := render3d.Billboard{Size: mgl32.Vec2{0.5, 0.5}, Color: rt.White.Vec4(1), Axis: c.axis, Stretch: c.stretch}
			p := drawBatch(t, r, render3d.BillboardBatch{Billboards: []render3d.Billboard{b}, Texture: sheet})
			if p.Want(c.red[0], c.red[1], rt.Red); 4*p.Count(rt.Red) != c.pixels {
				t.Errorf("%d pixels are red, want %d", p.Count(rt.Red), c.pixels/4)
			}
		})
	}
}

func TestRibbons(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	through := func(width float32, color mgl32.Vec4, places ...mgl32.Vec3) (ribbon render3d.Ribbon) {
		for _, at := range places {
			ribbon = append(ribbon, render3d.RibbonPoint{Position: at, Width: width, Color: color})
		}
		return ribbon
	}
	white := rt.White.Vec4(1)

	t.Run("span their texture once, or as their points say", func(t *testing.T) {
		ribbon := through(0.5, white, mgl32.Vec3{-1, 0, 0}, mgl32.Vec3{0.5, 0, 0}, mgl32.Vec3{1, 0, 0})
		batch := render3d.BillboardBatch{Ribbons: []render3d.Ribbon{ribbon}, Texture: quarters(r)}
		if p := drawBatch(t, r, batch); p.Count(rt.Red) != 48*8 || p.Count(rt.Green) != 16*8 {
			t.Errorf("%d pixels are red and %d green", p.Count(rt.Red), p.Count(rt.Green))
		}
		ribbon[0].U, ribbon[1].U = 1, 0.5
		p := drawBatch(t, r, batch)
		p.Want(8, 28, rt.Green)
		p.Want(56, 28, rt.Red)
		p.Want(56, 36, rt.Blue)
	})

	t.Run("have no gap and no overlap at a bend, and fade along their length", func(t *testing.T) {
		ribbon := through(0.25, rt.Red.Vec4(0.5), mgl32.Vec3{-0.75, -0.5, 0}, mgl32.Vec3{0, 0.25, 0}, mgl32.Vec3{0.75, -0.5, 0})
		p := drawBatch(t, r, render3d.BillboardBatch{Ribbons: []render3d.Ribbon{ribbon}})
		for x := 30; x < 34; x++ {
			p.Want(x, 23, rt.Red.Mul(0.5))
			p.Want(x, 27, rt.Red.Mul(0.5))
		}
		ribbon = through(0.25, white, mgl32.Vec3{-1, 0, 0}, mgl32.Vec3{1, 0, 0})
		ribbon[0].Color[3] = 0
		drawBatch(t, r, render3d.BillboardBatch{Ribbons: []render3d.Ribbon{ribbon}}).Want(16, rt.Middle, rt.White.Mul(16.5/64))
	})

	t.Run("lie across a blade, and break at a point that is not finite", func(t *testing.T) {
		nan := float32(math.NaN())
		ribbon := through(9, white, mgl32.Vec3{-1, 0, 0}, mgl32.Vec3{-0.5, 0, 0}, mgl32.Vec3{nan, 0, 0}, mgl32.Vec3{0.5, 0, 0}, mgl32.Vec3{1, 0, 0})
		for i := range ribbon {
			ribbon[i].Across = mgl32.Vec3{0, 0.25, 3}
		}
		if p := drawBatch(t, r, render3d.BillboardBatch{Ribbons: []render3d.Ribbon{ribbon, nil, ribbon[:1]}}); p.Count(rt.White) != 32*8 {
			t.Errorf("%d pixels are white, want 256", p.Count(rt.White))
		}
	})

	t.Run("allocate nothing", func(t *testing.T) {
		plain, frame := rt.OpenPlain(t, render3d.Config{}), rt.Flat()
		frame.Billboards = []render3d.BillboardBatch{{Ribbons: []render3d.Ribbon{through(0.1, white, mgl32.Vec3{}, rt.Red, rt.Green)}}}
		alloctest.None(t, 10, 20, func() { rt.Check(t, plain.Render(&frame)) })
	})
}
