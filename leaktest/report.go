package leaktest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/plateau/plateau/internal/callsite"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/trend"
)

const mostFindingsPerMeter, mostNotesPerMeter = 10, 3

var judgedMeters = []Meter{Records, Objects, Callbacks, Device, GoHeap, CHeap, Goroutines, Mapped, Files, Threads}

// report fills the result from the gauges that are not flat.
func (c *checker) report(grown []*gauge) {
	r := &c.result
	r.Findings, r.Verdict = []Finding{}, Flat
	c.measureGrowth()
	c.reportMeters()

	leaks := withVerdict(grown, trend.Leak)
	listed := map[Meter]int{}
	for _, group := range fold(leaks) {
		m := group[0].source.meter()
		if listed[m]++; listed[m] <= mostFindingsPerMeter {
			r.Findings = append(r.Findings, c.finding(group))
		} else if listed[m] == mostFindingsPerMeter+1 {
			r.Notes = append(r.Notes, Note{m, "smaller findings are not listed"})
		}
	}
	for _, g := range grown {
		switch v := g.trend.Verdict; {
		case v == trend.Doubt && explanation(g, slices.Concat(leaks, withVerdict(grown, v))) == nil:
			r.Doubts = withNote(r.Doubts, g, "but neither went on like a leak nor held still for long enough; more ExtraWindows would tell")
		case v == trend.Levelled && explanation(g, grown) == nil:
			r.Notes = withNote(r.Notes, g, excuse(g))
		}
	}
	if len(r.Findings) > 0 {
		r.Verdict = Grew
	} else if len(r.Doubts) > 0 {
		r.Verdict = Inconclusive
	}
}

// withNote adds a note on a gauge's growth, unless its meter has enough of them.
func withNote(notes []Note, g *gauge, ending string) []Note {
	m := g.source.meter()
	if len(slices.DeleteFunc(slices.Clone(notes), func(n Note) bool { return n.Meter != m })) >= mostNotesPerMeter {
		return notes
	}
	what, _ := name(g)
	if site := g.site(); site != "" {
		what += ", at " + site + ","
	}
	if g.replaces && g.trend.Verdict == trend.Doubt {
		ending = "while just as much was released elsewhere; more ExtraWindows would tell whether it stops"
	}
	return append(notes, Note{m, fmt.Sprintf("%s grew by %s %s", what, amount(m, float64(g.growth())), ending)})
}

// excuse says why growth is not a leak.
func excuse(g *gauge) string {
	switch {
	case g.replaces:
		return "while just as much was freed: the rounds replace objects, as in a ring buffer"
	case g.trend.Steps == 1 || g.source == cBytes:
		return "and levelled off: a one-time cost"
	}
	return "and levelled off: a bounded cache"
}

// reportMeters says which meters were not judged, and how small a leak each of the rest would have caught.
func (c *checker) reportMeters() {
	r := &c.result
	r.Sensitivity = map[Meter]float64{}
	for _, m := range judgedMeters {
		if grew := r.Growth.Of(m); !grew.Available {
			r.Unjudged = append(r.Unjudged, Note{m, "unavailable"})
		} else if reason := c.unjudged[m]; reason != "" {
			r.Unjudged = append(r.Unjudged, Note{m, fmt.Sprintf("not judged, %s; it grew by %s a window", reason, amount(m, float64(grew.Value)))})
		} else {
			r.Sensitivity[m] = c.sensitivity(m)
		}
	}
	r.Notes = slices.Clone(r.Unjudged)
	if c.shared {
		r.Notes = append(r.Notes, Note{GoHeap, "what other work in the process allocated or started is left out"})
	}
}

// sensitivity is the least growth in a round that would have shown in a meter. Where a meter holds
// exactly, that is one unit in the whole check. Where it is noisy, a leak must pass the noise in each window.
func (c *checker) sensitivity(m Meter) float64 {
	unit := cmp.Or(map[Meter]int64{GoHeap: 16, Mapped: 4096}[m], 1)
	windows := float64(c.result.Windows)
	perWindow := float64(unit) / windows
	for _, g := range c.gauges.list {
		if g.source.meter() != m || !c.judges(g) {
			continue
		}
		unseen := float64(g.trend.Noise)
		if g.source == cBytes {
			unseen += float64(g.growth())/windows + float64(c.driverAllowance(c.result.Windows))
		}
		perWindow = max(perWindow, unseen)
	}
	return perWindow / float64(c.result.Rounds)
}

func (c *checker) measureGrowth() {
	least := func(value func(*reading) int64) int64 {
		series := make([]int64, len(c.readings))
		for i, r := range c.readings {
			series[i] = value(r)
		}
		return trend.Least(series)
	}
	grew := &c.result.Growth
	for _, m := range append(slices.Clone(judgedMeters), Footprint) {
		*grew.field(m) = optional(least(func(r *reading) int64 { return r.Figures.Of(m).Value }), c.isAvailable(m))
	}
	grew.Records.Value = max(
		least(func(r *reading) int64 { return r.uncapped().Live }),
		least(func(r *reading) int64 { return r.uncapped().Capacity }))
	grew.Device.Value = max(grew.Device.Value, least(func(r *reading) int64 { return r.ReservedBytes }))
	own := slices.DeleteFunc(slices.Clone(c.gauges.list), func(g *gauge) bool { return g.heap == nil || g.replaces || g.owner == neighbour })
	grew.GoHeap.Value = trend.Least(sumOf(own, c.gauges.readings))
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

// finding describes a cause and its effects.
func (c *checker) finding(group []*gauge) Finding {
	cause := group[0]
	f := c.describe(cause)
	f.Stack, f.Advice = c.stackOf(cause), advice(cause)
	if i := slices.Index(nativeMeters[:], f.Meter); i >= 0 {
		f.Section = c.sections.nearest(i, f.PerRound)
	}
	for _, g := range group[1:] {
		effect := c.describe(g)
		if g.source == cause.source && effect.What == f.What && effect.Site == f.Site {
			effect.Stack = c.stackOf(g)
		}
		if cause.source != goBytes && g.heap != nil && g.heap.ofRenderer() {
			// A table grows at whichever line finds it full, which may be an innocent one.
			effect.What, effect.Site = "Go heap that the renderer keeps", ""
		}
		if f.Site == "" && isHandleOf(cause, g) {
			f.Site, f.Stack = effect.Site, c.stackOf(g)
		}
		same := func(e Finding) bool { return e.What == effect.What && e.Site == effect.Site && effect.Stack == nil }
		if i := slices.IndexFunc(f.Consequences, same); i >= 0 {
			f.Consequences[i].PerRound += effect.PerRound
		} else {
			f.Consequences = append(f.Consequences, effect)
		}
	}
	if cause.source == goroutines && slices.ContainsFunc(f.Consequences, func(e Finding) bool { return e.Meter == GoHeap && e.Site != f.Site }) {
		f.Advice += " The Go heap that is listed with it was allocated near where it starts or runs, and may be a second leak."
	}
	return f
}

func (c *checker) describe(g *gauge) Finding {
	f := Finding{Meter: g.source.meter(), PerRound: trend.PerWindow(g.series) / float64(c.result.Rounds), Site: g.site()}
	f.What, f.Scope = name(g)
	if size := c.mappings.typicalBytes(); f.What == anonymousMappings && size > 0 {
		f.What = fmt.Sprintf("mappings of %d KiB (%d B)", size>>10, size)
	}
	return f
}

// name says what grew in a gauge, and in which scope if it was in one.
func name(g *gauge) (what, scope string) {
	labels := g.grownLabels()
	what, scope = labels[0].what, labels[0].scope
	if slices.ContainsFunc(labels, func(l label) bool { return l.scope != scope }) {
		scope = ""
	}
	if g.spread || slices.ContainsFunc(labels, func(l label) bool { return l.what != labels[0].what }) {
		what += " and others"
	}
	return what, scope
}

// stackOf lists the calls that made a leak. For a goroutine they are those that it is in, and then
// its go statement. Only the heap profile has the callers of that, if the statement allocates.
func (c *checker) stackOf(g *gauge) (lines []string) {
	frames := g.frames
	if g.source == goroutines {
		frames = slices.Concat(g.waits, frames[:1])
		for _, stack := range c.heap.StacksThrough(g.frames[0]) {
			for _, f := range newGameCalls(stack).frames {
				if !slices.Contains(frames, f) {
					frames = append(frames, f)
				}
			}
		}
	}
	if g.heap != nil && !g.heap.allocator.Outside() && !slices.Contains(frames, g.heap.allocator) {
		frames = slices.Concat([]callsite.Frame{g.heap.allocator}, frames)
	}
	for _, f := range frames {
		lines = append(lines, f.ShortFunction()+" "+f.Place())
	}
	return lines
}

func advice(g *gauge) string {
	const cache = " If it is a bounded cache that is still filling, give the check a longer WarmUp."
	const section = " Wrap parts of the round in leaktest.Section to see which."
	switch {
	case g.renderer:
		return "Look for a renderer that is opened and not closed."
	case g.source == records && g.hold == ledger.Used:
		return "It was released, so look for what still uses it." + cache
	case g.source == records:
		return "Look for a path on which it is not released." + cache
	}
	return map[source]string{
		poolCapacity:  "The most that a round has alive at once keeps rising. If that has a bound, give the check a longer WarmUp.",
		goroutines:    "Look for what it waits on, which never comes." + cache,
		nativeThreads: "Look for a C library that starts threads and does not end them." + section + cache,
		openFiles:     "Look for a path on which it is not closed." + cache,
		resourceBytes: "Look for a resource that is rewritten ever larger." + cache,
		holderBytes:   "No resource accounts for it, so it is likely a fault in Plateau.",
		usedBytes:     "No resource accounts for it, so it is likely a fault in Plateau.",
		reservedBytes: "What is in use does not grow, so look for long-lived resources that each pin a block." + cache,
		vulkanObjects: "No resource accounts for it, so it is likely a fault in Plateau.",
		mappedBytes:   "Look for code that maps memory and does not unmap it." + section + cache,
		callbackBytes: "No Vulkan object accounts for it, so look to the driver or a layer. Config.NoCallbacks turns this meter off.",
		goBytes:       "Look for a slice, map or list that keeps it and only grows." + cache,
		cBytes:        "Look for C code that does not free what it takes, with heaptrack or the like." + section + cache,
	}[g.source]
}
