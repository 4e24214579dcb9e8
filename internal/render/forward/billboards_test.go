package forward_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

func TestBillboards(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	rendertest.Place(r.Root(), rendertest.Card(r.Root(), 2, rendertest.Blue), 0, 0, 0)
	puff := func(x, z float32, color mgl32.Vec4) render3d.Billboard {
		return render3d.Billboard{Position: mgl32.Vec3{x, 0, z}, Size: mgl32.Vec2{0.5, 0.5}, Color: color}
	}

	t.Run("blend from back to front, or add", func(t *testing.T) {
		frame := rendertest.Flat()
		frame.Billboards = []render3d.BillboardBatch{
			{Billboards: []render3d.Billboard{puff(-0.5, 2, rendertest.Red.Vec4(0.5)), puff(-0.5, 1, rendertest.Green.Vec4(0.5)), puff(0, -1, rendertest.Red.Vec4(1))}},
			{Billboards: []render3d.Billboard{puff(0.5, 1, rendertest.Red.Vec4(0.25)), puff(0.5, 2, rendertest.Red.Vec4(0.25))}, Additive: true},
			{Billboards: []render3d.Billboard{puff(0, 1, rendertest.Green.Vec4(1))}, Mask: 2},
		}
		picture := rendertest.Capture(t, r, &frame)
		picture.Want(16, rendertest.Middle, mgl32.Vec3{0.5, 0.25, 0.25})
		picture.Want(rendertest.Middle, rendertest.Middle, rendertest.Blue)
		picture.Want(48, rendertest.Middle, mgl32.Vec3{0.5, 0, 1})
	})

	t.Run("face the camera, turn, and show an area of their texture", func(t *testing.T) {
		texels := []byte{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255}
		sheet := rendertest.Must(tex.New(r.Root(), tex.Pixels{Width: 2, Height: 2, Data: texels}, tex.Config{Nearest: true, NoMips: true}))
		frame := rendertest.Flat()
		frame.Camera.Position, frame.Camera.Direction = mgl32.Vec3{10, 0, 1}, mgl32.Vec3{-1, 0, 0}
		sprite := render3d.Billboard{Position: mgl32.Vec3{0, 0, 1}, Size: mgl32.Vec2{1, 0.5}, TurnDegrees: 90, Color: rendertest.White.Vec4(1), Area: mgl32.Vec4{0, 0, 1, 0.5}}
		frame.Billboards = []render3d.BillboardBatch{{Billboards: []render3d.Billboard{sprite}, Texture: sheet}}
		picture := rendertest.Capture(t, r, &frame)
		picture.Want(rendertest.Middle, 20, rendertest.Green)
		picture.Want(rendertest.Middle, 44, rendertest.Red)
		if picture.Count(rendertest.Red) != 16*16 {
			t.Errorf("%d pixels are red, want 256", picture.Count(rendertest.Red))
		}
	})

	t.Run("are soft against what is behind them", func(t *testing.T) {
		frame := rendertest.Flat()
		frame.Billboards = []render3d.BillboardBatch{{Billboards: []render3d.Billboard{puff(-0.5, 0.25, rendertest.Red.Vec4(1)), puff(0.5, 3, rendertest.Red.Vec4(1))}, Softness: 1}}
		for _, setting := range [][2]int{{1, 1}, {4, 1}, {4, 2}} {
			r.SetSamples(setting[0])
			r.SetRenderScale(float32(setting[1]))
			for _, frame.Camera = range []render3d.Camera{rendertest.Flat().Camera, {Position: mgl32.Vec3{0, 0, 10}, FovDegrees: 11.4}} {
				picture := rendertest.Capture(t, r, &frame)
				picture.Want(16, rendertest.Middle, mgl32.Vec3{0.25, 0, 0.75})
				picture.Want(50, rendertest.Middle, rendertest.Red)
			}
		}
	})
}

func TestLinesAreHiddenUnlessOnTop(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	rendertest.Place(r.Root(), rendertest.Card(r.Root(), 1, rendertest.Blue), 0, 0, 0)
	frame := rendertest.Flat()
	const row = 1.0 / rendertest.Side
	frame.Lines = []render3d.Line{
		{From: mgl32.Vec3{-2, row, -1}, To: mgl32.Vec3{2, row, -1}, Color: rendertest.Red},
		{From: mgl32.Vec3{-2, -row, -1}, To: mgl32.Vec3{2, -row, -1}, Color: rendertest.Green, OnTop: true},
	}
	if picture := rendertest.Capture(t, r, &frame); picture.Count(rendertest.Red) != 32 || picture.Count(rendertest.Green) != 64 {
		t.Errorf("%d red and %d green pixels, want 32 and 64", picture.Count(rendertest.Red), picture.Count(rendertest.Green))
	}
}
