package main

import (
	"errors"
	"testing"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// levels is what must be the same whenever the same things are alive.
type levels struct{ records, capacity, objects, callbackBytes, usedBytes, reservedBytes, stagingBytes int64 }

// On a busy machine the driver's thread can take longer to free the last submission than Settle waits.
const resettles = 100

func settled(t *testing.T, r *render3d.Renderer) (levels, int64) {
	t.Helper()
	rendertest.Check(t, r.Settle())
	var s vkmem.Snapshot
	r.Root().ReadSnapshot(&s)
	return levels{
		s.Records.Total.Live, s.Records.Total.Capacity, s.LiveObjects(), s.Callbacks.LiveBytes,
		s.Device.UsedBytes, s.Device.ReservedBytes, s.Device.StagingInUseBytes + s.Device.QueuedUploadBytes,
	}, s.Allocations
}

func TestFailingEachAllocationOfALevelsLoadGivesAnErrorAndLeavesNothing(t *testing.T) {
	file := character()
	load := func(r *render3d.Renderer, failing int) error {
		r.FailAllocation(failing)
		level := r.NewScope("level")
		defer level.Release()
		return loadLevel(level, file)
	}
	// failEach returns a round that fails the next allocation in turn, and how many there are.
	failEach := func(t *testing.T, r *render3d.Renderer) (func(), int) {
		// The driver keeps a record for each submission that was ever in flight at once, and a check fills those.
		rendertest.Must(leaktest.Run(r, 1, func() error { return load(r, 0) }, leaktest.WarmUp(1), leaktest.ExtraWindows(0)))
		_, first := settled(t, r)
		rendertest.Check(t, load(r, 0))
		before, last := settled(t, r)
		for range resettles {
			again, _ := settled(t, r)
			before.callbackBytes = min(before.callbackBytes, again.callbackBytes)
		}
		n, count := 0, int(last-first)
		return func() {
			n = n%count + 1
			if err := load(r, n); !errors.Is(err, vkmem.ErrInjected) {
				t.Fatalf("failing allocation %d of %d gave %v", n, count, err)
			}
			after, _ := settled(t, r)
			for i := 0; i < resettles && after.callbackBytes > before.callbackBytes; i++ {
				after, _ = settled(t, r)
			}
			if after != before {
				t.Fatalf("failing allocation %d of %d left %+v, after %+v", n, count, after, before)
			}
		}, count
	}

	t.Run("under the validation layer", func(t *testing.T) {
		round, count := failEach(t, rendertest.Open(t, render3d.Config{}))
		if count < 20 {
			t.Errorf("a load makes only %d allocations", count)
		}
		for range count {
			round()
		}
	})
	t.Run("with the heaps judged", func(t *testing.T) {
		r := rendertest.OpenPlain(t, render3d.Config{})
		round, count := failEach(t, r)
		leaktest.Check(t, r, count, round)
	})
}
