package leaktest

import (
	"cmp"
	"maps"
	"slices"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/trend"
)

// Past this many names from one line, they are taken to be generated, and share a finding.
const mostNamesPerSite = 3

// An origin is the records of one kind that one line made and that live for one reason.
type origin struct {
	site string
	kind ledger.Kind
	hold ledger.Hold
}

type label struct{ what, scope string }

type tally struct {
	series  []int64
	byLabel map[label][]int64
}

// blame finds the lines, names and scopes behind the growth of the chosen records' size.
func (c *checker) blame(m Meter, chosen func(ledger.Group) bool, size func(ledger.Group) int64) (findings []Finding) {
	tallies := c.tally(chosen, size)
	leaks := func(series []int64) bool { return c.rule(m).Judge(series, true) == trend.Leak }
	// With the leak spread over many lines, no one of them may have taken enough steps.
	guilty := func(series []int64) bool { return growth(series) > 0 }
	for _, t := range tallies {
		if leaks(t.series) {
			guilty = leaks
		}
	}
	for o, t := range tallies {
		if !guilty(t.series) {
			continue
		}
		// Where names repeat, those that leak can be told from those that merely came late.
		labels := t.labels(leaks)
		if len(labels) == 0 {
			labels = t.labels(func(series []int64) bool { return series[len(series)-1] > series[0] })
		}
		if len(labels) > mostNamesPerSite {
			findings = append(findings, Finding{Meter: m, What: labels[0].what + " and others", Scope: commonScope(labels), Site: o.site, PerRound: c.perRound(t.series)})
			continue
		}
		for _, l := range labels {
			findings = append(findings, Finding{Meter: m, What: l.what, Scope: l.scope, Site: o.site, PerRound: c.perRound(t.byLabel[l])})
		}
	}
	slices.SortFunc(findings, func(a, b Finding) int { return cmp.Compare(a.String(), b.String()) })
	return findings
}

func (c *checker) tally(chosen func(ledger.Group) bool, size func(ledger.Group) int64) map[origin]*tally {
	tallies := map[origin]*tally{}
	sites := map[*uintptr]string{} // groups share the ledger's one copy of a stack
	for i, r := range c.readings {
		for _, g := range r.groups {
			if !chosen(g) {
				continue
			}
			o := origin{kind: g.Kind, hold: g.Hold}
			if len(g.Stack) > 0 {
				if _, known := sites[&g.Stack[0]]; !known {
					sites[&g.Stack[0]] = g.Site()
				}
				o.site = sites[&g.Stack[0]]
			}
			if tallies[o] == nil {
				tallies[o] = &tally{make([]int64, len(c.readings)), map[label][]int64{}}
			}
			t, l := tallies[o], label{g.What(), g.Scope}
			if t.byLabel[l] == nil {
				t.byLabel[l] = make([]int64, len(c.readings))
			}
			t.series[i] += size(g)
			t.byLabel[l][i] += size(g)
		}
	}
	return tallies
}

func (t *tally) labels(chosen func(series []int64) bool) []label {
	labels := slices.DeleteFunc(slices.Collect(maps.Keys(t.byLabel)), func(l label) bool { return !chosen(t.byLabel[l]) })
	slices.SortFunc(labels, func(a, b label) int { return cmp.Or(cmp.Compare(a.what, b.what), cmp.Compare(a.scope, b.scope)) })
	return labels
}

func commonScope(labels []label) string {
	if slices.ContainsFunc(labels, func(l label) bool { return l.scope != labels[0].scope }) {
		return ""
	}
	return labels[0].scope
}
