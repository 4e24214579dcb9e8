package trend

import (
	"math/bits"
	"math/rand/v2"
	"testing"
)

var (
	exact = Rule{WarmUp: 1, Quiet: 3}
	noisy = Rule{WarmUp: 1, Quiet: 3, Tolerance: 4096, Drip: 640}
)

const limit = 12

// run reads one window after another until the rule has no doubt, as a check does.
func run(r Rule, at func(window int64) int64) (Verdict, int) {
	series := []int64{at(0), at(1), at(2)}
	for n := MinWindows; ; n++ {
		series = append(series, at(int64(n)))
		if v := r.Judge(series, n == limit); v != Doubt || n == limit {
			return v, n
		}
	}
}

func from(window, size int64) func(int64) int64 {
	return func(w int64) int64 { return min(max(w-window+1, 0), 1) * size }
}

func TestVerdictsAndHowLongTheyTake(t *testing.T) {
	for name, c := range map[string]struct {
		rule    Rule
		at      func(int64) int64
		want    Verdict
		windows int
	}{
		"flat":                  {exact, func(int64) int64 { return 9 }, Flat, 3},
		"shrinking":             {exact, func(w int64) int64 { return -w }, Flat, 3},
		"one high reading":      {exact, func(w int64) int64 { return from(3, 200)(w) - from(4, 200)(w) }, Flat, 4},
		"early one-time cost":   {exact, from(1, 5000), Levelled, 4},
		"late one-time cost":    {exact, from(3, 5000), Levelled, 7},
		"two one-time costs":    {exact, func(w int64) int64 { return from(3, 1)(w) + from(7, 1)(w) }, Doubt, limit},
		"bounded cache":         {exact, func(w int64) int64 { return min(w, 7) }, Levelled, 11},
		"steady leak":           {exact, func(w int64) int64 { return w }, Leak, limit},
		"leak after a saving":   {exact, func(w int64) int64 { return w - from(1, 5000)(w) }, Leak, limit},
		"every third window":    {exact, func(w int64) int64 { return w / 3 }, Leak, limit},
		"leak under a wobble":   {exact, func(w int64) int64 { return 10*w + w%2*15 }, Leak, limit},
		"noisy, one jump":       {noisy, from(2, 68000), Levelled, 3},
		"noisy, creeping":       {noisy, func(w int64) int64 { return 500 * w }, Flat, 3},
		"noisy, three threads":  {noisy, func(w int64) int64 { return 3270 * min(w, 3) }, Flat, 5},
		"noisy, over the bound": {noisy, func(w int64) int64 { return 4097 * w }, Leak, limit},
		"noisy, dripping":       {noisy, func(w int64) int64 { return 1280*w - from(2, 2000)(w) }, Leak, limit},
		"noisy, in steps":       {noisy, func(w int64) int64 { return (w + 1) / 2 * 64000 }, Leak, limit},
	} {
		if got, windows := run(c.rule, c.at); got != c.want || windows != c.windows {
			t.Errorf("%s: verdict %d after %d windows, want %d after %d", name, got, windows, c.want, c.windows)
		}
	}
}

func TestDoublingIsALeakWhereverItsStepsFall(t *testing.T) {
	for perWindow := int64(100); perWindow < 400; perWindow++ {
		capacity := func(w int64) int64 { return 1 << bits.Len64(uint64((w+1)*perWindow-1)) }
		if got, windows := run(exact, capacity); got != Leak {
			t.Errorf("%d appends a window: verdict %d after %d windows", perWindow, got, windows)
		}
	}
}

func TestNoiseIsAlmostNeverALeak(t *testing.T) {
	const runs = 20000
	var random *rand.Rand
	for name, c := range map[string]struct {
		rule Rule
		at   func(int64) int64
	}{
		"unsettled readings":   {exact, func(int64) int64 { return random.Int64N(3) * 80 }},
		"a changing crowd":     {exact, func(int64) int64 { return random.Int64N(1000) }},
		"a wandering C heap":   {noisy, func(int64) int64 { return random.Int64N(8000) }},
		"a C heap that spikes": {noisy, func(int64) int64 { return random.Int64N(700) + random.Int64N(5)/4*68000 }},
	} {
		random = rand.New(rand.NewPCG(1, 2))
		alarms := 0
		for range runs {
			if got, _ := run(c.rule, c.at); got == Leak {
				alarms++
			}
		}
		if alarms > runs/1000 {
			t.Errorf("%s: %d alarms in %d runs", name, alarms, runs)
		}
	}
}

func TestRatesLeaveOutOneTimeCosts(t *testing.T) {
	if steady := []int64{0, 9000, 9100, 9200, 9300}; PerWindow(steady) != 100 || Least(steady) != 100 {
		t.Errorf("steady: %v a window, least %d", PerWindow(steady), Least(steady))
	}
	if steps := []int64{0, 0, 60, 50, 100}; PerWindow(steps) != 25 || Least(steps) != 0 {
		t.Errorf("steps: %v a window, least %d", PerWindow(steps), Least(steps))
	}
}
