package leaktest

import (
	"math"
	"slices"
	"strings"
	"sync/atomic"
)

// nativeMeters are those whose growth has no Go line.
var nativeMeters = [...]Meter{CHeap, Mapped, Files, Threads}

type nativeLevels [len(nativeMeters)]int64

// Section runs a named part of a round, such as "audio" or "physics". Growth in the C heap,
// mappings, files or threads mostly has no Go line, so a finding of it names the section in which it
// came. Sections may nest. Call Section on the round's own goroutine. Outside a check it only calls part.
//
// A section is measured only once such a meter has grown, and then waits for the device before and after.
func Section(name string, part func()) {
	s := playing.Load()
	if s == nil || s.watched == [len(nativeMeters)]bool{} {
		part()
		return
	}
	outer, before := s.inner, s.read()
	s.inner = nativeLevels{}
	part()
	after, totals := s.read(), s.find(name)
	for i := range after {
		gain := after[i] - before[i]
		totals.gain[i] += gain - s.inner[i]
		outer[i] += gain
	}
	s.inner = outer
}

// playing is the sections of the check that is under way.
var playing atomic.Pointer[sections]

// Sections with generated names share the last of these.
const mostSections = 64

type sections struct {
	idle    func() // waits for the device, whose driver would otherwise allocate during any section
	watched [len(nativeMeters)]bool
	rounds  nativeLevels // that each meter was watched for
	list    []section
	inner   nativeLevels // the gain of the sections inside the current one
}

type section struct {
	name string
	gain nativeLevels
}

func (s *sections) read() (levels nativeLevels) {
	s.idle()
	for i, m := range nativeMeters {
		if s.watched[i] {
			levels[i] = readNative(m).Value
		}
	}
	return levels
}

func (s *sections) find(name string) *section {
	i := slices.IndexFunc(s.list, func(each section) bool { return each.name == name })
	if i < 0 && len(s.list) < mostSections {
		s.list = append(s.list, section{name: strings.Clone(name)})
	}
	if i < 0 {
		i = len(s.list) - 1
	}
	return &s.list[i]
}

// watch starts to measure the meters that have grown, before a window of the
// given number of rounds.
func (s *sections) watch(first, last Figures, rounds int) {
	for i, m := range nativeMeters {
		if s.watched[i] = s.watched[i] || last.Of(m).Value > first.Of(m).Value; s.watched[i] {
			s.rounds[i] += int64(rounds)
		}
	}
}

// nearest names the section whose gain in a meter is nearest to a leak's rate, or none if all gain
// less than half of it. The largest gain will not do, since one section may free what another takes.
func (s *sections) nearest(meter int, perRound float64) (name string) {
	best := math.Inf(1)
	for _, each := range s.list {
		ratio := float64(each.gain[meter]) / float64(s.rounds[meter]) / perRound
		if distance := math.Abs(math.Log(ratio)); ratio >= 0.5 && distance < best {
			name, best = each.name, distance
		}
	}
	return name
}

// A mappingProbe finds the size of leaked mappings from single rounds, since the system merges neighbouring ones.
type mappingProbe struct {
	on    bool
	level int64
	gains [9]int64
	count int
}

// sample follows a round. It does not allocate.
func (p *mappingProbe) sample() {
	if !p.on || p.count == len(p.gains) {
		return
	}
	level := readNative(Mapped).Value
	if level > p.level {
		p.gains[p.count] = level - p.level
		p.count++
	}
	p.level = level
}

// typicalBytes is the median gain of a round that gained, or 0 if none was seen.
func (p *mappingProbe) typicalBytes() int64 {
	if p.count == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(p.gains[:p.count]))[p.count/2]
}
