package leaktest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/trend"
)

const (
	cHeapBoundBytes = 4 << 10
	// Within the bound, growth by this much in nearly every window is still a leak.
	cHeapDripBytesPerRound, leastCHeapDripBytes = 32, 512

	mostFindingsPerMeter, mostNotesPerMeter = 10, 3
)

// A gauge is one series of readings, and what to say if it leaks.
type gauge struct {
	meter  Meter
	what   string
	series []int64
	// explain, if set, gives findings that say more than the gauge's own, or none if it cannot.
	explain func() []Finding
	// parts are the finer gauges that this one sums. It speaks only if none of them does.
	parts []*gauge
	// ofRecords marks Go heap that a renderer holds for its records.
	ofRecords bool

	verdict trend.Verdict
}

func (c *checker) series(value func(*reading) int64) []int64 {
	s := make([]int64, len(c.readings))
	for i, r := range c.readings {
		s[i] = value(r)
	}
	return s
}

func (c *checker) perRound(series []int64) float64 {
	return trend.PerWindow(series) / float64(c.result.Rounds)
}

func growth(series []int64) int64 { return series[len(series)-1] - slices.Min(series) }

func (c *checker) rule(m Meter) trend.Rule {
	rounds := c.result.Rounds
	windows := func(n int) int { return (n + rounds - 1) / rounds }
	rule := trend.Rule{WarmUp: windows(c.warmUpRounds), Quiet: windows(rareLeakRounds)}
	if m == CHeap {
		rule.Tolerance = cHeapBoundBytes
		rule.Drip = min(max(cHeapDripBytesPerRound*int64(rounds), leastCHeapDripBytes), cHeapBoundBytes)
	}
	return rule
}

// conclude completes the result, unless something is in doubt and more windows may be played.
func (c *checker) conclude(final bool) (done bool) {
	c.result.Findings, c.result.Notes = []Finding{}, nil
	c.measureGrowth()
	gauges := slices.DeleteFunc(c.gauges(), func(g *gauge) bool {
		return c.unjudged[g.meter] != "" || !c.result.Growth.Of(g.meter).Available
	})
	for _, g := range gauges {
		if g.verdict = c.rule(g.meter).Judge(g.series, final); g.verdict == trend.Doubt && !final {
			return false
		}
	}
	for _, m := range judgedMeters {
		if grew := c.result.Growth.Of(m); !grew.Available {
			c.note(m, "unavailable")
		} else if reason := c.unjudged[m]; reason != "" {
			c.note(m, "not judged, %s; it grew by %s a window", reason, amount(m, float64(grew.Value)))
		}
		c.report(m, gauges)
	}
	if c.shared {
		c.note(GoHeap, "only what the rounds' own goroutine allocated is judged, as other work shares the process")
	}
	return true
}

var judgedMeters = []Meter{Records, Objects, Callbacks, Device, GoHeap, CHeap, Goroutines}

func (c *checker) note(m Meter, format string, args ...any) {
	c.result.Notes = append(c.result.Notes, Note{m, fmt.Sprintf(format, args...)})
}

func (c *checker) report(m Meter, gauges []*gauge) {
	speaking := slices.DeleteFunc(slices.Clone(gauges), func(g *gauge) bool {
		return g.meter != m || g.verdict == trend.Flat || slices.ContainsFunc(g.parts, func(p *gauge) bool { return p.verdict >= g.verdict })
	})
	slices.SortStableFunc(speaking, func(a, b *gauge) int { return cmp.Compare(growth(b.series), growth(a.series)) })
	var findings []Finding
	notes := 0
	// Leaked records make the renderer's tables double now and then, at whichever line finds them full.
	explained := slices.ContainsFunc(c.result.Findings, func(f Finding) bool { return f.Meter == Records })
	for _, g := range speaking {
		if explained && (g.verdict == trend.Doubt || g.ofRecords) {
			continue
		}
		if g.verdict == trend.Leak {
			findings = merge(findings, c.findings(g))
		} else if notes++; notes <= mostNotesPerMeter {
			c.note(m, "%s grew by %s %s", g.what, amount(m, float64(growth(g.series))), g.excuse())
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(b.PerRound, a.PerRound) })
	if left := len(findings) - mostFindingsPerMeter; left > 0 {
		findings = findings[:mostFindingsPerMeter]
		c.note(m, "%d smaller findings are not listed", left)
	}
	c.result.Findings = append(c.result.Findings, findings...)
}

func (c *checker) findings(g *gauge) []Finding {
	if g.explain != nil {
		if findings := g.explain(); len(findings) > 0 {
			return findings
		}
	}
	return []Finding{{Meter: g.meter, What: g.what, PerRound: c.perRound(g.series)}}
}

// merge adds up findings that read the same, as when one line grows several tables. The first stack is kept.
func merge(findings, more []Finding) []Finding {
	for _, f := range more {
		if i := slices.IndexFunc(findings, func(g Finding) bool { return g.What == f.What && g.Site == f.Site && g.Scope == f.Scope }); i >= 0 {
			findings[i].PerRound += f.PerRound
		} else {
			findings = append(findings, f)
		}
	}
	return findings
}

// excuse says why growth is no leak.
func (g *gauge) excuse() string {
	steps := 0
	for i := 1; i < len(g.series); i++ {
		if g.series[i] > g.series[i-1] {
			steps++
		}
	}
	switch {
	case g.verdict == trend.Doubt:
		return "but not steadily; longer windows would tell why"
	case steps == 1 || g.meter == CHeap:
		return "and levelled off: a one-time cost"
	}
	return "and levelled off: a bounded cache"
}

func (c *checker) measureGrowth() {
	least := func(value func(*reading) int64) int64 { return trend.Least(c.series(value)) }
	grew := &c.result.Growth
	for _, m := range append(slices.Clone(judgedMeters), Footprint) {
		missing := slices.ContainsFunc(c.readings, func(r *reading) bool { return !r.Figures.Of(m).Available })
		*grew.field(m) = optional(least(func(r *reading) int64 { return r.Figures.Of(m).Value }), !missing)
	}
	grew.Records.Value = max(
		least(func(r *reading) int64 { return r.uncapped().Live }),
		least(func(r *reading) int64 { return r.uncapped().Capacity }))
	grew.Device.Value = max(grew.Device.Value, least(func(r *reading) int64 { return r.ReservedBytes }))
}

// uncapped sums the pools but that of chunks, whose number wanders beneath their layers' caps.
func (r *reading) uncapped() ledger.Count {
	sum := r.Retained
	for k, count := range r.Records {
		if ledger.Kind(k) != ledger.Chunk {
			sum.Add(count)
		}
	}
	return sum
}
