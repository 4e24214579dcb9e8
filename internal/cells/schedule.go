package cells

import "github.com/plateau/plateau/internal/arena"

// Limits size a schedule.
type Limits struct {
	Nested                     bool // cells of different levels are different squares
	Chunks, Pages              int  // of the arena, where cells stay after they are wanted
	ScratchCells, ScratchPages int  // of the region for wanted cells that cannot be kept
	Fills                      int  // in progress at once
}

// Wanted is the most cells that a schedule can want.
func (l Limits) Wanted() int { return l.Chunks + l.ScratchCells }

// Slots is the number of entries, for tables that are indexed by slot.
func (l Limits) Slots() int { return l.Wanted() + l.Chunks + l.Fills }

// A Place is where a cell's data is.
type Place uint8

// The places.
const (
	Kept Place = iota
	Scratch
	Nowhere
)

const unknown = -1

// An Entry is a cell that is wanted, being filled, or has data.
type Entry struct {
	Cell  Cell  // at the level that is wanted
	Held  Cell  // at the level of its data
	Place Place // of its data
	Chain arena.Chain

	rank        int   // among the wanted, or unknown
	filledLevel int32 // of the latest fill to begin
	needsPages  int   // by the latest fill to end, or unknown
	live        bool
	filling     bool
	stale       bool // no fill has begun since it was new or invalidated
	failed      bool
}

func (e *Entry) outdated() bool { return e.stale || e.filledLevel != e.Cell.Level }

// A Schedule holds the state of every cell around a focus. Each has a slot, which it keeps for as
// long as it is wanted, being filled, or has data.
//
// A cell displaces only those that are wanted less, and one that found no room is filled again only
// when there would be. So while the wanted cells stay the same, filling comes to an end.
type Schedule struct {
	limits  Limits
	entries []Entry
	spare   []int
	slots   table
	regions [Nowhere]region
	evicted func(slot int, from Place)

	focus            Point
	wanted, previous []int
	idle             bool // Next has found nothing, and nothing has changed since
}

// NewSchedule makes an empty schedule. It calls evicted whenever a cell loses its data.
func NewSchedule(l Limits, evicted func(slot int, from Place)) *Schedule {
	s := &Schedule{
		limits: l, entries: make([]Entry, l.Slots()), spare: make([]int, l.Slots()), slots: newTable(l.Slots()), evicted: evicted,
		regions: [...]region{{arena.New(l.Pages), l.Chunks, 0}, {arena.New(l.ScratchPages), l.ScratchCells, 0}},
		wanted:  make([]int, 0, l.Wanted()), previous: make([]int, 0, l.Wanted()),
	}
	for slot := range s.entries {
		s.entries[slot].Place = Nowhere
		s.spare[slot] = len(s.spare) - 1 - slot
	}
	return s
}

// Entry is the state of a slot, to be read only. That of a free slot is Nowhere.
func (s *Schedule) Entry(slot int) *Entry { return &s.entries[slot] }

// Wanted is the slots of the wanted cells, in the order given to [Schedule.Want].
func (s *Schedule) Wanted() []int { return s.wanted }

// Rank is a cell's position in [Schedule.Wanted], or -1.
func (s *Schedule) Rank(slot int) int { return s.entries[slot].rank }

func (s *Schedule) key(c Cell) Cell {
	if !s.limits.Nested {
		c.Level = 0
	}
	return c
}

// Want replaces the wanted cells. They are distinct, and the first is wanted most.
func (s *Schedule) Want(focus Point, wanted []Cell) {
	s.focus, s.idle = focus, false
	s.wanted, s.previous = s.previous[:0], s.wanted
	for _, slot := range s.previous {
		s.entries[slot].rank = unknown
	}
	// Cells that stay are marked first, so that those that leave free their slots for those that come.
	for rank, c := range wanted {
		slot, ok := s.slots.find(s.key(c))
		if ok {
			s.entries[slot].Cell, s.entries[slot].rank = c, rank
		}
		s.wanted = append(s.wanted, slot)
	}
	for _, slot := range s.previous {
		s.freeIfUnused(slot)
	}
	for rank, slot := range s.wanted {
		if slot == unknown {
			slot, s.spare = s.spare[len(s.spare)-1], s.spare[:len(s.spare)-1]
			s.entries[slot] = Entry{Cell: wanted[rank], Place: Nowhere, rank: rank, needsPages: unknown, live: true, stale: true}
			s.slots.set(s.key(wanted[rank]), slot)
			s.wanted[rank] = slot
		}
	}
}

// freeIfUnused frees the slot of a cell that is not wanted, unless its data is worth
// keeping or its fill is running.
func (s *Schedule) freeIfUnused(slot int) {
	e := &s.entries[slot]
	if e.rank != unknown {
		return
	}
	if e.Place == Scratch || e.stale || e.failed {
		s.evict(slot)
	}
	if e.Place == Nowhere && !e.filling {
		s.slots.remove(s.key(e.Cell))
		s.spare = append(s.spare, slot)
		e.live = false
	}
}

// Invalidate marks the cells that touch an area to be filled again. For this
// test, each cell is enlarged by margin times its side.
func (s *Schedule) Invalidate(area Rect, margin float64) {
	s.idle = false
	for slot := range s.entries {
		e := &s.entries[slot]
		if square := e.Cell.Square(s.limits.Nested); e.live && square.touches(area, margin*(square.Max.X-square.Min.X)) {
			e.stale = true
			s.freeIfUnused(slot)
		}
	}
}

// Next begins the fill of the most wanted cell that needs one. The caller ends it with
// [Schedule.Place] or [Schedule.Fail], and has at most Limits.Fills in progress.
func (s *Schedule) Next() (slot int, ok bool) {
	if s.idle {
		return 0, false
	}
	left := s.capacity()
	for _, slot := range s.wanted {
		e := &s.entries[slot]
		roomMade := e.Place == Nowhere && !e.failed && (left[Kept].holds(e.needsPages) || left[Scratch].holds(e.needsPages))
		if !e.filling && (e.outdated() || roomMade) {
			e.filling, e.stale, e.failed, e.filledLevel = true, false, false, e.Cell.Level
			return slot, true
		}
		left.subtract(e)
	}
	s.idle = true
	return 0, false
}

// Fail ends a fill that gave nothing. The cell keeps its old data, and is not filled again until it
// is invalidated, changes level, or leaves and comes back.
func (s *Schedule) Fail(slot int) {
	s.entries[slot].filling, s.entries[slot].failed, s.idle = false, true, false
	s.freeIfUnused(slot)
}

// Counts describe a schedule.
type Counts struct {
	Kept, Cached, Scratch    int // cells with data; Cached are those of Kept that are not wanted
	Pending, Dropped, Failed int // wanted cells
}

// Counts counts the cells in each state. It visits every wanted cell.
func (s *Schedule) Counts() Counts {
	c := Counts{Kept: s.regions[Kept].cells, Cached: s.regions[Kept].cells, Scratch: s.regions[Scratch].cells}
	for _, slot := range s.wanted {
		e := &s.entries[slot]
		if e.Place == Kept {
			c.Cached--
		}
		switch {
		case e.filling || e.outdated():
			c.Pending++
		case e.failed:
			c.Failed++
		case e.Place == Nowhere:
			c.Dropped++
		}
	}
	return c
}
