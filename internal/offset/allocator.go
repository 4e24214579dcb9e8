// Package offset hands out ranges of a larger range, such as a block of device memory or a buffer.
// It knows only offsets.
//
// Free ranges are filed by size in two levels of bins, and a freed range joins its free neighbours at once.
package offset

import (
	"cmp"
	"slices"
)

// A Range is a part of an [Allocator]'s range. The zero value holds nothing.
type Range struct {
	Offset, Size uint64
	node         uint32
}

// An Allocator divides the offsets from 0 to its size. The zero value is an empty range.
// It is not safe for concurrent use.
type Allocator struct {
	nodes []node // nodes[0] stands for none; links may be written to it, and only its after, the first node, is followed
	spare uint32 // a list of unused nodes, through nextFree
	last  uint32 // the node that ends at size
	size  uint64
	used  uint64
	bins  bins

	renumbered []Range // the ranges to which the last Trim gave new nodes, sorted by offset; their holders still have the old nodes
}

// A node is a used or free range. Nodes tile the whole range, and no two free ones are neighbours.
type node struct {
	offset, size       uint64
	before, after      uint32
	prevFree, nextFree uint32
	state              state
	label              Label
}

type state uint8

const (
	stateSpare state = iota
	stateFree
	stateUsed
)

const initialNodes = 256

// Reset forgets every allocation and leaves one free range of the given size. It keeps its storage.
func (a *Allocator) Reset(size uint64) {
	nodes := a.nodes[:0]
	if nodes == nil {
		nodes = make([]node, 0, initialNodes)
	}
	*a = Allocator{nodes: append(nodes, node{})}
	a.Grow(size)
}

// Grow extends the range at its end, so that Size becomes size. A smaller size does nothing.
func (a *Allocator) Grow(size uint64) {
	if size <= a.size {
		return
	}
	if a.nodes == nil {
		a.Reset(0)
	}
	end := a.End()
	if end < a.size {
		a.unfile(a.last)
		a.unlink(a.last)
	}
	a.file(a.link(a.last, 0, end, size-end))
	a.size = size
}

// Reserve makes room to keep track of more ranges, so that taking them does not allocate step by step.
func (a *Allocator) Reserve(ranges int) { a.nodes = slices.Grow(a.nodes, ranges) }

// Trim gives back the storage that a past peak of ranges took.
func (a *Allocator) Trim() {
	old, last, count := a.nodes, a.last, 0
	for id := last; id != 0; id = old[id].before {
		count++
	}
	if cap(old) <= 2*count+initialNodes {
		return
	}
	*a = Allocator{nodes: make([]node, 1, count+initialNodes), size: a.size, used: a.used}
	for id, after := last, uint32(0); id != 0; id = old[id].before {
		n := &old[id]
		if after = a.link(0, after, n.offset, n.size); n.state == stateFree {
			a.file(after)
		} else {
			a.nodes[after].state, a.nodes[after].label = stateUsed, n.label
			a.renumbered = append(a.renumbered, Range{n.offset, n.size, after})
		}
	}
	slices.Reverse(a.renumbered)
}

// Size is the length of the whole range.
func (a *Allocator) Size() uint64 { return a.size }

// Used is the sum of the sizes of the live ranges. Padding for alignment stays free.
func (a *Allocator) Used() uint64 { return a.used }

// End is where the last used range ends, or 0 if there is none.
func (a *Allocator) End() uint64 {
	if a.last != 0 && a.nodes[a.last].state == stateFree {
		return a.nodes[a.last].offset
	}
	return a.size
}

// Alloc takes size offsets, starting at a multiple of align, which is a power of two or 0 for any.
// It fails only if no free range can hold the request. A size of 0 gives the zero Range.
//
// It takes constant time while some free range is comfortably large enough. Otherwise it looks
// through the free ranges of about the requested size before it gives up.
func (a *Allocator) Alloc(size, align uint64) (Range, bool) {
	if size == 0 {
		return Range{}, true
	}
	mask := max(align, 1) - 1
	id := a.find(size, mask)
	if id == 0 {
		return Range{}, false
	}
	a.unfile(id)
	whole := a.nodes[id]
	padding := -whole.offset & mask
	start := whole.offset + padding
	if padding > 0 {
		a.file(a.link(whole.before, id, whole.offset, padding))
	}
	if rest := whole.size - padding - size; rest > 0 {
		a.file(a.link(id, whole.after, start+size, rest))
	}
	n := &a.nodes[id]
	n.offset, n.size, n.state = start, size, stateUsed
	a.used += size
	return Range{start, size, id}, true
}

// Free returns a range. The zero Range does nothing; any other that is not live panics.
func (a *Allocator) Free(r Range) {
	if r.node == 0 {
		return
	}
	r.node = a.nodeOf(r)
	n := &a.nodes[r.node]
	n.label = Label{}
	a.used -= n.size
	if before := &a.nodes[n.before]; before.state == stateFree {
		n.offset, n.size = before.offset, n.size+before.size
		a.unfile(n.before)
		a.unlink(n.before)
	}
	if after := &a.nodes[n.after]; after.state == stateFree {
		n.size += after.size
		a.unfile(n.after)
		a.unlink(n.after)
	}
	a.file(r.node)
}

// nodeOf finds the node of a live range, which a Trim may have changed.
func (a *Allocator) nodeOf(r Range) uint32 {
	if !a.live(r) {
		i, found := slices.BinarySearchFunc(a.renumbered, r.Offset, func(r Range, offset uint64) int { return cmp.Compare(r.Offset, offset) })
		if found {
			r.node = a.renumbered[i].node
		}
		if !a.live(r) {
			panic("offset: the range is not live")
		}
	}
	return r.node
}

func (a *Allocator) live(r Range) bool {
	if int(r.node) >= len(a.nodes) {
		return false
	}
	n := &a.nodes[r.node]
	return n.state == stateUsed && n.offset == r.Offset && n.size == r.Size
}

// link makes a node between two neighbours. It may move a.nodes.
func (a *Allocator) link(before, after uint32, offset, size uint64) uint32 {
	id := a.spare
	if id != 0 {
		a.spare = a.nodes[id].nextFree
	} else {
		id = uint32(len(a.nodes))
		a.nodes = append(a.nodes, node{})
	}
	n := &a.nodes[id]
	n.offset, n.size, n.before, n.after = offset, size, before, after
	a.nodes[before].after = id
	a.nodes[after].before = id
	if after == 0 {
		a.last = id
	}
	return id
}

func (a *Allocator) unlink(id uint32) {
	n := &a.nodes[id]
	a.nodes[n.before].after = n.after
	a.nodes[n.after].before = n.before
	if a.last == id {
		a.last = n.before
	}
	n.state, n.nextFree = stateSpare, a.spare
	a.spare = id
}
