package draco

// A traversal is the order in which an Edgebreaker mesh stores an attribute's values: one for each
// vertex of the attribute's table, as a walk over the triangles first meets it.
type traversal struct {
	opposites
	corners []int32 // where each value was met
	values  []int32 // of each corner
}

// The ways to walk.
const (
	depthFirst = iota
	byPredictionDegree
)

// A walker is the state of one walk.
type walker struct {
	*cornerTable
	corners []int32
	numbers []int32 // for each vertex, its value plus 1, or 0 until it is met
	done    []bool  // for each triangle
	stacks  [3][]int32
	degrees []uint8 // for each vertex, 1 once a finished triangle borders on one of its own
}

func (s *stream) traverse(t *cornerTable, method int) *traversal {
	w := walker{
		cornerTable: t, corners: allocate[int32](s, len(t.leftmost))[:0],
		numbers: allocate[int32](s, len(t.leftmost)), done: allocate[bool](s, len(t.vertex)/3),
	}
	s.reserve(4 * int64(len(t.vertex))) // The stacks hold no edge twice.
	if method == byPredictionDegree {
		w.degrees = allocate[uint8](s, len(t.leftmost))
	}
	for triangle := range w.done {
		if s.poll(triangle); w.done[triangle] {
			continue
		}
		c := int32(3 * triangle)
		w.meet(c + 1)
		w.meet(c + 2)
		if method == depthFirst {
			w.walkDepthFirst(c)
		} else {
			w.walkByDegree(c)
		}
	}
	values := allocate[int32](s, len(t.vertex))
	for c, v := range t.vertex {
		values[c] = w.numbers[v] - 1
	}
	return &traversal{t.opposites, w.corners, values}
}

// meet reports whether the vertex at a corner is new, and gives it the next value if so.
func (w *walker) meet(c int32) bool {
	v := w.vertex[c]
	if w.numbers[v] != 0 {
		return false
	}
	w.corners = append(w.corners, c)
	w.numbers[v] = int32(len(w.corners))
	return true
}

// open reports whether c is a corner of a triangle that is still to be walked.
func (w *walker) open(c int32) bool { return c != none && !w.done[uint32(c)/3] }

// pop takes the newest open corner from the first stack that has one, and says which stack that was.
func (w *walker) pop() (c int32, rank int) {
	for rank := range w.stacks {
		for stack := &w.stacks[rank]; len(*stack) > 0; {
			if c, *stack = (*stack)[len(*stack)-1], (*stack)[:len(*stack)-1]; w.open(c) {
				return c, rank
			}
		}
	}
	return none, 0
}

func (w *walker) walkDepthFirst(c int32) {
	for c != none {
		w.done[uint32(c)/3] = true
		right, left := w.opposites[next(c)], w.opposites[previous(c)]
		switch {
		case w.meet(c) && !w.onBorder(w.vertex[c]): // The walk goes round the new vertex, and so reaches the left.
			c = right
		case w.open(right):
			if c = right; w.open(left) {
				w.stacks[0] = append(w.stacks[0], left)
			}
		case w.open(left):
			c = left
		default:
			c, _ = w.pop()
		}
	}
}

// walkByDegree prefers triangles that add no vertex, and then those whose vertex has several predictions.
func (w *walker) walkByDegree(c int32) {
	best := 0
	for c != none {
		w.done[uint32(c)/3] = true
		w.meet(c)
		right, left := w.opposites[next(c)], w.opposites[previous(c)]
		if w.open(left) {
			rank := w.rank(left)
			if !w.open(right) && rank <= best {
				c = left
				continue
			}
			w.stacks[rank], best = append(w.stacks[rank], left), min(best, rank)
		}
		if w.open(right) {
			rank := w.rank(right)
			if rank <= best {
				c = right
				continue
			}
			w.stacks[rank] = append(w.stacks[rank], right)
		}
		c, best = w.pop()
	}
}

func (w *walker) rank(c int32) int {
	v := w.vertex[c]
	if w.numbers[v] != 0 {
		return 0
	}
	rank := 2 - int(w.degrees[v])
	w.degrees[v] = 1
	return rank
}
