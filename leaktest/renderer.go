package leaktest

import (
	"errors"
	"slices"
	"testing"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// Renderer opens a headless renderer with tracking on, and closes it when the test ends.
// Without a driver the test fails, and is not skipped. What the test still holds at its end is
// freed, and is no failure.
func Renderer(t testing.TB) *render3d.Renderer {
	t.Helper()
	r, err := render3d.New(render3d.Config{Track: true})
	if err != nil {
		t.Fatalf("leaktest: %v", err)
	}
	t.Cleanup(func() {
		if err := r.Close(); !onlyLeaks(err) {
			t.Errorf("leaktest: %v", err)
		}
	})
	return r
}

// onlyLeaks reports whether err says no more than that something was never released.
// Close joins that with the device's own errors.
func onlyLeaks(err error) bool {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return !slices.ContainsFunc(joined.Unwrap(), func(err error) bool { return !onlyLeaks(err) })
	}
	return err == nil || errors.Is(err, vkmem.ErrLeaked)
}

// Check plays round in windows of the given length, fails the test with each finding, and logs each note.
// It calls round on the caller's goroutine, which it locks to its thread. Tracking is on while it
// runs, so r need not come from [Renderer]. A test cannot call t.Parallel after Check.
func Check(t testing.TB, r *render3d.Renderer, rounds int, round func(), options ...Option) {
	t.Helper()
	check(t, quietRenderer{r}, rounds, round, options)
}

// Run is [Check] for a program that is no test. A leak is not an error: see [Result.Findings].
// The error is the first from a round, or from settling the renderer.
func Run(r *render3d.Renderer, rounds int, round func() error, options ...Option) (*Result, error) {
	return run(quietRenderer{r}, rounds, round, options)
}
