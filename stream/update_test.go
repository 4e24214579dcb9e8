package stream_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/vkmem"
)

func fillOne(_ context.Context, _ stream.Cell, out *stream.Batch) error {
	out.Add(stream.Instance{})
	return nil
}

func TestAFullChunkPoolGivesUpWhatIsWantedLeast(t *testing.T) {
	w := &world{t: t, r: rendertest.Open(t, render3d.Config{Chunks: render3d.Pool{Limit: 12}})}
	w.scope = w.r.NewScope("valley")
	w.tile = w.shape(model.Box(1, 1, 1), white)
	config := stream.Config{CellSize: 4, Radius: 4, MaxInstances: 1000, Fill: fillOne}
	first, second := w.layer(config), w.layer(config)
	for _, layer := range []stream.Layer{first, second} {
		for step := range 20 {
			if settle(t, layer, mgl32.Vec3{4 * float32(step), 0, 0}); layer.Stats().Drawn != 4 {
				t.Fatalf("step %d: %+v", step, layer.Stats())
			}
		}
	}
	if got := first.Stats(); got.Drawn != 4 {
		t.Errorf("the other layer lost cells in range: %+v", got)
	}

	// Far more cells are in range than the pool has records, before and after a move.
	first.SetRadius(40)
	for _, x := range []float32{0, 20} {
		_ = first.Update(mgl32.Vec3{x + 2, 0, 2})
		for range 20 {
			if err := first.Wait(t.Context()); !errors.Is(err, vkmem.ErrPoolFull) {
				t.Fatalf("got %v, want a full pool", err)
			}
		}
		underfoot := false
		check(t, first.Inspect(func(c stream.Cell, _ []stream.Instance) { underfoot = underfoot || c == stream.Cell{X: int(x / 4)} }))
		if !underfoot {
			t.Errorf("at x = %v, the nearest cell is missing", x)
		}
	}
	first.SetRadius(4)
	if settle(t, first, mgl32.Vec3{}); first.Stats().Drawn != 4 {
		t.Errorf("it did not recover: %+v", first.Stats())
	}
}

// No fill returns until all have been cancelled, so waiting for each layer in turn leaves some behind.
func TestEndingManyLayersCancelsAllBeforeItWaits(t *testing.T) {
	for name, end := range map[string]func(*render3d.Renderer, vkmem.Scope){
		"Release": func(_ *render3d.Renderer, s vkmem.Scope) { s.Release() },
		"Close":   func(r *render3d.Renderer, _ vkmem.Scope) { _ = r.Close() },
	} {
		const layers = 3
		r := rendertest.Must(render3d.New(render3d.Config{Width: 16, Height: 16}))
		scope, began, all := r.NewScope("level"), make(chan bool), make(chan bool)
		box := rendertest.Shape(scope, model.Box(1, 1, 1), model.MaterialConfig{})
		var cancelled, returned atomic.Int32
		var alone atomic.Bool
		for range layers {
			layer := rendertest.Must(stream.NewLayer(scope.NewScope("part"), stream.Config{
				Models: []model.Model{box}, MaxInstances: 100, Workers: 1,
				Fill: func(ctx context.Context, _ stream.Cell, _ *stream.Batch) error {
					began <- true
					<-ctx.Done()
					if cancelled.Add(1) == layers {
						close(all)
					}
					select {
					case <-all:
					case <-time.After(900 * time.Millisecond):
						alone.Store(true)
					}
					time.Sleep(10 * time.Millisecond)
					returned.Add(1)
					return nil
				},
			}))
			check(t, layer.Update(mgl32.Vec3{}))
			<-began
		}
		if end(r, scope); alone.Load() || returned.Load() != layers {
			t.Errorf("%s: %d fills have returned; one was waited for alone: %v", name, returned.Load(), alone.Load())
		}
		_ = r.Close()
	}
}

func TestAPanicInInspectLeavesTheLayerWorking(t *testing.T) {
	layer := newWorld(t).layer(stream.Config{CellSize: 4, Radius: 4, MaxInstances: 1000, Fill: fillOne})
	settle(t, layer, mgl32.Vec3{})
	func() {
		defer func() { _ = recover() }()
		err := layer.Inspect(func(stream.Cell, []stream.Instance) { panic("the game's bug") })
		t.Errorf("the panic was lost: %v", err)
	}()
	if settle(t, layer, mgl32.Vec3{40, 0, 0}); layer.Stats().Drawn != 4 {
		t.Errorf("%+v", layer.Stats())
	}
}
