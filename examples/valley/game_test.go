package main

import (
	"fmt"
	"io"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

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

// The field report "frame garbage".
func TestABusyFrameMakesNoGarbage(t *testing.T) {
	const actors = 500
	// Some places in the herd stay empty, as deer do not come in the water.
	g := openGame(t, rendertest.OpenPlain, "-creatures", "650")
	meadow := g.level.streams[len(g.level.streams)-1].(stream.Layer)
	play := func(frames int) {
		for i := range frames {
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
				t.Fatalf("frame %d is not busy: %d actors, %d spawns, %d fills", i, g.herd.alive, g.herd.spawned-spawned, meadow.Stats().Fills-fills)
			}
		}
	}
	play(40)

	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 0
	earlier := allocationsByStack()
	frames := rendertest.Count(10_000)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	runtime.MemProfileRate = 1
	play(frames)
	runtime.MemProfileRate = 0
	runtime.ReadMemStats(&after)
	later := allocationsByStack()

	t.Logf("%d allocations, the runtime's included, and %d collections in %d frames", after.Mallocs-before.Mallocs, after.NumGC-before.NumGC, frames)
	if raceDetector() {
		return
	}
	for stack, count := range later {
		// A cache that is refilled in most frames is garbage too, whoever owns it.
		if count -= earlier[stack]; count > 0 && (!runtimeCache.MatchString(stack) || count > int64(frames/2)) {
			t.Errorf("%d allocations in %d frames at%s", count, frames, stack)
		}
	}
	// The runtime collects every two minutes, whatever the heap does.
	if ticks := (after.LastGC - before.LastGC) / 120e9; uint64(after.NumGC-before.NumGC) > ticks {
		t.Errorf("%d collections in %d frames", after.NumGC-before.NumGC, frames)
	}
}

// The race detector has sync.Pool drop what it is given, so allocations are not judged under it.
func raceDetector() bool {
	build, _ := debug.ReadBuildInfo()
	return slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// The runtime allocates for itself as goroutines move between threads, and refills each sync.Pool after a collection.
var runtimeCache = regexp.MustCompile(`runtime\.(acquireSudog|allocm|gcBg|bgscavenge)|sync\.\(\*Pool\)`)

func allocationsByStack() map[string]int64 {
	for range 3 {
		runtime.GC() // the profile is up to two collections behind
	}
	size, _ := runtime.MemProfile(nil, true)
	records := make([]runtime.MemProfileRecord, size+64) // asking may add a few
	size, _ = runtime.MemProfile(records, true)
	counts := map[string]int64{}
	for _, record := range records[:size] {
		stack := ""
		for frames, more := runtime.CallersFrames(record.Stack()), true; more; {
			var frame runtime.Frame
			frame, more = frames.Next()
			stack += fmt.Sprintf("\n\t%s:%d", frame.Function, frame.Line)
		}
		if !strings.Contains(stack, "allocationsByStack") {
			counts[stack] += record.AllocObjects
		}
	}
	return counts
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
