package ledger

import "testing"

func TestBudgetRefusesGrowthBeneathItAndNamesTheLargestHolders(t *testing.T) {
	w := openWorld(t, Options{})
	level := w.Root().NewScope("valley")
	level.SetBudget(Budget{DeviceBytes: meshBytes + actorBytes})
	cave := level.NewScope("cave")
	fox := w.model(cave, "fox")
	w.actor(cave, fox)
	_, _, err := w.actors.CreateLike(cave, w.models, fox.slot)
	wantError(t, err, ErrBudget, `scope "valley"`, `largest holders: mesh "fox" in "cave" (1000 B), actor "fox"`)
	wantError(t, w.meshes.Charge(0, meshBytes+1), ErrBudget)
	if got := level.DeviceBytes(); got != meshBytes+actorBytes || w.actors.Live() != 1 {
		t.Errorf("the refusals left %d B and %d actors", got, w.actors.Live())
	}
	w.actor(w.Root(), fox)
}

func TestBudgetCallbackHearsOfEachCrossing(t *testing.T) {
	w := openWorld(t, Options{})
	calls := 0
	w.Root().SetBudget(Budget{DeviceBytes: meshBytes, Passed: func(err error) {
		calls++
		wantError(t, err, ErrBudget, `"second"`)
		w.Groups() // would deadlock under the lock
	}})
	w.model(w.Root(), "first")
	for range 2 {
		level := w.Root().NewScope("level")
		w.model(level, "second")
		w.model(level, "third")
		level.Release()
	}
	if calls != 2 {
		t.Errorf("%d calls, want 2", calls)
	}
}
