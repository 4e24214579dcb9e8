package leaktest

import (
	"slices"
	"time"

	"github.com/plateau/plateau/internal/goheap"
	"github.com/plateau/plateau/internal/trend"
)

// An owner says which test a goroutine or an allocation belongs to, in a
// process that other work shares.
type owner uint8

const (
	ours      owner = iota
	uncertain       // It is taken for a neighbour's if it grows while no round is played.
	neighbour
)

const (
	testEntry = "testing.tRunner"

	shortestPause, longestPause = 50 * time.Millisecond, time.Second
	idleRisesOfANeighbour       = 2
)

// A family separates the goroutines of the test under check from those of other
// tests, by which goroutine started which.
type family struct {
	self    int64
	parents map[int64]int64 // It keeps those that have ended, which link the rest.
	tests   map[int64]bool
	entries map[string]owner // by the function that goroutines were started with
}

func (f *family) update(all []goheap.Goroutine) {
	if f.parents == nil {
		*f = family{self: all[0].ID, parents: map[int64]int64{}, tests: map[int64]bool{}, entries: map[string]owner{}}
	}
	for _, g := range all {
		f.parents[g.ID], f.tests[g.ID] = g.Parent, g.Entry() == testEntry
	}
	for _, g := range all {
		whose := f.owner(g.ID)
		if earlier, known := f.entries[g.Entry()]; known && earlier != whose {
			whose = uncertain
		}
		f.entries[g.Entry()] = whose
	}
}

func (f *family) owner(id int64) owner {
	for ; id != 0; id = f.parents[id] {
		switch {
		case id == f.self:
			return ours
		case f.tests[id] && f.descends(f.self, id):
			return uncertain // A parent test's workers may serve any of its subtests.
		case f.tests[id]:
			return neighbour
		}
	}
	return uncertain
}

func (f *family) descends(id, ancestor int64) bool {
	for id != 0 && id != ancestor {
		id = f.parents[id]
	}
	return id != 0
}

// byDescent trusts a goroutine's ancestry only in a parallel test. Under
// SharedProcess, the other work may well have been started by the caller.
func (c *checker) byDescent(whose owner) owner {
	if whose == ours && !c.parallel {
		return uncertain
	}
	return whose
}

func (c *checker) ownerOfGoroutine(g goheap.Goroutine) owner {
	if !c.shared || g.Parent == c.family.self {
		return ours
	}
	return c.byDescent(c.family.owner(g.ID))
}

func (c *checker) ownerOfHeap(line *heapLine) owner {
	if !c.shared || line.inRound {
		return ours
	}
	if line.entry == testEntry {
		return neighbour
	}
	if whose, known := c.family.entries[line.entry]; known && line.entry != "" {
		return c.byDescent(whose)
	}
	return uncertain
}

// pause plays no round for about as long as a window took, if something of uncertain owner has
// grown, and notes what grows meanwhile.
func (c *checker) pause(window time.Duration) {
	if !slices.ContainsFunc(c.gauges.list, func(g *gauge) bool { return g.owner == uncertain && g.growth() > 0 }) {
		return
	}
	time.Sleep(min(max(window, shortestPause), longestPause))
	c.readGo()
	for _, g := range c.gauges.list {
		if g.owner == uncertain && g.level() > g.series[len(g.series)-1] {
			if g.idleRises++; g.idleRises >= idleRisesOfANeighbour {
				g.owner = neighbour
			}
		}
		g.current = nil
	}
}

// weighOwner adjusts the verdict of a gauge that may be a neighbour's.
func (c *checker) weighOwner(g *gauge, final bool) {
	switch {
	case g.owner != uncertain:
	case g.trend.Verdict == trend.Leak && g.idleRises > 0 && g.trend.Steps < 2*trend.StepsOfALeak:
		g.trend.Verdict = trend.Doubt
	case g.trend.Steps < trend.MinWindows && (final || c.result.Windows >= c.dueWindows):
		// Other tests have one-time costs all the time.
		g.trend.Verdict = trend.Flat
	}
}
