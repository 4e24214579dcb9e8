package hardening

import (
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/tex"
)

// allocated is how many bytes of the Go heap some work takes, garbage included.
func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestTrimGivesBackTheHeapOfAPeakThatOthersOutlive(t *testing.T) {
	r, frame := rt.OpenPlain(t, small()), rt.Flat()
	trimmed := func() int64 {
		check(t, r.Trim())
		runtime.GC()
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	unlit := model.MaterialConfig{Unlit: true, BaseColor: red.Vec4(1)}
	quad, paint := rt.Shape(r.Root(), model.Quad(1, 1), unlit), must(model.NewMaterial(r.Root(), model.MaterialConfig{Unlit: true, BaseColor: green.Vec4(1)}))
	hero, sword := rt.Place(r.Root(), quad, -0.5, 0, 0), rt.Place(r.Root(), quad, 0, 0, 0)
	rt.Capture(t, r, &frame)
	before := trimmed()

	level := r.NewScope("level")
	last := rt.Place(level, quad, 0, 0, 100)
	for range 10_000 {
		must(tex.New(level, tex.Pixels{Width: 1, Height: 1}, tex.Config{}))
		room := level.NewScope("room")
		a := rt.Place(room, must(rt.Shape(level, model.Quad(1, 1), unlit).Retain(room)), 0, 0, 100)
		a.Pose(actor.Track{})
		a.SetParams(red.Vec4(1))
		check(t, a.Attach(last, 0))
		last = a
	}
	check(t, r.Render(&frame))
	// These take the last places in each table.
	hero.Pose()
	check(t, sword.SetMaterial(paint))
	check(t, sword.Attach(hero, 0))
	sword.SetTransform(mgl32.Translate3D(1, 0, 0))
	level.Release()

	if left := trimmed() - before; left > 64<<10 {
		t.Errorf("%d B of the heap are left", left)
	}
	p := rt.Capture(t, r, &frame)
	p.Want(4, 8, red)
	p.Want(12, 8, green)
}

func TestTouchingPooledActorsForTheFirstTimeDoesNotAllocate(t *testing.T) {
	const count = 2000
	r := rt.OpenPlain(t, small())
	column := must(model.Load(r.Root(), files, "light.glb"))
	actors, paints := make([]actor.Actor, count), make([]model.Material, count)
	for i := range actors {
		actors[i], paints[i] = rt.Place(r.Root(), column, 0, 0, 100), must(model.NewMaterial(r.Root(), model.MaterialConfig{}))
	}
	// The table of poses mirrors device memory and doubles, so it is grown first.
	parts := slices.Repeat([]model.Part{{Mesh: must(model.NewMesh(r.Root(), "quad", model.Quad(1, 1))), Material: paints[0]}}, 4*count)
	for i := range parts {
		parts[i].Transform = mgl32.Translate3D(float32(i), 0, 0)
	}
	must(model.New(r.Root(), "large", parts...)).Release()
	next, track := 1, actor.Track{Clip: column.Clips()[0], Weight: 1}
	alloctest.None(t, 100, count-101, func() {
		a := actors[next]
		a.Pose(track, track, track)
		a.SetOverride(1, actor.Override{Scale: &white})
		a.SetTint(red.Vec4(1))
		a.SetParams(red.Vec4(1))
		check(t, a.SetMaterial(paints[next]))
		check(t, a.Attach(actors[next/2], 1))
		next++
	})
}
