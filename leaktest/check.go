package leaktest

import (
	"slices"
	"testing"
)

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
