package leaktest

import (
	"errors"
	"slices"
	"testing"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// Renderer opens a headless renderer with tracking on, and closes it when the test ends. Each
// function may change its configuration first: a small picture, say, makes a software driver quick.
// Without a driver the test fails, and is not skipped. What the test still holds at its end is
// freed, and is no failure. Nor is memory that the driver keeps, which is logged.
func Renderer(t testing.TB, configure ...func(*render3d.Config)) *render3d.Renderer {
	t.Helper()
	config := render3d.Config{Track: true}
	for _, change := range configure {
		change(&config)
	}
	r, err := render3d.New(config)
	if err != nil {
		t.Fatalf("leaktest: %v", err)
	}
	t.Cleanup(func() {
		if err := r.Close(); !onlyLeaks(err) {
			t.Errorf("leaktest: %v", err)
		}
		closed := new(vkmem.Snapshot)
		if r.Root().ReadSnapshot(closed); closed.LiveObjects() == 0 && closed.Callbacks.LiveBytes != 0 {
			t.Logf("leaktest: the driver, the loader or a layer kept %d B after Close, which is not the game's leak", closed.Callbacks.LiveBytes)
		}
	})
	return r
}

// onlyLeaks reports whether err says no more than that something was never released.
// Close joins that with the device's own errors.
func onlyLeaks(err error) bool {
	if joined, ok := errors.AsType[joinedError](err); ok {
		return !slices.ContainsFunc(joined.Unwrap(), func(err error) bool { return !onlyLeaks(err) })
	}
	return err == nil || errors.Is(err, vkmem.ErrLeaked)
}

type joinedError interface {
	error
	Unwrap() []error
}
