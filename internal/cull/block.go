package cull

import "iter"

// A block fills one cache line.
const (
	blockWords = 16
	blockIDs   = blockWords - 1
)

// A block is one link in the chain of a node's own members. Block 0 stands for none.
type block struct {
	ids  [blockIDs]uint32
	next uint32
}

// headCount is the number of ids in the first block of a node that has members.
func (n *node) headCount() uint32 { return (n.own-1)%blockIDs + 1 }

// newest returns the member that is cheapest to unlist.
func (t *Tree) newest(n *node) uint32 { return t.blocks[n.head].ids[n.headCount()-1] }

// lists yields the own members of n, a block at a time.
func (t *Tree) lists(n *node) iter.Seq[[]uint32] {
	return func(yield func([]uint32) bool) {
		at, count := n.head, n.headCount()
		for at != 0 && yield(t.blocks[at].ids[:count]) {
			at, count = t.blocks[at].next, blockIDs
		}
	}
}

// list adds an id to a node's own members.
func (t *Tree) list(at, id uint32) {
	n := &t.nodes[at]
	place := n.own % blockIDs
	if place == 0 {
		fresh := t.spareBlocks
		if fresh != 0 {
			t.spareBlocks = t.blocks[fresh].next
		} else {
			fresh = uint32(len(t.blocks))
			t.blocks = append(t.blocks, block{})
		}
		t.blocks[fresh].next, n.head = n.head, fresh
	}
	t.blocks[n.head].ids[place] = id
	n.own++
	m := &t.members[id]
	m.node, m.slot = at, n.head*blockWords+place
}

// unlist takes an id out of its node's own members, and fills the gap with the newest of them.
func (t *Tree) unlist(id uint32) {
	m := &t.members[id]
	n := &t.nodes[m.node]
	filler := t.newest(n)
	t.blocks[m.slot/blockWords].ids[m.slot%blockWords] = filler
	t.members[filler].slot = m.slot
	n.own--
	if n.own%blockIDs == 0 {
		emptied := n.head
		n.head = t.blocks[emptied].next
		t.blocks[emptied].next, t.spareBlocks = t.spareBlocks, emptied
	}
}
