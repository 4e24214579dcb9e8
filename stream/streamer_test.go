package stream_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/vkmem"
)

func TestWalkingAndChangingLevelLeakNothing(t *testing.T) {
	w := newWorld(t)
	layer := stream.Config{Models: []model.Model{w.tile}, CellSize: 1, Radius: 2, MaxChunks: 32, MaxInstances: 500, Fill: signed(always(5))}
	terrain := stream.TerrainConfig{Material: w.white, CellSize: 1, Quads: 2, Radius: 3, MaxChunks: 64, Fill: shaped(hills)}
	l, ground, focus := w.layer(layer), w.terrain(terrain), mgl32.Vec3{}
	t.Run("walk", func(t *testing.T) {
		leaktest.Check(t, w.r, 20, func() {
			focus[0] += 2
			settle(t, l, focus)
			settle(t, ground, focus)
			checkSigned(t, l, always(5))
		})
	})
	t.Run("level", func(t *testing.T) {
		leaktest.Check(t, w.r, 10, func() {
			level := w.scope.NewScope("level")
			defer level.Release()
			settle(t, rendertest.Must(stream.NewLayer(level, layer)), black)
			check(t, rendertest.Must(stream.NewTerrain(level, terrain)).Update(black))
		})
	})
}

func TestFillingTowardsMaxChunksTakesNoMemory(t *testing.T) {
	w := newWorld(t)
	l := w.layer(stream.Config{CellSize: 1, Radius: 2, MaxChunks: 2048, MaxInstances: 10_000, Fill: signed(always(1))})
	ground := w.terrain(stream.TerrainConfig{CellSize: 1, Quads: 2, Levels: 1, Radius: 2, MaxChunks: 2048, Fill: shaped(hills)})
	var before, after vkmem.Snapshot
	check(t, w.r.Trim())
	w.read(&before)
	var focus mgl32.Vec3
	for l.Stats().Chunks < 2048 || ground.Stats().Chunks < 2048 {
		focus[0] += 4
		settle(t, l, focus)
		settle(t, ground, focus)
	}
	w.read(&after)
	if from, to := before.Records.Chunks.Capacity, after.Records.Chunks.Capacity; to != from {
		t.Errorf("the pool of chunk records went from %d to %d", from, to)
	}
	l.Clear()
	ground.Release()
	check(t, w.r.Trim())
	if w.read(&after); after.Records.Chunks.Capacity != 256 {
		t.Errorf("a trim leaves room for %d chunk records, want the 256 of a new renderer", after.Records.Chunks.Capacity)
	}
}

// BenchmarkUpdate times the game thread's share of a million instances, or of 4 km of ground, as the
// focus moves at 30 m/s and 60 frames a second.
func BenchmarkUpdate(b *testing.B) {
	r := rendertest.OpenPlain(b, render3d.Config{})
	for name, s := range map[string]streaming{
		"layer": rendertest.Must(stream.NewLayer(r.Root(), stream.Config{
			Models:   []model.Model{rendertest.Shape(r.Root(), model.Quad(1, 1), model.MaterialConfig{})},
			CellSize: 32, Radius: 270, MaxInstances: 1_000_000, Fill: signed(always(3900)),
		})),
		"terrain": rendertest.Must(stream.NewTerrain(r.Root(), stream.TerrainConfig{
			Material: rendertest.Must(model.NewMaterial(r.Root(), model.MaterialConfig{Terrain: true})), Fill: shaped(hills),
		})),
	} {
		b.Run(name, func(b *testing.B) {
			var focus mgl32.Vec3
			check(b, errors.Join(s.Update(focus), s.Wait(context.Background()), r.Finish()))
			b.ReportAllocs()
			var spent time.Duration
			for b.Loop() {
				focus[0] += 0.5
				start := time.Now()
				check(b, s.Update(focus))
				spent += time.Since(start)
				time.Sleep(time.Millisecond) // the rest of the frame, in which the workers run
			}
			b.ReportMetric(float64(spent.Nanoseconds())/float64(b.N), "ns/op")
		})
	}
}
