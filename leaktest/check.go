package leaktest

import (
	"slices"
	"testing"

	"github.com/plateau/plateau/render3d"
)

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

func check(t testing.TB, s subject, rounds int, round func(), options []Option) {
	t.Helper()
	if isParallel(t) {
		options = append(slices.Clip(options), SharedProcess())
	}
	result, err := run(s, rounds, func() error { round(); return nil }, options)
	if err != nil {
		t.Fatal(err)
		return
	}
	for _, note := range result.Notes {
		t.Log(note)
	}
	for _, finding := range result.Findings {
		t.Errorf("leak in %s: %s", finding.Meter, finding)
	}
}

// isParallel asks in the one way that package testing offers: Setenv panics if the test or an
// ancestor is parallel. Otherwise it keeps the test from becoming so, which suits a check too.
func isParallel(t testing.TB) (parallel bool) {
	defer func() { parallel = recover() != nil }()
	t.Setenv("PLATEAU_LEAKTEST", "1")
	return false
}
