// Package residency decides which mips of streamed textures should be on the device. It needs no driver.
//
// A texture holds every mip from one level down to its last. A step is one level more of one texture. A plan
// puts all the steps in order of their worth, and takes each that still fits.
package residency

import (
	"cmp"
	"math"
	"slices"
)

const (
	// MaxLevels is the most mips that a texture can have.
	MaxLevels = 16
	// LingerFrames is how long a mip that has left the views keeps its place against those that have come into them.
	LingerFrames = 30

	// A step that is held gives way only to one that is worth this many levels more.
	heldBonus = 0.5
	// Drivers work out a level of detail roughly, and may sample this much finer.
	levelMargin = 0.1
)

// Urgency says why a mip is needed. A more urgent step always comes before a less urgent one.
type Urgency uint8

// The urgencies.
const (
	unneeded   Urgency = iota
	Prefetched         // for a place that the game has asked ahead for
	Seen
	Pinned
	urgencies
)

// A Need is what views ask of a texture. The zero value asks for nothing.
type Need struct {
	Detail float32 // pixels for each texel of level 0, where that is greatest
	Pixels float32 // across the largest thing that has the texture
	Whole  bool    // Level 0 is needed, whatever the detail.
}

// Add raises a need to cover another.
func (n *Need) Add(other Need) {
	// A comparison ignores NaN, which max would keep.
	if other.Detail > n.Detail {
		n.Detail = other.Detail
	}
	if other.Pixels > n.Pixels {
		n.Pixels = other.Pixels
	}
	n.Whole = n.Whole || other.Whole
}

// Level is the largest mip that is sampled, or tail if that is larger.
func (n Need) Level(tail int) int {
	switch {
	case n.Whole:
		return 0
	case n.Detail == 0:
		return tail
	}
	return int(min(max(-math.Log2(float64(n.Detail))-levelMargin, 0), float64(tail)))
}

// worth is that of the step to level 0. Each level further down is worth 1 more, since its lack blurs twice as much.
func (n Need) worth() float32 {
	const mostDetail, leastDetail, mostPixels = 4, 1e-9, 1 << 14
	return float32(math.Log2(float64(min(max(n.Detail, leastDetail), mostDetail))) + math.Log2(float64(min(max(n.Pixels, 1), mostPixels)))/2)
}

// A Texture is what a plan knows of a streamed texture. Lower levels are larger.
type Texture struct {
	ID       uint32
	Bytes    [MaxLevels]int64 // with each level as its largest
	Tail     int              // the level that always stays
	Resident int
	Held     int  // Resident, or the level that is on its way
	Blocked  bool // It cannot grow for now.
	Needs    [urgencies]Need

	// Target is the level that the last plan chose, and Needed the one that it would have chosen with no bounds.
	Target, Needed int

	recent             Need // the greatest that views have asked for lately
	recentAt, neededAt uint64
}

// A Budget bounds the bytes of all the textures.
type Budget struct {
	Bytes int64
	// GrowBytes, which is at most Bytes, bounds the steps that are not held yet. A budget that wavers by less than
	// the difference causes no loads.
	GrowBytes int64
}

// An Owner has bounds of its own on some of the textures.
type Owner interface {
	// Admit counts more bytes for a texture, unless they do not fit.
	Admit(id uint32, bytes int64) bool
}

type step struct {
	index   int32
	level   int8
	urgency Urgency
	worth   float32
	since   uint64 // the frames since an unneeded step was needed
}

// A Planner keeps the storage of plans.
type Planner struct {
	// Missing lists the textures whose Target is larger than what they have, the most wanted first.
	Missing []*Texture
	// Waiting is set if the plan may change with time alone, as mips that linger give way.
	Waiting bool

	steps []step
}

// Reserve makes room for so many textures with so many steps in all, so that no plan allocates.
func (p *Planner) Reserve(textures, steps int) {
	clear(p.Missing)
	p.Missing, p.steps = slices.Grow(p.Missing[:0], textures), slices.Grow(p.steps[:0], steps)
}

// Plan sets each texture's Target for a frame. Mips that are no longer needed stay until their room is.
func (p *Planner) Plan(textures []*Texture, budget Budget, owner Owner, frame uint64) {
	p.plan(textures, budget, owner, frame, true)
}

// PlanSettled is Plan with no regard for the past: its targets depend only on the needs and the bounds.
// Later plans keep them for as long as those stay the same.
func (p *Planner) PlanSettled(textures []*Texture, budget Budget, owner Owner, frame uint64) {
	p.plan(textures, budget, owner, frame, false)
}

func (p *Planner) plan(textures []*Texture, budget Budget, owner Owner, frame uint64, remember bool) {
	clear(p.Missing)
	p.steps, p.Missing = p.steps[:0], p.Missing[:0]
	var total int64
	lingering, refused := false, false
	for i, t := range textures {
		t.Target = t.Tail
		total += t.Bytes[t.Tail]
		lingering = p.addSteps(t, i, frame, remember) || lingering
	}
	slices.SortFunc(p.steps, func(a, b step) int {
		return cmp.Or(cmp.Compare(b.urgency, a.urgency), cmp.Compare(a.since, b.since), cmp.Compare(b.worth, a.worth), cmp.Compare(b.level, a.level), cmp.Compare(a.index, b.index))
	})
	for _, s := range p.steps {
		t, level, limit := textures[s.index], int(s.level), budget.GrowBytes
		if remember && level >= t.Held {
			limit = budget.Bytes
		}
		bytes := t.Bytes[level] - t.Bytes[level+1]
		if t.Target != level+1 || total+bytes > limit || !owner.Admit(t.ID, bytes) {
			refused = refused || level >= t.Needed
			continue
		}
		if t.Target, total = level, total+bytes; level == t.Resident-1 {
			p.Missing = append(p.Missing, t)
		}
	}
	p.Waiting = lingering && refused
}

// addSteps lists the steps that a texture needs or holds, and reports whether a past need lingers.
func (p *Planner) addSteps(t *Texture, index int, frame uint64, remember bool) bool {
	if t.Needed = t.Tail; t.Held == t.Tail && t.Needs == [urgencies]Need{} {
		t.recent = Need{}
		return false
	}
	var levels [urgencies]int
	for urgency := Prefetched; urgency < urgencies; urgency++ {
		levels[urgency] = t.Needs[urgency].Level(t.Tail)
		t.Needed = min(t.Needed, levels[urgency])
	}
	if t.Needed < t.Tail {
		t.neededAt = frame
	}
	if !remember || levels[Seen] <= t.recent.Level(t.Tail) || frame-t.recentAt > LingerFrames {
		t.recent, t.recentAt = t.Needs[Seen], frame
	}
	last, recent := t.Needed, t.recent.Level(t.Tail)
	if t.Blocked {
		last = max(last, t.Resident)
	}
	if remember {
		last = min(last, t.Held)
	}
	for level := t.Tail - 1; level >= last; level-- {
		s, held := step{index: int32(index), level: int8(level), urgency: Pinned}, remember && level >= t.Held
		for s.urgency > unneeded && level < levels[s.urgency] {
			s.urgency--
		}
		switch {
		case held && s.urgency <= Seen && level >= recent:
			s.urgency, s.worth = Seen, max(t.recent.worth(), t.Needs[Seen].worth())
		case s.urgency == unneeded:
			s.since = frame - t.neededAt
		default:
			s.worth = t.Needs[s.urgency].worth()
		}
		if s.worth += float32(level); held {
			s.worth += heldBonus
		}
		p.steps = append(p.steps, s)
	}
	return recent < levels[Seen]
}
