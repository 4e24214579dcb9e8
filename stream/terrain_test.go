package stream_test

import (
	"context"
	"errors"
	"image"
	"image/color"
	"io"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

type terrainFill = func(context.Context, stream.Cell, *stream.Samples) error

func shaped(height func(x, z float64) float64) terrainFill {
	return func(_ context.Context, _ stream.Cell, out *stream.Samples) error {
		for i := range out.Heights {
			out.Heights[i] = float32(height(out.At(i)))
		}
		return nil
	}
}

// hills repeat every 50 m.
func hills(x, z float64) float64 { return 3 * math.Sin(x*math.Pi/25) * math.Cos(z*math.Pi/12.5) }

// layered is a terrain material whose layers are red, green, blue, and a chequer of black and white.
func (w *world) layered(unlit bool) model.Material {
	var layers [4]image.Image
	for i, c := range []color.RGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}} {
		layer := image.NewRGBA(image.Rect(0, 0, 2, 2))
		for k := range 4 {
			if layer.SetRGBA(k%2, k/2, c); i == 3 && k%3 != 0 {
				layer.SetRGBA(k%2, k/2, color.RGBA{A: 255})
			}
		}
		layers[i] = layer
	}
	array := rendertest.Must(tex.Upload(w.scope, rendertest.Must(tex.FromImage(layers[0], layers[1:]...)), tex.Config{Nearest: true, NoMips: true}))
	check(w.t, w.r.Settle())
	return rendertest.Must(model.NewMaterial(w.scope, model.MaterialConfig{Terrain: true, Unlit: unlit, Arrays: [2]tex.Texture{array}}))
}

// byLevel is flat ground in the layer of its level's number.
func byLevel(_ context.Context, c stream.Cell, out *stream.Samples) error {
	for i := range out.Weights {
		out.Weights[i][c.Level] = 5
	}
	return nil
}

func TestNoSkyShowsThroughTheSeams(t *testing.T) {
	for name, fill := range map[string]terrainFill{
		// Coarse cells miss these trenches, which are far deeper than any skirt.
		"trenches": shaped(func(x, z float64) float64 { return -12 * math.Abs(math.Mod(x+z, 2)) }),
		// Stitching cannot close the gaps between these cells, so only the skirts do.
		"heights that differ by level": func(_ context.Context, c stream.Cell, out *stream.Samples) error {
			for i := range out.Heights {
				out.Heights[i] = float32(c.Level)
			}
			return nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			check(t, w.r.Resize(256, 256))
			settle(t, w.terrain(stream.TerrainConfig{Material: w.layered(true), CellSize: 8, Quads: 8, Radius: 200, Fill: fill}), black)
			f := rendertest.Flat()
			f.Camera = render3d.Camera{Position: mgl32.Vec3{1, 30, 2}, Direction: mgl32.Vec3{0, -1, 0}, FovDegrees: 130}
			if sky := w.draw(f).Count(black); sky != 0 {
				t.Errorf("%d pixels show the sky", sky)
			}
		})
	}
}

func TestGroundGetsCoarserWithDistanceAndIsNeverLost(t *testing.T) {
	w := newWorld(t)
	ground := w.terrain(stream.TerrainConfig{
		Material: w.layered(true), CellSize: 4, Quads: 2, Levels: 3, Radius: 100, UploadBytesPerUpdate: 2000, Fill: byLevel,
	})
	settle(t, ground, black)
	p := w.draw(fromAbove(black, 96))
	p.Want(33, 33, red)
	p.Want(45, 33, green)
	p.Want(62, 62, blue)

	// The cells in view are all replaced, a few at each Update.
	focus := mgl32.Vec3{28, 0, 28}
	for check(t, ground.Update(focus)); ground.Stats().Pending > 0; check(t, ground.Update(focus)) {
		if holes := w.draw(fromAbove(black, 64)).Count(black); holes != 0 {
			t.Fatalf("%d pixels are bare, with %+v", holes, ground.Stats())
		}
	}
	p = w.draw(fromAbove(black, 64))
	p.Want(60, 60, red)
	p.Want(4, 4, blue)
}

func TestWeightsBlendTheLayersAndTilesRepeat(t *testing.T) {
	w := newWorld(t)
	ground := w.terrain(stream.TerrainConfig{Material: w.layered(true), CellSize: 3, Quads: 6, Radius: 8, Levels: 1, TileSize: 2,
		Fill: func(_ context.Context, _ stream.Cell, out *stream.Samples) error {
			for i := range out.Weights {
				out.Weights[i] = mgl32.Vec4{1, 3}
				if x, _ := out.At(i); x >= 0 {
					out.Weights[i] = mgl32.Vec4{3: 1}
				}
			}
			return nil
		}})
	settle(t, ground, black)
	p := w.draw(fromAbove(black, 8))
	p.Want(8, 8, mgl32.Vec3{0.25, 0.75, 0})
	for i := range 4 * 8 {
		x, z := 4+i%4, i/4
		p.Want(8*x+4, 8*z+4, white.Mul(float32((x+z+1)%2)))
	}
}

func TestAnOrdinaryMaterialKeepsItsColourOnTerrain(t *testing.T) {
	w := newWorld(t)
	green := mgl32.Vec3{0, 0.5, 0.25}
	grass := rendertest.Must(model.NewMaterial(w.scope, model.MaterialConfig{BaseColor: green.Vec4(1), Unlit: true}))
	settle(t, w.terrain(stream.TerrainConfig{Material: grass, CellSize: 4, Quads: 2, Radius: 8, Levels: 1, Fill: shaped(hills)}), black)
	w.draw(fromAbove(black, 8)).Want(8, 8, green)
}

func TestLightingIsContinuousAcrossCells(t *testing.T) {
	// The samples are the same, and only the seams are in other places.
	draw := func(cellSize float32, quads int) rendertest.Picture {
		w := newWorld(t)
		matte := rendertest.Must(model.NewMaterial(w.scope, model.MaterialConfig{Terrain: true}))
		settle(t, w.terrain(stream.TerrainConfig{Material: matte, CellSize: cellSize, Quads: quads, Levels: 1, Radius: 30, Fill: shaped(hills)}), black)
		f := render3d.Daylight()
		f.Camera, f.Sun.Towards = fromAbove(black, 40).Camera, mgl32.Vec3{1, 0.5, 1}
		return w.draw(f)
	}
	few, many := draw(32, 16), draw(4, 2)
	if n := many.Differing(few); n != 0 || rendertest.Distance(few.RGBAAt(32, 32), few.RGBAAt(32, 52)) < 30 {
		t.Errorf("%d pixels differ; the slopes are %v and %v", n, few.RGBAAt(32, 32), few.RGBAAt(32, 52))
	}
}

func TestAShiftedOriginDrawsTheSame100KilometresOut(t *testing.T) {
	w := newWorld(t)
	ground := w.terrain(stream.TerrainConfig{Material: w.layered(false), CellSize: 25, Quads: 16, Radius: 100, Levels: 2, TileSize: 1.0 / 16,
		Fill: func(ctx context.Context, c stream.Cell, out *stream.Samples) error {
			for i := range out.Weights {
				out.Weights[i] = mgl32.Vec4{1: 1, 3: 1}
			}
			return shaped(hills)(ctx, c, out)
		}})
	pebbles := w.layer(stream.Config{CellSize: 0.125, Radius: 0.5, Fill: paving(func(stream.Cell) stream.Instance {
		return stream.Instance{Scale: 0.03, Tint: red.Vec4(1)}
	})})
	// A pixel is 3 mm, and a float32 steps by 8 mm at 100 km.
	draw := func(at mgl32.Vec3) rendertest.Picture {
		settle(t, ground, at)
		settle(t, pebbles, at)
		f := render3d.Daylight()
		f.Camera = render3d.LookAt(at.Add(mgl32.Vec3{-0.013, 0.171, 0.052}), at.Add(mgl32.Vec3{-0.013, 0, 0.01}))
		return w.draw(f)
	}
	home, far := draw(black), mgl32.Vec3{100_000, 0, -100_000}
	if home.Count(black) > 0 || home.RGBAAt(0, 0) == home.RGBAAt(63, 63) && home.RGBAAt(0, 0) == home.RGBAAt(20, 40) {
		t.Fatal("the picture has no detail to lose")
	}
	if n := draw(far).Differing(home); n < 100 {
		t.Fatalf("only %d pixels jitter with no shift, so this test shows nothing", n)
	}
	fills := ground.Stats().Fills + pebbles.Stats().Fills
	w.r.ShiftOrigin(far)
	if n := draw(black).Differing(home); n > 4 {
		t.Errorf("%d pixels differ from those at home", n)
	}
	if refills := ground.Stats().Fills + pebbles.Stats().Fills - fills; refills != 0 {
		t.Errorf("the shift caused %d fills", refills)
	}
}

func TestInvalidateReachesEveryLevelAndTheBorders(t *testing.T) {
	ground := newWorld(t).terrain(stream.TerrainConfig{CellSize: 8, Quads: 8, Levels: 2, Radius: 32, Fill: shaped(hills)})
	settle(t, ground, black)
	for x, want := range map[float32]int64{4: 2, 7.5: 3, 0.5: 4} {
		before := ground.Stats().Fills
		ground.Invalidate(stream.Around(mgl32.Vec3{x, 0, 4}, 0))
		if settle(t, ground, black); ground.Stats().Fills-before != want {
			t.Errorf("a change at x = %v took %d fills, want %d", x, ground.Stats().Fills-before, want)
		}
	}
}

func TestTheCoarserCellStandsInForOneThatFails(t *testing.T) {
	for want, spoil := range map[string]func(*stream.Samples) error{
		"EOF":             func(*stream.Samples) error { return io.EOF },
		"z = -2 is NaN":   func(out *stream.Samples) error { out.Heights[1] = nan; return nil },
		"are 3 heights a": func(out *stream.Samples) error { out.Heights = out.Heights[:3]; return nil },
	} {
		w := newWorld(t)
		ground := w.terrain(stream.TerrainConfig{Name: "moor", Material: w.layered(true), CellSize: 4, Quads: 2, Levels: 2, Radius: 16,
			Fill: func(ctx context.Context, c stream.Cell, out *stream.Samples) error {
				if c == (stream.Cell{}) {
					return spoil(out)
				}
				return byLevel(ctx, c, out)
			}})
		err := errors.Join(ground.Update(black), ground.Wait(t.Context()))
		if err == nil || !strings.Contains(err.Error(), `terrain "moor": cell (0, 0) at level 0`) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		p := w.draw(fromAbove(black, 16))
		p.Want(40, 40, green)
		p.Want(24, 24, red)
	}
}

func TestAFourKilometreWalkStaysWithinItsChunks(t *testing.T) {
	w := newWorld(t)
	var fills atomic.Int64
	ground := w.terrain(stream.TerrainConfig{Quads: 2, Fill: func(context.Context, stream.Cell, *stream.Samples) error {
		fills.Add(1)
		return nil
	}})
	var first, now vkmem.Snapshot
	for step := range 11 {
		focus := mgl32.Vec3{400 * float32(step), 0, -37 * float32(step)}
		settle(t, ground, focus)
		if w.draw(fromAbove(focus, 5700)).Count(black) != 0 { // its corners are 4 km away
			t.Fatalf("step %d: the ground does not reach", step)
		}
		if w.read(&now); step == 0 {
			first = now
		}
		if s := ground.Stats(); s.Dropped != 0 || s.Chunks > 512 || s.Fills != fills.Load() || now.Device.Holders.ChunkArenas != first.Device.Holders.ChunkArenas {
			t.Fatalf("step %d: %+v", step, s)
		}
	}
	ground.Release()
	if w.read(&now); now.Records.Chunks.Live != 0 || now.Device.Holders.ChunkArenas != 0 || !errors.Is(ground.Update(black), vkmem.ErrStale) {
		t.Errorf("released: %+v, %+v", now.Records.Chunks, now.Device.Holders)
	}
}
