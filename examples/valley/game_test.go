package main

import (
	"io"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
)

func openGame(t *testing.T, open func(testing.TB, render3d.Config) *render3d.Renderer, args ...string) *game {
	o := rendertest.Must(parseOptions(slices.Concat(tiny, args), io.Discard))
	g := rendertest.Must(newGame(open(t, rendererConfig(o)), o))
	g.repeatable = true
	return g
}

// Each frame has 500 animated actors, a spawn, a newly filled cell and the HUD.
func TestABusyFrameMakesNoGarbage(t *testing.T) {
	const actors = 500
	// Some places in the herd stay empty, as deer do not come in the water.
	g := openGame(t, rendertest.OpenPlain, "-creatures", "650")
	meadow := g.level.streams[len(g.level.streams)-1].(stream.Layer)
	play := func() {
		spawned, fills := g.herd.spawned, meadow.Stats().Fills
		// The third place is a bird's, which is never refused.
		g.herd.creatures[2].life = 0
		// The hiker crosses into a new cell, and the herd keeps up.
		g.hiker.at[0] += meadowCellMetres
		for n := range g.herd.creatures {
			g.herd.creatures[n].at[0] += meadowCellMetres
		}
		rendertest.Check(t, g.step(controls{move: mgl32.Vec2{1, 0}}, 1.0/60))
		rendertest.Check(t, g.r.Render(&g.frame))
		if g.herd.alive < actors || g.herd.spawned == spawned || meadow.Stats().Fills == fills || len(g.hud.canvas.Indices) == 0 {
			t.Fatalf("the frame is not busy: %d actors, %d spawns, %d fills", g.herd.alive, g.herd.spawned-spawned, meadow.Stats().Fills-fills)
		}
	}
	const warmUp = 40
	frames, played := rendertest.Count(10_000), -warmUp
	var first, last runtime.MemStats
	alloctest.None(t, warmUp, frames, func() {
		if played == 0 {
			runtime.ReadMemStats(&first)
		}
		play()
		if played++; played == frames {
			runtime.ReadMemStats(&last)
		}
	})
	// The runtime collects every two minutes, whatever the heap does.
	if n := uint64(last.NumGC - first.NumGC); n > (last.LastGC-first.LastGC)/120e9 && alloctest.Judged() {
		t.Errorf("%d collections in %d frames", n, frames)
	}
}

func TestALevelLoadsUnseenAndHomeIsAsItWasLeft(t *testing.T) {
	g := openGame(t, rendertest.Open)
	look := func(steps int) rendertest.Picture {
		rendertest.Check(t, g.step(controls{loadSteps: steps}, 0))
		g.frame.Overlay = nil
		return rendertest.Capture(t, g.r, &g.frame)
	}
	opening := look(0)

	// This level lies on top of home, so it would show if it were not hidden.
	winter := seasons[2]
	winter.site = g.home.site
	g.travel(&winter)
	if changed := look(len(buildSteps) - 1).Differing(opening); changed > 0 || g.next == nil {
		t.Errorf("%d pixels changed while a level was loading", changed)
	}
	if snow := mean(look(1), 10, 80, 35, 95); snow[2] < 0.7 {
		t.Errorf("the ground is %v after the load, and not snow", snow)
	}
	for _, next := range []*season{&seasons[1], g.home.season} {
		left := g.level
		g.travel(next)
		look(len(buildSteps))
		if left.scope.Valid() || g.origin != next.site {
			t.Errorf("in %s the origin is %v, and the last level is still loaded: %v", next.name, g.origin, left.scope.Valid())
		}
	}
	if changed := look(0).Differing(opening); changed > 0 {
		t.Errorf("%d pixels of home changed during a journey of 100 km", changed)
	}
}
