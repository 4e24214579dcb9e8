package trend

import (
	"math/bits"
	"math/rand/v2"
	"testing"
)

const due, limit = 12, 48

var (
	exact = Rule{WarmUp: 1, Due: due}
	noisy = Rule{WarmUp: 1, Due: due, Noise: 1024}
)

// run reads one window after another until the rule has no doubt, as a check does.
func run(r Rule, at func(window int64) int64) (Verdict, int) {
	series := []int64{at(0), at(1), at(2)}
	for n := MinWindows; ; n++ {
		series = append(series, at(int64(n)))
		if v := r.Judge(series, n == limit).Verdict; v != Doubt || n == limit {
			return v, n
		}
	}
}

// runFor judges once, after a fixed number of windows.
func runFor(r Rule, windows int64, at func(window int64) int64) Verdict {
	var series []int64
	for w := range windows + 1 {
		series = append(series, at(w))
	}
	return r.Judge(series, true).Verdict
}

func from(window, size int64) func(int64) int64 {
	return func(w int64) int64 { return min(max(w-window+1, 0), 1) * size }
}

func TestAFewSmallStepsWithinTheDriftAreNotCalledALeak(t *testing.T) {
	drifting := noisy
	drifting.Drift = 16 << 10
	for name, c := range map[string]struct {
		at   func(int64) int64
		want Verdict
	}{
		"a few small steps":     {func(w int64) int64 { return w / 8 * 1300 }, Doubt},
		"steps under a wobble":  {func(w int64) int64 { return w/8*1300 + []int64{0, 150, 300}[w%3] }, Doubt},
		"a drip under a wobble": {func(w int64) int64 { return w*200 + []int64{0, 150, 300}[w%3] }, Leak},
		"more than the drift":   {func(w int64) int64 { return w / 8 * 4000 }, Leak},
		"a steady drip":         {func(w int64) int64 { return w * 200 }, Leak},
	} {
		if got := runFor(drifting, limit, c.at); got != c.want {
			t.Errorf("%s: the verdict is %v, want %v", name, got, c.want)
		}
	}
}

func TestAFallOfANoisyMeterHidesNoLeak(t *testing.T) {
	start := []int64{0, 880, -3800, -2800}
	verdict, windows := run(noisy, func(w int64) int64 { return start[min(w, 3)] + 1500*max(w-3, 0) })
	if verdict != Leak {
		t.Errorf("the verdict is %v after %d windows", verdict, windows)
	}
}

func TestVerdictsAndHowLongTheyTake(t *testing.T) {
	for name, c := range map[string]struct {
		rule    Rule
		at      func(int64) int64
		want    Verdict
		windows int
	}{
		"flat":                     {exact, func(int64) int64 { return 9 }, Flat, 3},
		"shrinking":                {exact, func(w int64) int64 { return -w }, Flat, 3},
		"one high reading":         {exact, func(w int64) int64 { return from(3, 200)(w) - from(4, 200)(w) }, Flat, 7},
		"early one-time cost":      {exact, from(1, 5000), Levelled, 5},
		"late one-time cost":       {exact, from(3, 5000), Levelled, 7},
		"two one-time costs":       {exact, func(w int64) int64 { return from(3, 1)(w) + from(7, 1)(w) }, Levelled, 24},
		"bounded cache":            {exact, func(w int64) int64 { return min(w, 7) }, Levelled, 12},
		"cache that fills late":    {exact, func(w int64) int64 { return min(w, 11) }, Levelled, 15},
		"flushed buffer":           {exact, func(w int64) int64 { return (w + 7) % 10 }, Flat, 13},
		"steady leak":              {exact, func(w int64) int64 { return w }, Leak, due},
		"leak after a saving":      {exact, func(w int64) int64 { return w - from(1, 5000)(w) }, Leak, due},
		"leak and a late saving":   {exact, func(w int64) int64 { return w - from(due, 5000)(w) }, Leak, limit},
		"every third window":       {exact, func(w int64) int64 { return w / 3 }, Leak, due},
		"leak under a wobble":      {exact, func(w int64) int64 { return 10*w + w%2*15 }, Leak, due},
		"noisy, one jump":          {noisy, from(2, 68000), Levelled, 6},
		"noisy, small steps":       {noisy, func(w int64) int64 { return from(1, 416)(w) + from(3, 416)(w) }, Flat, 3},
		"noisy, three threads":     {noisy, func(w int64) int64 { return 3270 * min(w, 3) }, Levelled, 8},
		"noisy, beneath a step":    {noisy, func(w int64) int64 { return 400 * w }, Leak, due},
		"noisy, after a jump":      {noisy, func(w int64) int64 { return 1500*w + from(1, 68000)(w) }, Leak, due},
		"noisy, after a saving":    {noisy, func(w int64) int64 { return 1280*w - from(2, 2000)(w) }, Leak, due},
		"noisy, between two leaps": {noisy, func(w int64) int64 { return 1500*w + w%5/4*68000 }, Leak, due},
		"noisy, in steps":          {noisy, func(w int64) int64 { return (w + 1) / 2 * 64000 }, Leak, due},
	} {
		if got, windows := run(c.rule, c.at); got != c.want || windows != c.windows {
			t.Errorf("%s: verdict %d after %d windows, want %d after %d", name, got, windows, c.want, c.windows)
		}
	}
}

func TestVerdictsAfterAFixedNumberOfWindows(t *testing.T) {
	for name, c := range map[string]struct {
		windows int64
		at      func(int64) int64
		want    Verdict
	}{
		"all three grew":           {3, func(w int64) int64 { return w }, Leak},
		"the last one grew":        {3, from(3, 1), Doubt},
		"one step long ago":        {43, from(30, 1), Levelled},
		"two steps far apart":      {43, func(w int64) int64 { return w / 18 }, Doubt},
		"every eighth window":      {45, func(w int64) int64 { return (w + 6) / 8 }, Leak},
		"full three windows early": {12, func(w int64) int64 { return min(w, 9) }, Levelled},
		"full two windows early":   {12, func(w int64) int64 { return min(w, 10) }, Doubt},
		"doubling":                 {14, func(w int64) int64 { return 1 << bits.Len64(uint64(w)) }, Leak},
	} {
		if got := runFor(exact, c.windows, c.at); got != c.want {
			t.Errorf("%s: verdict %d, want %d", name, got, c.want)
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

func TestRandomSeriesAreAlmostNeverMisjudged(t *testing.T) {
	const runs = 5000
	var random *rand.Rand
	var sum int64
	for name, c := range map[string]struct {
		rule  Rule
		at    func(int64) int64
		leaks bool
	}{
		"unsettled readings":      {exact, func(int64) int64 { return random.Int64N(3) * 80 }, false},
		"a changing crowd":        {exact, func(int64) int64 { return random.Int64N(1000) }, false},
		"a wandering C heap":      {noisy, func(int64) int64 { return random.Int64N(8000) }, false},
		"a C heap that spikes":    {noisy, func(int64) int64 { return random.Int64N(700) + random.Int64N(5)/4*68000 }, false},
		"a ring of mixed sizes":   {exact, func(w int64) int64 { return 4000*min(w, 3) + int64(100*random.NormFloat64()) }, false},
		"a leak in a crowd":       {exact, func(w int64) int64 { return random.Int64N(1000) + 400*w }, true},
		"a drip in the C heap":    {noisy, func(w int64) int64 { return random.Int64N(700) + 700*w }, true},
		"a drip among spikes":     {noisy, func(w int64) int64 { return random.Int64N(5)/4*68000 + 1500*w }, true},
		"a leak at random rounds": {exact, func(w int64) int64 { sum += random.Int64N(4) + random.Int64N(2); return sum + min(w, 1) }, true},
	} {
		random = rand.New(rand.NewPCG(1, 2))
		var wrong, doubts int
		for range runs {
			if got, _ := run(c.rule, c.at); got == Doubt {
				doubts++
			} else if (got == Leak) != c.leaks {
				wrong++
			}
		}
		if wrong > runs/1000 || doubts > runs/100 {
			t.Errorf("%s: %d wrong verdicts and %d doubts in %d runs", name, wrong, doubts, runs)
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
