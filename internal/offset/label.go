package offset

import "iter"

// A Label says what a live range is for. The allocator only keeps it.
type Label struct {
	Name  string
	Class uint8
}

// Label returns the label of a live range, which starts as zero. The pointer is good until the allocator next changes.
func (a *Allocator) Label(r Range) *Label { return &a.nodes[a.nodeOf(r)].label }

// All yields the live ranges with their labels, in order of offset.
func (a *Allocator) All() iter.Seq2[Range, Label] {
	return func(yield func(Range, Label) bool) {
		if a.last == 0 {
			return
		}
		for id := a.nodes[0].after; id != 0; id = a.nodes[id].after {
			if n := &a.nodes[id]; n.state == stateUsed && !yield(Range{n.offset, n.size, id}, n.label) {
				return
			}
		}
	}
}
