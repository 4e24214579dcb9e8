package cells

import "math"

// Sides is a set of a cell's four edges.
type Sides uint8

// The edges.
const (
	LowX Sides = 1 << iota
	HighX
	LowZ
	HighZ
)

var steps = [4]struct{ x, z int32 }{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// A Leaf is a cell to draw.
type Leaf struct {
	Rank    int   // in the list from [Tree.Around]
	Coarser Sides // where its neighbour is one level up
}

// A Tree is a quadtree of nested cells that get coarser with distance.
//
// It wants the cells that it splits as well as their quarters. That costs a
// third more, and means that a coarser cell is always there as a fallback,
// whichever way the focus moves.
type Tree struct {
	topLevel int32
	limit    int
	roots    Disc
	cells    []Cell
	nodes    []node // beside cells
	ranks    table
	leaves   []Leaf
}

type node struct {
	firstChild int // 0 if it is not split
	shown      bool
	opened     bool // its quarters are shown in its place
}

// NewTree makes a tree of a number of levels that wants at most limit cells.
func NewTree(levels, limit int) Tree {
	roots := limit
	if levels > 1 {
		// However large the radius, some cells are left for detail.
		roots = (limit + 1) / 2
	}
	return Tree{
		topLevel: int32(levels - 1), limit: limit, roots: NewDisc(roots), ranks: newTable(limit),
		cells: make([]Cell, 0, limit), nodes: make([]node, 0, limit), leaves: make([]Leaf, 0, limit),
	}
}

// Around lists the wanted cells, coarsest first: the top-level cells within
// radius, and the quarters of each cell that is nearer than detail times its
// side. If those pass the limit, detail is lowered as far as 1, and then the
// finest levels go; beyond counts the cells that were left out, and is itself
// capped at the limit. The list is valid until the next call.
func (t *Tree) Around(focus Point, radius, detail float64) (wanted []Cell, beyond int) {
	side := math.Ldexp(1, int(t.topLevel))
	roots, beyond := t.roots.Around(Point{focus.X / side, focus.Z / side}, radius/side, nil)
	refused := t.grow(roots, focus, detail, 0)
	for finest := int32(0); refused > 0; refused = t.grow(roots, focus, detail, finest) {
		beyond = max(beyond, refused)
		if detail > 1 {
			detail = max(1, 0.9*detail)
		} else {
			finest++
		}
	}
	clear(t.ranks.buckets)
	for rank, c := range t.cells {
		t.ranks.set(c, rank)
	}
	return t.cells, beyond
}

// grow splits cells down to a level, and counts the quarters that it had no room for.
func (t *Tree) grow(roots []Cell, focus Point, detail float64, finest int32) (refused int) {
	t.cells, t.nodes = t.cells[:0], t.nodes[:0]
	for _, c := range roots {
		t.cells, t.nodes = append(t.cells, Cell{c.X, c.Z, t.topLevel}), append(t.nodes, node{})
	}
	for i := 0; i < len(t.cells); i++ {
		c := t.cells[i]
		square := c.Square(true)
		switch {
		case c.Level <= finest || square.Distance(focus) >= detail*(square.Max.X-square.Min.X):
		case len(t.cells)+4 > t.limit:
			refused += 4
		default:
			t.nodes[i].firstChild = len(t.cells)
			for quarter := range int32(4) {
				t.cells, t.nodes = append(t.cells, Cell{2*c.X + quarter&1, 2*c.Z + quarter>>1, c.Level - 1}), append(t.nodes, node{})
			}
		}
	}
	return refused
}

// Leaves chooses what to draw from the cells that have data. The leaves cover each such top-level
// cell exactly once, and neighbours differ by at most one level. The schedule must want this tree's
// cells. The list is valid until the next call.
func (t *Tree) Leaves(s *Schedule) []Leaf {
	held := func(rank int) bool { return s.entries[s.wanted[rank]].Place != Nowhere }
	for rank, c := range t.cells {
		t.nodes[rank].shown, t.nodes[rank].opened = c.Level == t.topLevel && held(rank), false
	}
	t.leaves = t.leaves[:0]
	// Coarser cells come first, so a cell's neighbours are known to be shown or not by its turn.
	for rank := range t.cells {
		n := &t.nodes[rank]
		if !n.shown {
			continue
		}
		coarser, child := t.coarserSides(t.cells[rank]), n.firstChild
		if n.opened = child != 0 && coarser == 0 && held(child) && held(child+1) && held(child+2) && held(child+3); !n.opened {
			t.leaves = append(t.leaves, Leaf{rank, coarser})
			continue
		}
		for quarter := range 4 {
			t.nodes[child+quarter].shown = true
		}
	}
	return t.leaves
}

// coarserSides returns the edges along which a shown cell's neighbour is drawn
// one level coarser.
func (t *Tree) coarserSides(c Cell) (sides Sides) {
	for i, step := range steps {
		rank, ok := t.ranks.find(Cell{(c.X + step.x) >> 1, (c.Z + step.z) >> 1, c.Level + 1})
		if ok && t.nodes[rank].shown && !t.nodes[rank].opened {
			sides |= 1 << i
		}
	}
	return sides
}
