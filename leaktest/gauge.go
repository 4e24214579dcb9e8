package leaktest

import (
	"cmp"
	"maps"
	"slices"

	"github.com/plateau/plateau/internal/callsite"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/trend"
)

// A source is a sort of gauge. They are ordered from cause to effect: growth in one can explain growth in a later one.
type source uint8

const (
	records source = iota
	poolCapacity
	goroutines
	nativeThreads
	openFiles
	resourceBytes
	holderBytes
	usedBytes
	reservedBytes
	vulkanObjects
	mappedBytes
	callbackBytes
	goBytes
	cBytes
)

func (s source) meter() Meter {
	return [...]Meter{
		records: Records, poolCapacity: Records, goroutines: Goroutines, nativeThreads: Threads, openFiles: Files,
		resourceBytes: Device, holderBytes: Device, usedBytes: Device, reservedBytes: Device, vulkanObjects: Objects,
		mappedBytes: Mapped, callbackBytes: Callbacks, goBytes: GoHeap, cBytes: CHeap,
	}[s]
}

// An origin identifies a gauge. A meter is split into as many origins as it can be, so that
// what one line releases cannot hide what another leaks.
type origin struct {
	source source
	key    string

	// These are set for records and their device memory.
	kind          ledger.Kind
	hold          ledger.Hold
	renderer      bool // the record stands for a renderer
	otherRenderer bool // the record is not of the renderer under test
}

// A label is one part of a gauge. Labels only name what grew, and are not judged.
type label struct {
	what, scope string
	sizeBytes   int64 // of each object on the Go heap
}

// A gauge is the readings of one origin.
type gauge struct {
	origin
	series  []int64
	byLabel []map[label]int64
	current map[label]int64 // the reading that is being taken

	frames []callsite.Frame // the game's calls that made it, innermost first
	heap   *heapLine        // set for the Go heap
	waits  []callsite.Frame // the calls that a goroutine is in

	// These say that some of a line's Go heap is what the standard library keeps for a file or a mapping.
	opensFiles, mapsMemory bool

	owner     owner
	idleRises int // how often it grew while no round was played

	trend    trend.Trend
	replaces bool // it grows just as other gauges shrink
	spread   bool // it stands for a sum of gauges, none of which leaks alone
}

// A gaugeSet is all the gauges of a check. Every series in it has the same length.
type gaugeSet struct {
	byOrigin map[origin]*gauge
	list     []*gauge
	readings int
}

// at returns an origin's gauge. A new one was 0 in all earlier readings.
func (s *gaugeSet) at(o origin) (g *gauge, isNew bool) {
	if g = s.byOrigin[o]; g != nil {
		return g, false
	}
	g = &gauge{origin: o, series: make([]int64, s.readings), byLabel: make([]map[label]int64, s.readings)}
	s.byOrigin[o], s.list = g, append(s.list, g)
	return g, true
}

// set gives the reading of a gauge that has one label, and no call stack.
func (s *gaugeSet) set(from source, what string, value int64) {
	g, _ := s.at(origin{source: from, key: what})
	g.add(label{what: what}, value)
}

// commit ends a reading.
func (s *gaugeSet) commit() {
	for _, g := range s.list {
		g.series, g.byLabel, g.current = append(g.series, g.level()), append(g.byLabel, g.current), nil
	}
	s.readings++
}

func (g *gauge) add(l label, amount int64) {
	if g.current == nil {
		g.current = map[label]int64{}
	}
	g.current[l] += amount
}

// level is the sum of the reading that is being taken.
func (g *gauge) level() (sum int64) {
	for _, amount := range g.current {
		sum += amount
	}
	return sum
}

func (g *gauge) growth() int64 { return g.series[len(g.series)-1] - slices.Min(g.series) }

// steadyGrowth is the growth without one-time costs, if it goes on in every window.
func (g *gauge) steadyGrowth() int64 {
	return min(g.growth(), cmp.Or(trend.Least(g.series)*int64(len(g.series)-1), g.growth()))
}

func (g *gauge) site() string { return callsite.Site(g.frames) }

// grownLabels lists the labels that grew, the most first. It is never empty for a gauge that grew.
func (g *gauge) grownLabels() []label {
	before, after := g.byLabel[slices.Index(g.series, slices.Min(g.series))], g.byLabel[len(g.byLabel)-1]
	gain := func(l label) int64 { return after[l] - before[l] }
	labels := slices.SortedFunc(maps.Keys(after), func(a, b label) int {
		return cmp.Or(cmp.Compare(gain(b), gain(a)), cmp.Compare(a.what, b.what), cmp.Compare(a.scope, b.scope))
	})
	if len(labels) == 0 {
		return []label{{what: g.key}}
	}
	// Where a name repeats, one that gained far less merely came late.
	top := gain(labels[0])
	return slices.DeleteFunc(labels, func(l label) bool { return gain(l) < top && 4*gain(l) <= top })
}

// peerOf reports whether two gauges count the same sort of thing, so that one's items can take the place of the other's.
func (g *gauge) peerOf(other *gauge) bool { return g.source == other.source && g.kind == other.kind }

// hasPeers reports whether the gauge is one of several lines or folders that make the same sort of thing.
func (g *gauge) hasPeers() bool {
	return slices.Contains([]source{records, goroutines, openFiles, resourceBytes, goBytes}, g.source)
}
