package forward_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

func puffs(additive bool, color mgl32.Vec3, depths ...float32) render3d.BillboardBatch {
	batch := render3d.BillboardBatch{Additive: additive}
	for _, z := range depths {
		batch.Billboards = append(batch.Billboards, render3d.Billboard{Position: mgl32.Vec3{0, 0, z}, Size: mgl32.Vec2{1, 1}, Color: color.Vec4(0.5)})
	}
	return batch
}

func TestAllThatBlendsIsSortedTogether(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	type batches = []render3d.BillboardBatch
	want := func(t *testing.T, billboards batches, color mgl32.Vec3, draws int) {
		t.Helper()
		frame := rendertest.Flat()
		frame.Billboards = billboards
		if rendertest.Capture(t, r, &frame).Want(rendertest.Middle, rendertest.Middle, color); r.Stats().Draws != draws {
			t.Errorf("%d draws, want %d", r.Stats().Draws, draws)
		}
	}
	glass := model.MaterialConfig{BaseColor: rendertest.Red.Vec4(0.5), Unlit: true, Alpha: model.Blended}

	t.Run("billboards of several batches", func(t *testing.T) {
		want(t, batches{puffs(false, rendertest.Red, 3, 1), puffs(false, rendertest.Green, 2), puffs(true, rendertest.Blue, 1.5)}, mgl32.Vec3{0.625, 0.25, 0.125}, 4)
		want(t, batches{puffs(true, rendertest.Red, 1, 3), puffs(true, rendertest.Green, 2, 4), puffs(false, rendertest.Black, 5)}, mgl32.Vec3{0.5, 0.5, 0}, 3)
	})

	t.Run("billboards between instances of one pane", func(t *testing.T) {
		pane := rendertest.Shape(r.Root(), model.Quad(1, 1), glass)
		defer rendertest.Place(r.Root(), pane, 0, 0, 1).Release()
		defer rendertest.Place(r.Root(), pane, 0, 0, 3).Release()
		want(t, nil, rendertest.Red.Mul(0.75), 1)
		want(t, batches{puffs(false, rendertest.Green, 2), puffs(true, rendertest.Blue, 0)}, mgl32.Vec3{0.625, 0.25, 0.0625}, 4)
	})

	t.Run("by order before distance", func(t *testing.T) {
		for order, z := range map[int]float32{-1: 3, 1: 1} {
			ordered := glass
			ordered.Order = order
			pane := rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Quad(1, 1), ordered), 0, 0, z)
			want(t, batches{puffs(false, rendertest.Green, 2)}, mgl32.Vec3{0.375 + float32(order)/8, 0.375 - float32(order)/8, 0}, 2)
			pane.Release()
		}
	})

	t.Run("the two sides of a mesh, around what is in it", func(t *testing.T) {
		box := model.Box(1, 1, 1)
		for _, p := range box.Positions {
			box.Colors = append(box.Colors, mgl32.Vec4{0.5 + p.Z(), 0, 0.5 - p.Z(), 1})
		}
		twoSided := glass
		twoSided.BaseColor, twoSided.DoubleSided = rendertest.White.Vec4(0.5), true
		lantern := rendertest.Shape(r.Root(), box, twoSided)
		for z, color := range map[float32]mgl32.Vec3{1: {0.5, 0.25, 0.125}, -1: {0.125, 0.25, 0.5}} {
			for _, x := range []float32{1, -1} { // turned round, or mirrored
				a := rendertest.Must(actor.New(r.Root(), lantern, mgl32.Scale3D(x, 1, z)))
				want(t, batches{puffs(false, rendertest.Green, 0.2)}, color, 3)
				a.Release()
			}
		}
		defer rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Quad(1, 1), twoSided), 0, 0, 0).Release()
		want(t, nil, rendertest.Grey(0.5), 1)
		twoSided.Alpha = model.Additive
		defer rendertest.Place(r.Root(), rendertest.Shape(r.Root(), box, twoSided), 0, 0, 2).Release()
		want(t, nil, mgl32.Vec3{1, 0.5, 1}, 2)
	})
}
