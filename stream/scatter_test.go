package stream_test

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
)

// On a map of 8 m, a tile is 8 pixels square.
const tilePixels = 64

// paving puts one tile in the middle of each cell.
func paving(style func(stream.Cell) stream.Instance) func(context.Context, stream.Cell, *stream.Batch) error {
	return func(_ context.Context, c stream.Cell, out *stream.Batch) error {
		in := style(c)
		in.Position = mgl32.Vec3{out.Side() / 2, 0, out.Side() / 2}
		out.Add(in)
		return nil
	}
}

func plain(stream.Cell) stream.Instance { return stream.Instance{} }

func TestEachInstanceHasItsOwnModelTintScaleAndTurn(t *testing.T) {
	w := newWorld(t)
	l := w.layer(stream.Config{
		Models: []model.Model{w.tile, w.shape(model.Box(3, 0.1, 1), green)}, CellSize: 4, Radius: 1,
		Fill: func(_ context.Context, c stream.Cell, out *stream.Batch) error {
			if c == (stream.Cell{X: -1}) {
				out.Add(stream.Instance{Position: mgl32.Vec3{0.5, 0, 2.5}, Model: 1, Rotation: mgl32.QuatRotate(mgl32.DegToRad(90), green)})
				out.Add(stream.Instance{Position: mgl32.Vec3{3, 0, 1}, Tint: red.Vec4(1), Scale: 2})
				out.Add(stream.Instance{Position: mgl32.Vec3{6.5, 0, -2.5}})
			}
			return nil
		},
	})
	w.tile.Release()
	settle(t, l, black)
	p := w.draw(fromAbove(black, 8))
	p.Want(4, 62, green)
	p.Want(24, 40, red)
	p.Want(52, 12, white)
	if g, r, w := p.Count(green), p.Count(red), p.Count(white); g != 3*tilePixels || r != 4*tilePixels || w != tilePixels {
		t.Errorf("%d green, %d red and %d white pixels", g, r, w)
	}
}

func TestOnlyCellsInTheRadiusAndTheMaskAreDrawn(t *testing.T) {
	w := newWorld(t)
	l := w.layer(stream.Config{CellSize: 1, Radius: 2, Fill: paving(plain)})
	expect := func(when string, tiles int) {
		t.Helper()
		settle(t, l, black)
		if got := w.draw(fromAbove(black, 8)).Count(white); got != tiles*tilePixels {
			t.Errorf("%s: %d pixels, want %d tiles", when, got, tiles)
		}
	}
	expect("at first", 16)
	l.SetRadius(1)
	expect("with the rest cached", 4)
	l.SetMask(2)
	expect("masked", 0)
	l.SetMask(3)
	w.scope.SetHidden(true)
	expect("hidden", 0)
	w.scope.SetHidden(false)
	expect("shown", 4)
	if l.Clear(); w.draw(fromAbove(black, 8)).Count(white) != 0 {
		t.Error("a cleared layer is drawn")
	}
	expect("refilled", 4)
}

func TestCellsInScatteredPagesAndInScratchAreDrawnWhole(t *testing.T) {
	w := newWorld(t)
	// A cell is paved with up to 64 small tiles of two models, each a pixel on the map.
	count := func(c stream.Cell) int { return int(uint32(c.X*7919+c.Z*104729)>>2)%64 + 1 }
	l := w.layer(stream.Config{
		Models: []model.Model{w.tile, w.shape(model.Box(1, 0.1, 1), red)}, CellSize: 1, Radius: 2,
		MaxChunks: 14, MaxInstances: 220, ScratchInstances: 600,
		Fill: func(_ context.Context, c stream.Cell, out *stream.Batch) error {
			for i := range count(c) {
				out.Add(stream.Instance{Position: mgl32.Vec3{float32(i%8) + 0.5, 0, float32(i/8) + 0.5}.Mul(0.125), Scale: 0.125, Model: i % 2})
			}
			return nil
		},
	})
	for step := range 12 {
		focus := mgl32.Vec3{float32(step)}
		settle(t, l, focus)
		var want [2]int
		for i := range 16 {
			n := count(stream.Cell{X: step + i%4 - 2, Z: i/4 - 2})
			want[0], want[1] = want[0]+(n+1)/2, want[1]+n/2
		}
		p := w.draw(fromAbove(focus, 8))
		if got := [2]int{p.Count(white), p.Count(red)}; got != want || l.Stats().Scratch == 0 {
			t.Fatalf("step %d: %v pixels, want %v, with %+v", step, got, want, l.Stats())
		}
	}
}

func TestOldInstancesDrawUntilTheirRefillIsIn(t *testing.T) {
	w := newWorld(t)
	var gate atomic.Pointer[chan struct{}]
	var changed atomic.Bool
	l := w.layer(stream.Config{CellSize: 1, Radius: 3, LevelDistances: []float32{1}, Fill: paving(func(c stream.Cell) stream.Instance {
		if g := gate.Load(); g != nil {
			<-*g
		}
		if changed.Load() {
			return stream.Instance{Tint: blue.Vec4(1)}
		}
		return stream.Instance{Tint: []mgl32.Vec3{red, green}[c.Level].Vec4(1)}
	})})
	// The pixel is in the cell at (1, 0).
	refill := func(focus, before, after mgl32.Vec3) {
		t.Helper()
		g := make(chan struct{})
		gate.Store(&g)
		check(t, l.Update(focus))
		w.draw(fromAbove(black, 8)).Want(44, 36, before)
		close(g)
		check(t, l.Wait(t.Context()))
		w.draw(fromAbove(black, 8)).Want(44, 36, after)
	}
	refill(black, black, green)
	if got := w.draw(fromAbove(black, 8)).Count(red); got != 4*tilePixels {
		t.Errorf("%d pixels are at level 0", got)
	}
	refill(mgl32.Vec3{1}, green, red)
	changed.Store(true)
	l.Invalidate(stream.Around(mgl32.Vec3{1.5, 0, 0.5}, 0.1))
	refill(mgl32.Vec3{1}, red, blue)
	if got := w.draw(fromAbove(black, 8)).Count(blue); got != tilePixels {
		t.Errorf("%d pixels were filled again", got)
	}
}

func TestAModelsLevelOfDetailFollowsEachCellsDistance(t *testing.T) {
	w := newWorld(t)
	levels := rendertest.Must(model.NewLevels(w.scope, "tile", model.Level{Model: w.tile, UpTo: 2}, model.Level{Model: w.shape(model.Box(1, 0.1, 1), red)}))
	settle(t, w.layer(stream.Config{Models: []model.Model{levels}, CellSize: 1, Radius: 4, Fill: paving(plain)}), black)
	f := fromAbove(black, 8)
	f.Camera.Position[1] = 0.5
	p := w.draw(f)
	p.Want(36, 36, white)
	p.Want(60, 36, red)
}

func TestInstancesShrinkAwayTowardsTheRadius(t *testing.T) {
	w := newWorld(t)
	l := w.layer(stream.Config{CellSize: 1, Radius: 3.5, Fade: 2, Fill: paving(plain)})
	// The camera is over the middle of a cell, so the tiles along the row are 0, 1, 2, 3 and 4 m away.
	centre := mgl32.Vec3{0.5, 0, 0.5}
	for _, c := range []struct {
		radius float32
		pixels int
	}{{3.5, 4 + 8 + 6 + 2}, {10, 32}} {
		l.SetRadius(c.radius)
		settle(t, l, centre)
		p, pixels := w.draw(fromAbove(centre, 8)), 0
		for x := 32; x < 64; x++ {
			pixels += int(p.RGBAAt(x, 32).R / 255)
		}
		if pixels != c.pixels {
			t.Errorf("radius %v: %d pixels of the row are covered, want %d", c.radius, pixels, c.pixels)
		}
	}
}

func TestWindBendsTheTopsOfSwayingInstances(t *testing.T) {
	for _, sway := range []float32{0, 0.2} {
		w := newWorld(t)
		settle(t, w.layer(stream.Config{
			Models: []model.Model{w.shape(model.Quad(0.125, 2), white)}, Radius: 0.1, Sway: sway,
			Fill: func(_ context.Context, _ stream.Cell, out *stream.Batch) error {
				out.Add(stream.Instance{})
				return nil
			},
		}), mgl32.Vec3{16, 0, 16})
		f := rendertest.Flat()
		calm := w.draw(f)
		f.Wind = mgl32.Vec3{10, 0, 0}
		windy := w.draw(f)
		f.Seconds = 1
		later := w.draw(f)
		calm.Want(32, 0, white)
		windy.Want(32, 63, white)
		if moved := windy.Differing(calm) > 0; moved != (sway > 0) || moved != (later.Differing(windy) > 0) {
			t.Errorf("sway %v: the wind moved %d pixels, and time %d", sway, windy.Differing(calm), later.Differing(windy))
		}
		if sway > 0 {
			windy.Want(32+19, 0, white) // 0.2 × 10 m/s × a gust of 0.6 × half a metre
		}
	}
}

func TestALayerCastsShadowsUnlessToldNotTo(t *testing.T) {
	shade := func(noShadows bool) uint8 {
		w := newWorld(t)
		matte := rendertest.Must(model.NewMaterial(w.scope, model.MaterialConfig{Terrain: true}))
		settle(t, w.terrain(stream.TerrainConfig{Material: matte, Radius: 32, Fill: shaped(func(_, _ float64) float64 { return -2 })}), black)
		settle(t, w.layer(stream.Config{CellSize: 1, Radius: 1, NoShadows: noShadows, Fill: paving(plain)}), black)
		f := render3d.Daylight()
		f.Camera = render3d.LookAt(mgl32.Vec3{0, -0.5, 4}, mgl32.Vec3{0, -2, 0})
		f.Sun.Towards, f.Sun.Shadows = green, render3d.Shadows{Distance: 10, Cascades: 1, Resolution: 256}
		return w.draw(f).RGBAAt(32, 32).R
	}
	if shadowed, lit := shade(false), shade(true); int(shadowed)+50 > int(lit) {
		t.Errorf("the ground is %d under a layer that casts, and %d under one that does not", shadowed, lit)
	}
}

func TestCellsAreStillDrawnAfterTheirModelGrows(t *testing.T) {
	w := newWorld(t)
	mesh := rendertest.Must(model.NewMesh(w.scope, "tile", model.Box(1, 0.1, 1)))
	tile := rendertest.Must(model.New(w.scope, "tile", model.Part{Mesh: mesh, Material: w.white}))
	l := w.layer(stream.Config{Models: []model.Model{tile}, CellSize: 1, Radius: 1, Fill: paving(plain)})
	settle(t, l, black)
	check(t, mesh.Rewrite(model.Box(100, 0.1, 100)))
	settle(t, l, black)
	w.draw(fromAbove(mgl32.Vec3{40}, 8)).Want(32, 32, white)
}
