package leaktest

import (
	"cmp"
	"slices"

	"github.com/plateau/plateau/internal/procmem"
	"github.com/plateau/plateau/internal/trend"
)

const (
	// With malloc's caches full, the C heap of a flat loop moves by a few hundred bytes.
	cHeapNoiseBytes = 1 << 10
	// Lavapipe allocates another 64 KB for a scene whenever it has more work
	// queued than ever before.
	cHeapJumpBytes = 160 << 10
	// A driver's own threads keep what they free in malloc's caches, which count as in use, and which a check cannot fill.
	cHeapDriftBytes = 16 << 10
	// A sum is judged as a leak of its own only if at least this many gauges share its growth.
	fewestSpread = trend.StepsOfALeak
)

func (c *checker) rule(m Meter) trend.Rule {
	rule := trend.Rule{WarmUp: (c.warmUpRounds + c.result.Rounds - 1) / c.result.Rounds, Due: c.dueWindows}
	if m == CHeap {
		rule.Noise, rule.Jump, rule.Drift = cHeapNoiseBytes, cHeapJumpBytes, cHeapDriftBytes
	}
	if m == Mapped {
		rule.Noise = procmem.MappedNoiseBytes
	}
	return rule
}

// conclude completes the result, unless something is in doubt and more windows may be played.
func (c *checker) conclude() (done bool) {
	final := c.result.Windows >= c.mostWindows
	if !final && c.result.Windows < c.fewestWindows {
		return false
	}
	grown := c.judge(final)
	if doubts := withVerdict(grown, trend.Doubt); !final && len(doubts) > 0 {
		// One leak decides the verdict, unless what is in doubt could be its cause.
		if !slices.ContainsFunc(withVerdict(grown, trend.Leak), func(g *gauge) bool { return explanation(g, doubts) == nil }) {
			return false
		}
		grown = c.judge(true)
	}
	c.report(grown)
	return true
}

func withVerdict(gauges []*gauge, v trend.Verdict) []*gauge {
	return slices.DeleteFunc(slices.Clone(gauges), func(g *gauge) bool { return g.trend.Verdict != v })
}

func (c *checker) judges(g *gauge) bool {
	m := g.source.meter()
	return c.unjudged[m] == "" && c.isAvailable(m) && g.owner != neighbour && (g.source != goBytes || g.heap != nil)
}

func (c *checker) isAvailable(m Meter) bool {
	return !slices.ContainsFunc(c.readings, func(r *reading) bool { return !r.Figures.Of(m).Available })
}

// judge gives every gauge its trend, and returns those that are not flat, causes first.
func (c *checker) judge(final bool) (grown []*gauge) {
	for _, g := range c.gauges.list {
		if g.trend, g.replaces = (trend.Trend{}), false; c.judges(g) {
			c.judgeAlone(g, final)
		}
		if g.trend.Verdict != trend.Flat {
			grown = append(grown, g)
		}
	}
	if final {
		grown = append(grown, c.spreadLeaks()...)
	}
	slices.SortFunc(grown, causesFirst)
	// An effect has levelled off if its cause has, and it took no later step.
	for i, g := range grown {
		causes := slices.DeleteFunc(slices.Clone(grown[:i]), func(cause *gauge) bool {
			return cause.trend.Verdict != trend.Levelled || cause.trend.LastStep < g.trend.LastStep || cause.source == g.source
		})
		if g.trend.Steps > 0 && explanation(g, causes) != nil {
			g.trend.Verdict = trend.Levelled
		}
	}
	return grown
}

func (c *checker) judgeAlone(g *gauge, final bool) {
	m := g.source.meter()
	if slices.IsSortedFunc(g.series, func(a, b int64) int { return cmp.Compare(b, a) }) {
		g.trend.Noise = c.rule(m).Noise
		return // Most gauges never rise.
	}
	series := c.judgedSeries(g)
	if len(series) <= trend.MinWindows {
		if g.trend.Verdict = trend.Doubt; final {
			g.trend.Verdict, c.unjudged[m] = trend.Flat, "as the renderer was still building pipelines, which a longer WarmUp would end"
		}
		return
	}
	g.trend = c.rule(m).Judge(series, final)
	if g.trend.Steps > 0 {
		g.trend.LastStep += len(g.series) - len(series)
	}
	c.weighOwner(g, final)
	if g.trend.Verdict < trend.Doubt || !replaces(g, c.gauges.list) {
		return
	}
	// A ring buffer on the Go heap can take far longer to fill than a check
	// lasts. Records, goroutines and files are fewer, so their growth must be
	// seen to stop. Otherwise one line could leak while another unloads.
	g.replaces, g.trend.Verdict = true, trend.Doubt
	if (final || c.result.Windows >= c.dueWindows) && (g.source == goBytes || g.trend.Steps < trend.StepsOfALeak) {
		g.trend.Verdict = trend.Levelled
	}
}

// spreadLeaks finds the leaks that are spread so thinly over lines that they show only in a sum.
func (c *checker) spreadLeaks() (leaks []*gauge) {
	var seen []*gauge
	for _, first := range c.gauges.list {
		if !first.hasPeers() || slices.ContainsFunc(seen, first.peerOf) {
			continue
		}
		seen = append(seen, first)
		peers := slices.DeleteFunc(slices.Clone(c.gauges.list), func(g *gauge) bool {
			return !g.peerOf(first) || !c.judges(g) || g.replaces || g.owner != ours
		})
		sum := sumOf(peers, c.gauges.readings)
		peers = slices.DeleteFunc(peers, func(g *gauge) bool { return g.trend.Steps == 0 })
		t := c.rule(first.source.meter()).Judge(sum, true)
		if t.Verdict == trend.Leak && trend.Dense(sum) && len(peers) >= fewestSpread && len(withVerdict(peers, trend.Leak)) == 0 {
			leak := *slices.MinFunc(peers, causesFirst)
			leak.series, leak.trend, leak.spread = sum, t, true
			leaks = append(leaks, &leak)
		}
	}
	return leaks
}

func sumOf(gauges []*gauge, readings int) []int64 {
	sum := make([]int64, readings)
	for _, g := range gauges {
		for i, level := range g.series {
			sum[i] += level
		}
	}
	return sum
}
