package cells

import "github.com/plateau/plateau/internal/arena"

// A region is the arena or the scratch region.
type region struct {
	arena           arena.Arena
	maxCells, cells int
}

type room struct{ cells, pages int }

func (r room) holds(pages int) bool { return r.cells > 0 && r.pages >= pages }

// rooms holds the free space of each region.
type rooms [Nowhere]room

func (r *rooms) subtract(e *Entry) {
	if e.Place != Nowhere {
		r[e.Place].cells--
		r[e.Place].pages -= e.Chain.Pages()
	}
}

func (s *Schedule) capacity() rooms {
	return rooms{{s.limits.Chunks, s.limits.Pages}, {s.limits.ScratchCells, s.limits.ScratchPages}}
}

// Arena is the pages of a region, to be read only.
func (s *Schedule) Arena(p Place) *arena.Arena { return &s.regions[p].arena }

// Place ends a fill by finding pages for its result, in place of the cell's old data. It gives
// Nowhere if the cell is no longer wanted, or there is no room.
func (s *Schedule) Place(slot, pages int) Place {
	e := &s.entries[slot]
	e.filling, e.needsPages, s.idle = false, pages, false
	s.evict(slot)
	if e.rank == unknown {
		s.freeIfUnused(slot)
		return Nowhere
	}
	place := s.choose(e.rank, pages)
	if place == Nowhere {
		return Nowhere
	}
	r := &s.regions[place]
	for r.cells == r.maxCells || r.arena.FreePages() < pages {
		victim := s.leastWanted(place)
		s.evict(victim)
		s.freeIfUnused(victim)
	}
	r.cells++
	e.Place, e.Chain, e.Held = place, r.arena.Take(pages), Cell{e.Cell.X, e.Cell.Z, e.filledLevel}
	return place
}

// Unplace takes back the pages that Place just gave, because they could not be written.
// The cell will be filled again, and evicted is not called.
func (s *Schedule) Unplace(slot int) {
	s.vacate(&s.entries[slot])
	s.entries[slot].stale = true
}

// EvictCached evicts the farthest cell that is kept and not wanted, and reports
// whether there was one.
func (s *Schedule) EvictCached() bool { return s.EvictAfter(len(s.wanted)) }

// EvictAfter evicts the least wanted cell of the arena, unless that cell's rank
// is within the given one. It reports whether it evicted a cell.
func (s *Schedule) EvictAfter(rank int) bool {
	if s.regions[Kept].cells == 0 {
		return false
	}
	victim := s.leastWanted(Kept)
	if r := s.entries[victim].rank; r != unknown && r <= rank {
		return false
	}
	s.evict(victim)
	s.freeIfUnused(victim)
	s.idle = false
	return true
}

// Shrink evicts the cached cells, and packs the other kept ones into an arena of fewer pages, which must
// hold them. It calls move with each one's old chain, and the first of its new pages, which are consecutive.
func (s *Schedule) Shrink(pages int, move func(old *arena.Arena, chain arena.Chain, first int)) {
	packed, kept := arena.New(pages), &s.regions[Kept]
	for slot := range s.entries {
		switch e := &s.entries[slot]; {
		case e.Place != Kept:
		case e.rank == unknown:
			s.evict(slot)
			s.freeIfUnused(slot)
		default:
			move(&kept.arena, e.Chain, pages-packed.FreePages())
			e.Chain = packed.Take(e.Chain.Pages())
		}
	}
	kept.arena, s.limits.Pages, s.idle = packed, pages, false
}

// choose picks the region for a cell's data. It prefers one from which no
// wanted cell must be evicted, since an evicted cell would blink.
func (s *Schedule) choose(rank, pages int) Place {
	besideAll, besideNearer := s.capacity(), s.capacity()
	for i, slot := range s.wanted {
		if i == rank {
			besideNearer = besideAll
		}
		besideAll.subtract(&s.entries[slot])
	}
	for _, left := range [...]rooms{besideAll, besideNearer} {
		for place := range Nowhere {
			if left[place].holds(pages) {
				return place
			}
		}
	}
	return Nowhere
}

// leastWanted is the farthest cached cell of a region that has cells, or else its last wanted one.
func (s *Schedule) leastWanted(place Place) int {
	cached, last, farthest := unknown, unknown, -1.0
	for slot := range s.entries {
		switch e := &s.entries[slot]; {
		case e.Place != place:
		case e.rank != unknown:
			last = max(last, e.rank)
		default:
			if distance := e.Cell.Square(s.limits.Nested).Distance(s.focus); distance > farthest {
				cached, farthest = slot, distance
			}
		}
	}
	if cached != unknown {
		return cached
	}
	return s.wanted[last]
}

func (s *Schedule) evict(slot int) {
	if from := s.entries[slot].Place; from != Nowhere {
		s.vacate(&s.entries[slot])
		s.evicted(slot, from)
	}
}

func (s *Schedule) vacate(e *Entry) {
	r := &s.regions[e.Place]
	r.arena.Give(&e.Chain)
	r.cells--
	e.Place = Nowhere
}
