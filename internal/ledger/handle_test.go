package ledger

import "testing"

func TestStaleHandleCannotReachItsSuccessor(t *testing.T) {
	w := openWorld(t, Options{})
	old := handle(w.textures.Create(w.Root(), "old"))
	old.Release()
	next := handle(w.textures.Create(w.Root(), "next"))
	old.Release()
	Handle{}.Release()
	w.Root().Release()
	_, err := w.textures.Resolve(old)
	wantError(t, err, ErrStale, "texture")
	if _, ok := w.textures.SlotOf(old); ok || next.slot != old.slot || next.Name() != "next" || w.polls != 1 {
		t.Errorf("stale slot resolved: %v; successor %q in slot %d; %d polls", ok, next.Name(), next.slot, w.polls)
	}
	old.Misused()
	var f Figures
	if w.ReadFigures(&f); f.Misuses != 1 {
		t.Errorf("counted %d misuses", f.Misuses)
	}
}

func TestDebugPanicNamesTheResourceAfterItsSlotIsReused(t *testing.T) {
	w := openWorld(t, Options{Debug: true, Track: true})
	old := handle(w.textures.Create(w.Root(), "bark"))
	old.Release()
	handle(w.textures.Create(w.Root(), "next"))
	defer func() {
		err, _ := recover().(error)
		wantError(t, err, ErrStale, `texture "bark", made at internal/ledger/handle_test.go:`)
	}()
	old.Misused()
}

func TestHandlesOfAnotherLedgerAreRefused(t *testing.T) {
	a, b := openWorld(t, Options{}), openWorld(t, Options{})
	fox := a.model(a.Root(), "fox")
	_, err := b.models.Resolve(fox)
	wantError(t, err, ErrForeign, `model "fox"`)
	_, err = fox.Retain(b.Root())
	wantError(t, err, ErrForeign)
}

func TestAnActorKeepsItsModelListed(t *testing.T) {
	w := openWorld(t, Options{})
	level := w.Root().NewScope("level")
	fox := w.model(level, "fox")
	calf := w.actor(w.Root(), fox)
	level.Release()
	wantError(t, fox.Err(), ErrStale, `model "fox"`)
	if got, want := w.Groups()[2].String(), `model "fox" kept alive by an actor in "root"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	calf.Release()
	if err := w.Close(); err != nil {
		t.Error(err)
	}
}

func BenchmarkSlot(b *testing.B) {
	w := openWorld(b, Options{})
	h := w.actor(w.Root(), w.model(w.Root(), "fox"))
	for b.Loop() {
		h.Slot()
	}
}
