package leaktest

import (
	"errors"
	"slices"
	"testing"

	"github.com/plateau/plateau/render3d"
)

// ErrInconclusive is returned by [Run] under [Strict], beside a result whose verdict is [Inconclusive].
var ErrInconclusive = errors.New("leaktest: inconclusive")

// Check plays round in windows of the given number of rounds: a warm-up, three windows, and many
// more if anything grows. It fails the test with each finding, and logs the notes and the verdict.
// An inconclusive result fails the test only under [Strict].
// It calls round on the caller's goroutine, which it locks to its thread. Tracking is on while it
// runs, so r need not come from [Renderer]. A test cannot call t.Parallel after Check.
func Check(t testing.TB, r *render3d.Renderer, rounds int, round func(), options ...Option) {
	t.Helper()
	check(t, quietRenderer{r}, rounds, round, options)
}

// Run is [Check] for a program that is no test. A leak is not an error: see [Result.Verdict].
// The error is the first from a round, or from settling the renderer.
func Run(r *render3d.Renderer, rounds int, round func() error, options ...Option) (*Result, error) {
	return run(quietRenderer{r}, rounds, round, options)
}

func check(t testing.TB, s subject, rounds int, round func(), options []Option) {
	t.Helper()
	if isParallel(t) {
		options = append(slices.Clip(options), SharedProcess(), func(s *settings) { s.parallel = true })
	}
	result, err := run(s, rounds, func() error { round(); return nil }, options)
	if result == nil {
		t.Fatal(err)
		return
	}
	for _, note := range result.Notes {
		t.Log("note on " + note.String())
	}
	for _, finding := range result.Findings {
		t.Errorf("leak in %s: %s", finding.Meter, finding)
	}
	if err != nil {
		t.Errorf("%s", result.Summary())
	} else {
		t.Log(result.Summary())
	}
}

// isParallel asks in the one way that package testing offers: Setenv panics if the test or an
// ancestor is parallel. Otherwise it keeps the test from becoming so, which suits a check too.
func isParallel(t testing.TB) (parallel bool) {
	defer func() { parallel = recover() != nil }()
	t.Setenv("PLATEAU_LEAKTEST", "1")
	return false
}
