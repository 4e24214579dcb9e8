package stream_test

import (
	"context"
	"errors"
	"io"
	"math"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/vkmem"
)

var (
	nan        = float32(math.NaN())
	everywhere = stream.Around(mgl32.Vec3{}, float32(math.Inf(1)))
)

// signed fills a cell with instances that say which cell they are from, and which they are in it.
func signed(count func(stream.Cell) int) func(context.Context, stream.Cell, *stream.Batch) error {
	return func(_ context.Context, c stream.Cell, out *stream.Batch) error {
		for i := range count(c) {
			out.Add(stream.Instance{Position: mgl32.Vec3{float32(c.X), float32(i), float32(c.Z)}})
		}
		return nil
	}
}

func always(n int) func(stream.Cell) int { return func(stream.Cell) int { return n } }

// checkSigned reads the device's copy of every cell, and counts the cells.
func checkSigned(t *testing.T, l stream.Layer, count func(stream.Cell) int) (cells int) {
	t.Helper()
	check(t, l.Inspect(func(c stream.Cell, instances []stream.Instance) {
		if cells++; len(instances) != count(c) {
			t.Fatalf("%v has %d instances, want %d", c, len(instances), count(c))
		}
		for i, in := range instances {
			if in.Position != (mgl32.Vec3{float32(c.X), float32(i), float32(c.Z)}) {
				t.Fatalf("instance %d of %v is at %v", i, c, in.Position)
			}
		}
	}))
	return cells
}

func TestLongWalkLevelsOffAndEveryChunkHoldsItsOwnCell(t *testing.T) {
	w := newWorld(t)
	// Most cells are sparse, some are empty, and a belt is dense enough to overflow.
	density := func(c stream.Cell) int {
		n := int(uint32(c.X*7919+c.Z*104729)>>3) % 40
		if c.X&63 >= 48 {
			return n * n
		}
		return n
	}
	l := w.layer(stream.Config{CellSize: 1, Radius: 4, MaxChunks: 256, MaxInstances: 8000, Fill: signed(density)})
	var focus mgl32.Vec3
	var first, now vkmem.Snapshot
	var most stream.Stats
	for step := range max(rendertest.Count(10_000), 100) {
		if focus[0]++; step%37 == 36 {
			focus[2] += 1000
		}
		settle(t, l, focus)
		stats := l.Stats()
		if cells := checkSigned(t, l, density); cells != stats.Chunks+stats.Scratch {
			t.Fatalf("%d cells on the device, and %+v", cells, stats)
		}
		most.Chunks, most.Scratch, most.Dropped = max(most.Chunks, stats.Chunks), max(most.Scratch, stats.Scratch), max(most.Dropped, stats.Dropped)
		if w.read(&now); step == 0 {
			first = now
		}
		if now.Device.ReservedBytes != first.Device.ReservedBytes || now.Device.UsedBytes != first.Device.UsedBytes ||
			now.Records.Chunks.Live != int64(stats.Chunks) {
			t.Fatalf("step %d, with %+v:\n%v", step, stats, vkmem.Compare(&first, &now))
		}
	}
	if most.Chunks != 256 || most.Scratch == 0 || most.Dropped == 0 {
		t.Errorf("the walk did not reach every limit: %+v", most)
	}
}

func TestInstancesComeBackSortedByModelWithTheirDefaults(t *testing.T) {
	w := newWorld(t)
	full := stream.Instance{
		Position: mgl32.Vec3{1, 2, 3}, Rotation: mgl32.QuatRotate(1, mgl32.Vec3{0.6, 0.8, 0}), Scale: 2,
		Tint: mgl32.Vec4{0.5, 0.25, 1, 1}, Params: mgl32.Vec4{1, -2, 3, 4}, Model: 1,
	}
	plain := func(x float32, m int) stream.Instance {
		return stream.Instance{Position: mgl32.Vec3{x}, Rotation: mgl32.QuatIdent(), Scale: 1, Tint: mgl32.Vec4{1, 1, 1, 1}, Model: m}
	}
	long := full
	long.Rotation = full.Rotation.Scale(5)
	l := w.layer(stream.Config{
		Models: []model.Model{w.tile, w.tile, w.tile}, CellSize: 2, Radius: 0.1, MaxCellInstances: 5,
		Fill: func(_ context.Context, _ stream.Cell, out *stream.Batch) error {
			for _, in := range []stream.Instance{
				{Model: 2}, long, {Position: mgl32.Vec3{nan}}, {Position: mgl32.Vec3{1e30}}, {Scale: -1}, {Scale: nan},
				{Rotation: mgl32.Quat{W: nan}}, {Tint: mgl32.Vec4{nan}}, {Params: mgl32.Vec4{nan}},
				{}, {Position: mgl32.Vec3{7}, Model: 1}, {Position: mgl32.Vec3{8}}, {Position: mgl32.Vec3{9}},
			} {
				out.Add(in)
			}
			return nil
		},
	})
	settle(t, l, mgl32.Vec3{1, 0, 1})
	var got []stream.Instance
	check(t, l.Inspect(func(_ stream.Cell, instances []stream.Instance) { got = append(got, instances...) }))
	want := []stream.Instance{plain(0, 0), plain(8, 0), full, plain(7, 1), plain(0, 2)}
	if len(got) != len(want) || l.Stats().SkippedInstances != 8 {
		t.Fatalf("got %+v, with %+v", got, l.Stats())
	}
	for i, in := range got {
		if in.Rotation.Sub(want[i].Rotation).Len() < 1e-5 && mgl32.Abs(in.Scale-want[i].Scale) < 1e-5 {
			in.Rotation, in.Scale = want[i].Rotation, want[i].Scale
		}
		if in != want[i] {
			t.Errorf("instance %d is %+v, want %+v", i, in, want[i])
		}
	}
}

func TestUpdateKeepsToItsBudgetAndEndsWithEveryCell(t *testing.T) {
	const cellBytes = 100 * 64
	for budget, mostBytes := range map[int64]int64{1: cellBytes, 2.5 * cellBytes: 2 * cellBytes} {
		l := newWorld(t).layer(stream.Config{CellSize: 1, Radius: 3, UploadBytesPerUpdate: budget, Fill: signed(always(100))})
		for before := (stream.Stats{Pending: 1}); before.Pending > 0; before = l.Stats() {
			time.Sleep(time.Millisecond)
			check(t, l.Update(mgl32.Vec3{}))
			if bytes := l.Stats().UploadedBytes - before.UploadedBytes; bytes > mostBytes {
				t.Fatalf("one Update copied %d B under a budget of %d B", bytes, budget)
			}
		}
		if cells, stats := checkSigned(t, l, always(100)), l.Stats(); cells != 36 || stats.Fills != 36 || stats.Instances != 3600 {
			t.Errorf("%d cells, and %+v", cells, stats)
		}
	}
}

func TestOverflowGoesToScratchAndTheFarthestAreDroppedOnce(t *testing.T) {
	l := newWorld(t).layer(stream.Config{CellSize: 1, Radius: 1, MaxInstances: 20, ScratchInstances: 10, Fill: signed(always(10))})
	for range 3 {
		settle(t, l, mgl32.Vec3{0.5, 0, 0.5})
		if s := l.Stats(); s.Chunks != 4 || s.Scratch != 1 || s.Dropped != 4 || s.Fills != 9 || s.Instances != 50 || s.UsedBytes != s.ArenaBytes {
			t.Fatalf("%+v", s)
		}
	}
	check(t, l.Inspect(func(c stream.Cell, _ []stream.Instance) {
		if c.X != 0 && c.Z != 0 {
			t.Errorf("%v, a corner, was kept", c)
		}
	}))
}

func TestCellsStayCachedUntilTheyAreInvalidated(t *testing.T) {
	l := newWorld(t).layer(stream.Config{CellSize: 10, Radius: 1, Fill: signed(always(3))})
	home, away := mgl32.Vec3{5, 0, 5}, mgl32.Vec3{505, 0, 5}
	expect := func(focus mgl32.Vec3, fills int64, cached int) {
		t.Helper()
		if settle(t, l, focus); l.Stats().Fills != fills || l.Stats().Cached != cached || l.Stats().Instances != 3 {
			t.Errorf("want %d fills and %d cached, got %+v", fills, cached, l.Stats())
		}
	}
	expect(home, 1, 0)
	expect(away, 2, 1)
	expect(home, 2, 1)
	l.Invalidate(stream.Around(away, 1))
	l.Invalidate(stream.Around(home, nan))
	expect(home, 2, 0)
	expect(away, 3, 1)
	l.Invalidate(stream.Area{Min: away.Mul(2), Max: away})
	expect(away, 4, 1)
}

func TestAFailedFillIsNamedOnceAndTheRestCarryOn(t *testing.T) {
	for want, fail := range map[string]func(*stream.Batch) error{
		"EOF":         func(*stream.Batch) error { return io.EOF },
		"no seeds":    func(*stream.Batch) error { panic("no seeds") },
		"has Model 1": func(out *stream.Batch) error { out.Add(stream.Instance{Model: 1}); return nil },
	} {
		var mended atomic.Bool
		l := newWorld(t).layer(stream.Config{Name: "ferns", CellSize: 1, Radius: 1, Fill: func(_ context.Context, c stream.Cell, out *stream.Batch) error {
			if c == (stream.Cell{X: -1}) && !mended.Load() {
				return fail(out)
			}
			return nil
		}})
		var err error
		for err == nil {
			err = l.Update(mgl32.Vec3{})
			runtime.Gosched()
		}
		if text := err.Error(); !strings.HasPrefix(text, `stream: layer "ferns": cell (-1, 0) at level 0: `) || !strings.Contains(text, want) ||
			errors.Is(err, io.EOF) != (want == "EOF") || errors.Is(err, stream.ErrFillPanicked) != (want == "no seeds") {
			t.Errorf("got %v, want %q", err, want)
		}
		if settle(t, l, mgl32.Vec3{}); l.Stats().Failed != 1 || l.Stats().Chunks != 3 {
			t.Errorf("%s: %+v", want, l.Stats())
		}
		if l.Invalidate(everywhere); l.Wait(t.Context()) == nil {
			t.Errorf("%s: Wait did not report the second failure", want)
		}
		mended.Store(true)
		l.Invalidate(everywhere)
		if settle(t, l, mgl32.Vec3{}); l.Stats().Failed != 0 || l.Stats().Chunks != 4 {
			t.Errorf("%s, mended: %+v", want, l.Stats())
		}
	}
}

func TestAFillThatNeverReturnsHoldsUpNothing(t *testing.T) {
	stuck := make(chan struct{})
	defer close(stuck)
	l := newWorld(t).layer(stream.Config{CellSize: 1, Radius: 2, Fill: func(_ context.Context, c stream.Cell, _ *stream.Batch) error {
		if c == (stream.Cell{}) {
			<-stuck
		}
		return nil
	}})
	for check(t, l.Update(mgl32.Vec3{})); l.Stats().Pending > 1; runtime.Gosched() {
		check(t, l.Update(mgl32.Vec3{}))
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if err := l.Wait(ctx); !errors.Is(err, context.DeadlineExceeded) || !strings.Contains(err.Error(), "cell (0, 0)") {
		t.Errorf("Wait gave %v", err)
	}
	if l.Release(); l.Valid() {
		t.Error("the layer is still valid")
	}
}

func workers() int {
	stacks := make([]byte, 1<<20)
	return strings.Count(string(stacks[:runtime.Stack(stacks, true)]), "cells.(*Workers).work(")
}

func awaitNoWorkers(t *testing.T) {
	t.Helper()
	for deadline := time.Now().Add(10 * time.Second); workers() > 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d workers are left", workers())
		}
	}
}

func TestEveryWayOfEndingCancelsTheFillsAndLeavesNoGoroutine(t *testing.T) {
	for name, end := range map[string]func(*world, stream.Layer){
		"Release":       func(_ *world, l stream.Layer) { l.Release() },
		"Clear":         func(_ *world, l stream.Layer) { l.Clear() },
		"scope release": func(w *world, _ stream.Layer) { w.scope.Release() },
		"Close":         func(w *world, _ stream.Layer) { _ = w.r.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			var running atomic.Int32
			w := newWorld(t)
			l := w.layer(stream.Config{Workers: 3, Fill: func(ctx context.Context, _ stream.Cell, _ *stream.Batch) error {
				running.Add(1)
				defer running.Add(-1)
				<-ctx.Done()
				return ctx.Err()
			}})
			for check(t, l.Update(mgl32.Vec3{})); running.Load() < 3; {
				runtime.Gosched()
			}
			if workers() < 3 {
				t.Fatal("the workers cannot be seen")
			}
			if end(w, l); running.Load() != 0 {
				t.Errorf("%d fills are still running", running.Load())
			}
			awaitNoWorkers(t)
		})
	}
}

func TestClearFreesEverythingAndTheLayerStartsAgain(t *testing.T) {
	w := newWorld(t)
	empty := w.scope.DeviceBytes()
	l := w.layer(stream.Config{CellSize: 1, Radius: 1, MaxInstances: 1000, ScratchInstances: 100, Fill: signed(always(5))})
	var s vkmem.Snapshot
	for range 2 {
		settle(t, l, mgl32.Vec3{})
		if w.read(&s); checkSigned(t, l, always(5)) != 4 || s.Records.Chunks.Live != 4 || w.scope.DeviceBytes()-empty != 2100*64 || s.Device.Holders.ChunkArenas < 2100*64 {
			t.Errorf("filled: %+v, %+v", l.Stats(), s.Device.Holders)
		}
		l.Clear()
		check(t, l.Wait(t.Context()))
		if w.read(&s); checkSigned(t, l, always(5)) != 0 || s.Records.Chunks.Live != 0 || w.scope.DeviceBytes() != empty || s.Device.Holders.ChunkArenas != 0 {
			t.Errorf("cleared: %+v, %+v", l.Stats(), s.Device.Holders)
		}
	}
}

func TestAbsurdFociAndRadiiAreSafe(t *testing.T) {
	l := newWorld(t).layer(stream.Config{CellSize: 1, Radius: 1, MaxChunks: 16, Fill: signed(always(1))})
	settle(t, l, mgl32.Vec3{0, nan, 0})
	for _, x := range []float32{nan, 1e30, float32(math.Inf(-1))} {
		if err := l.Update(mgl32.Vec3{x}); err == nil || l.Stats().Drawn != 4 {
			t.Errorf("focus %v: %v, %+v", x, err, l.Stats())
		}
	}
	for radius, drawn := range map[float32]int{nan: 0, -1: 0, 0: 0, 2: 16, float32(math.Inf(1)): 24} {
		l.SetRadius(radius)
		if settle(t, l, mgl32.Vec3{1e9}); l.Stats().Drawn != drawn || (l.Stats().Dropped > 0) != (drawn == 24) {
			t.Errorf("radius %v: %+v", radius, l.Stats())
		}
	}
}

func TestAStaleLayerCannotReachItsSuccessor(t *testing.T) {
	w := newWorld(t)
	config := stream.Config{CellSize: 1, Radius: 1, Fill: signed(always(1))}
	old := w.layer(config)
	old.Release()
	l := w.layer(config)
	settle(t, l, mgl32.Vec3{})
	before := l.Stats()
	for _, stale := range []stream.Layer{old, {}} {
		stale.Clear()
		stale.Invalidate(everywhere)
		stale.SetRadius(9)
		stale.SetMask(0)
		stale.Release()
		for _, err := range []error{stale.Update(mgl32.Vec3{50}), stale.Wait(t.Context()), stale.Inspect(nil)} {
			if !errors.Is(err, vkmem.ErrStale) || stale.Valid() || stale.Stats() != (stream.Stats{}) {
				t.Errorf("got %v", err)
			}
		}
	}
	var s vkmem.Snapshot
	settle(t, l, mgl32.Vec3{})
	if w.read(&s); l.Stats() != before || s.StaleUses != 4 {
		t.Errorf("%+v became %+v, with %d stale uses", before, l.Stats(), s.StaleUses)
	}
}

func TestInspectReadsALargeArenaAndLeavesTheDeviceAsItWas(t *testing.T) {
	w := newWorld(t)
	l := w.layer(stream.Config{CellSize: 1, Radius: 3, Fill: signed(always(2500))})
	settle(t, l, mgl32.Vec3{})
	var before, after vkmem.Snapshot
	w.read(&before)
	cells := checkSigned(t, l, always(2500))
	if w.read(&after); cells != 36 || after.Device.Holders != before.Device.Holders || after.LiveObjects() != before.LiveObjects() {
		t.Errorf("%d cells:\n%v", cells, vkmem.Compare(&before, &after))
	}
}

func TestInspectSurvivesAVisitorThatUsesTheLayer(t *testing.T) {
	l := newWorld(t).layer(stream.Config{CellSize: 1, Radius: 1, Fill: signed(always(1))})
	settle(t, l, mgl32.Vec3{})
	var inner error
	outer := l.Inspect(func(stream.Cell, []stream.Instance) {
		inner = l.Update(mgl32.Vec3{9})
		l.Release()
	})
	if inner == nil || outer == nil {
		t.Errorf("Update gave %v, and Inspect %v", inner, outer)
	}
}

func TestStreamingAllocatesNothingOnceWarm(t *testing.T) {
	w := newWorld(t)
	l := w.layer(stream.Config{CellSize: 1, Radius: 3, MaxChunks: 64, Fill: signed(always(20))})
	ground := w.terrain(stream.TerrainConfig{CellSize: 1, Quads: 4, Radius: 16, MaxChunks: 256, Fill: shaped(hills)})
	var focus mgl32.Vec3
	ctx := t.Context()
	step := func() {
		focus[0]++
		check(t, errors.Join(
			l.Update(focus), ground.Update(focus), l.Wait(ctx), ground.Wait(ctx), l.Inspect(func(stream.Cell, []stream.Instance) {})))
		l.Invalidate(stream.Around(focus, 1))
		l.Stats()
	}
	alloctest.None(t, 21, 50, step)
}

func TestPaddingIsInMetresForInstancesAndForGround(t *testing.T) {
	w, frame := newWorld(t), rendertest.Flat()
	frame.Camera = render3d.Camera{Position: mgl32.Vec3{0, 20, 0}, Direction: mgl32.Vec3{0, 1, 0}}
	for _, padding := range []float32{10, 30} {
		w.scope.Release()
		w.scope = w.r.NewScope("padded")
		config := model.MaterialConfig{Unlit: true, Padding: padding}
		small := func(_ context.Context, _ stream.Cell, out *stream.Batch) error {
			out.Add(stream.Instance{Scale: 0.1})
			return nil
		}
		for _, s := range []streaming{
			w.layer(stream.Config{Models: []model.Model{rendertest.Shape(w.scope, model.Quad(1, 1), config)}, Radius: 1, Fill: small}),
			w.terrain(stream.TerrainConfig{
				Material: rendertest.Must(model.NewMaterial(w.scope, config)), Radius: 1, MaxChunks: 8,
				Fill: func(context.Context, stream.Cell, *stream.Samples) error { return nil },
			}),
		} {
			w.draw(frame)
			before := w.r.Stats().Draws
			settle(t, s, mgl32.Vec3{})
			if w.draw(frame); w.r.Stats().Draws > before != (padding > 20) {
				t.Errorf("with %g m of padding, 20 m behind the camera, a %T has %d draws", padding, s, w.r.Stats().Draws-before)
			}
		}
	}
}

// The second cell's copy overwrites one in the same batch. The validation layer fails the test unless a barrier lies between them.
func TestCopiesAreOrderedThoughTheNearestCellNoLongerFits(t *testing.T) {
	w, focus := newWorld(t), mgl32.Vec3{28, 0, 16}
	var grown atomic.Bool
	l := w.layer(stream.Config{Radius: 10, MaxInstances: 100, MaxCellInstances: 1000, Fill: func(_ context.Context, c stream.Cell, out *stream.Batch) error {
		count := 5
		if grown.Load() {
			count = map[int]int{0: 500, 1: 10}[c.X]
		}
		for range count {
			out.Add(stream.Instance{})
		}
		return nil
	}})
	frame := fromAbove(focus, 8)
	check(t, w.r.Render(&frame))
	settle(t, l, focus)
	grown.Store(true)
	l.Invalidate(stream.Around(focus, 100))
	for start := time.Now(); l.Stats().Dropped == 0 || l.Stats().Pending > 0; time.Sleep(20 * time.Millisecond) {
		if check(t, l.Update(focus)); time.Since(start) > time.Minute {
			t.Fatalf("%+v", l.Stats())
		}
	}
	w.draw(frame)
}
