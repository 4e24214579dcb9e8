package lampshadow

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"
)

// CellSide is the side of the smallest tile. A tile of level n has 2^n times that side.
const CellSide = 64

const (
	// FadeFrames is how long a shadow takes to fade out of a full atlas, or back in.
	FadeFrames = 16
	// A tile keeps its level until the ideal one is this far from it.
	hysteresis = 0.9
	// In a full atlas, a lamp that has tiles counts as this much larger than it is.
	holderBonus = 1.25
	// While the tiles do not fit, all ideal levels are lowered by this step.
	biasStep = 0.25
)

// A Share is one lamp's part of the atlas: a tile for each face, all of one level.
type Share struct {
	// The caller sets these before each Allot.
	Faces  int
	Texels float32 // the side that its size on screen calls for; 0 while no camera sees it
	Needed bool    // A camera or a probe sees it.

	Held  int // It is Faces while the lamp has tiles, and otherwise 0.
	Level int
	Moved bool // Its tiles are new. The caller clears this.

	cells  [MostFaces]int32 // where each tile starts, in Morton order
	faded  int              // frames of FadeFrames
	ideal  float32
	target int // the level that it is about to get, or none
}

const none = -1

// Strength is how dark the shadow is, from 0 to 1.
func (s *Share) Strength() float32 { return 1 - float32(s.faded)/FadeFrames }

// Tile is the area of one face.
func (s *Share) Tile(face int) image.Rectangle {
	var corner image.Point
	for bit, cell := 0, int(s.cells[face]); cell != 0; bit, cell = bit+1, cell>>2 {
		corner.X, corner.Y = corner.X|cell&1<<bit, corner.Y|cell>>1&1<<bit
	}
	corner = corner.Mul(CellSide)
	return image.Rectangle{corner, corner.Add(image.Pt(CellSide<<s.Level, CellSide<<s.Level))}
}

func cellsOf(level int) int { return 1 << (2 * level) }

// An Atlas allots the tiles of a square. All that lasts between frames is in the shares.
type Atlas struct {
	cells, floor, top int // floor is the level that every lamp can have at once, and top is the highest
	taken             []bool
	needed            []*Share
}

// Allot gives tiles to the lamps that are needed, in a square whose side is a power of two. A lamp keeps
// the tiles that it has, in sight or not, until it needs larger ones or another lamp needs the room.
func (a *Atlas) Allot(side int, all []*Share) {
	a.cells, a.top = side/CellSide*side/CellSide, max(bits.Len(uint(side/CellSide))-3, 0)
	a.taken, a.needed = slices.Grow(a.taken[:0], a.cells)[:a.cells], slices.Grow(a.needed[:0], len(all))
	faces, unseen := 0, 0
	for _, s := range all {
		if faces += s.Faces; s.Held != s.Faces {
			s.Held = 0
		}
		if s.Texels == 0 {
			unseen += s.Faces
		} else {
			s.ideal = float32(math.Log2(float64(s.Texels) / CellSide))
		}
		if s.target = none; s.Held > 0 {
			s.target = s.Level
		}
		if s.Needed {
			a.needed = append(a.needed, s)
		} else {
			s.faded = 0
		}
	}
	if a.floor = 0; faces*cellsOf(1) <= a.cells/2 {
		a.floor = min(1, a.top)
	}
	// Room is left for the lamps that no camera sees, so that a probe which needs one disturbs no other.
	room := a.cells - min(unseen*cellsOf(a.floor), a.cells/2)
	if a.chooseLevels(room) || a.chooseLevels(a.cells) {
		for _, s := range a.needed {
			s.faded = max(s.faded-1, 0)
		}
		a.place(all, true)
		return
	}
	a.allotByImportance(all)
}

// levelAt returns the level of a lamp that a camera sees, once its ideal one is lowered by bias.
func (a *Atlas) levelAt(s *Share, bias float32, shrinks bool) int {
	ideal := min(max(s.ideal-bias, float32(a.floor)), float32(a.top))
	if over := float32(s.target) - ideal; s.target != none && over > -hysteresis && (over < hysteresis || !shrinks) {
		return s.target
	}
	return int(ideal + 0.5)
}

// chooseLevels sets the targets of the lamps that cameras see, and reports false if not even the smallest tiles fit.
// It goes on until nothing changes, so that the next frame finds the same answer.
func (a *Atlas) chooseLevels(room int) bool {
	for range 8 {
		bias, shrinks, ok := a.leastBias(room)
		if !ok {
			return false
		}
		changed := false
		for _, s := range a.needed {
			if s.Texels > 0 {
				level := a.levelAt(s, bias, shrinks)
				s.target, changed = level, changed || level != s.target
			} else if s.target == none {
				s.target = a.floor
			}
		}
		if !changed {
			break
		}
	}
	return true
}

func (a *Atlas) leastBias(room int) (bias float32, shrinks, ok bool) {
	for highest := float32(0); bias <= highest+biasStep; bias += biasStep {
		var kept, shrunk int
		for _, s := range a.needed {
			if s.Texels > 0 {
				highest = max(highest, s.ideal)
				kept += s.Faces * cellsOf(a.levelAt(s, bias, false))
				shrunk += s.Faces * cellsOf(a.levelAt(s, bias, true))
			}
		}
		if shrunk <= room {
			return bias, kept > room, true
		}
	}
	return 0, false, false
}

// allotByImportance gives the smallest tiles to the most important lamps. The others fade out, and only then lose theirs.
func (a *Atlas) allotByImportance(all []*Share) {
	importance := func(s *Share) float32 {
		if s.Held > 0 {
			return s.Texels * holderBonus
		}
		return s.Texels
	}
	slices.SortStableFunc(a.needed, func(x, y *Share) int { return cmp.Compare(importance(y), importance(x)) })
	left := a.cells
	for _, s := range a.needed {
		s.target = 0
		if left -= s.Faces; left >= 0 {
			s.faded = max(s.faded-1, 0)
		} else if s.faded++; s.faded >= FadeFrames || s.Held == 0 {
			s.faded, s.target = FadeFrames, none
		}
	}
	a.place(all, false)
}

// place gives each needed lamp tiles of its target level. It takes free cells first, and then those of lamps
// that are not needed. If the cells are there but scattered, it may start afresh.
func (a *Atlas) place(all []*Share, repack bool) {
	waiting := false
	for _, s := range a.needed {
		waiting = waiting || s.target != none && (s.Held == 0 || s.target != s.Level)
		if s.target == none {
			s.Held = 0
		}
	}
	if !waiting {
		return
	}
	clear(a.taken)
	// Large tiles go first, and so do lamps that had tiles, whose shadows would otherwise vanish.
	slices.SortStableFunc(a.needed, func(x, y *Share) int { return cmp.Or(y.target-x.target, min(y.Held, 1)-min(x.Held, 1)) })
	for _, s := range all {
		if s.Needed && s.target != s.Level {
			s.Held = 0
		}
		a.mark(s, true)
	}
	for _, s := range a.needed {
		if s.target == none || s.Held > 0 || a.take(s) || a.takeFromIdle(s, all) {
			continue
		}
		if repack && s.Texels > 0 {
			for _, each := range all {
				if each.Held = 0; each.Needed && each.Texels == 0 {
					each.target = a.floor
				}
			}
			a.place(all, false)
			return
		}
		s.faded = FadeFrames
	}
}

// takeFromIdle evicts lamps that are not needed, the largest first, until a lamp fits.
func (a *Atlas) takeFromIdle(s *Share, all []*Share) bool {
	for level := a.top; level >= 0; level-- {
		for _, idle := range all {
			if !idle.Needed && idle.Held > 0 && idle.Level == level {
				a.mark(idle, false)
				if idle.Held = 0; a.take(s) {
					return true
				}
			}
		}
	}
	return false
}

// take finds the first free tiles of a lamp's target level.
func (a *Atlas) take(s *Share) bool {
	size, found := cellsOf(s.target), 0
	for at := 0; at < a.cells && found < s.Faces; at += size {
		if !slices.Contains(a.taken[at:at+size], true) {
			s.cells[found] = int32(at)
			found++
		}
	}
	if found == s.Faces {
		s.Held, s.Level, s.Moved = found, s.target, true
		a.mark(s, true)
	}
	return found == s.Faces
}

func (a *Atlas) mark(s *Share, taken bool) {
	for _, first := range s.cells[:s.Held] {
		for i := range cellsOf(s.Level) {
			a.taken[int(first)+i] = taken
		}
	}
}
