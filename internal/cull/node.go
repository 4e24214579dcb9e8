package cull

import "math"

const (
	// leafCapacity is the most members that a leaf holds. Large leaves keep the tree small and
	// leave room to move, and cost only a few more tests along the edges of the view.
	leafCapacity = 128
	// A branch with this many members or fewer becomes a leaf. The gap below
	// leafCapacity stops one id from splitting and merging it in turn.
	mergeCount = leafCapacity / 2
)

// A node's members, and those of its descendants, lie within reach of its centre on every axis.
// A branch keeps the members that are too large for its octants.
type node struct {
	cell
	reach       float32
	leastRadius float32 // a member that shrinks below this belongs further down
	parent      uint32
	head        uint32 // the first block of its own members, and the only one that may be part full
	own         uint32
	total       uint32 // its own members and those of its descendants
	branch      bool
	children    [8]uint32 // by octant; a child's cell may be any cell within its octant
}

// holds reports whether a sphere lies within reach. The caller sees to it that radius is a number, not below 0.
//
// Magnitudes are ordered as their bits are, with NaN above the rest, and integers compare faster.
func (n *node) holds(x, y, z, radius float32) bool {
	room := int32(math.Float32bits(n.reach - radius))
	return int32(math.Float32bits(x-n.centre[0]))&math.MaxInt32 <= room &&
		int32(math.Float32bits(y-n.centre[1]))&math.MaxInt32 <= room &&
		int32(math.Float32bits(z-n.centre[2]))&math.MaxInt32 <= room
}

func (n *node) shape(c cell, branch bool) {
	n.cell, n.reach, n.branch, n.leastRadius = c, c.half*looseness, branch, 0
	if branch {
		// This is half the radius that would put a sphere in this node, so that a
		// sphere whose size pulses can stay.
		n.leastRadius = c.half / (4 * radiiPerHalf)
	}
}

// newNode makes a node in its octant of parent, in place of whatever was there.
// It may move t.nodes.
func (t *Tree) newNode(parent uint32, c cell, branch bool) uint32 {
	at := t.spareNodes
	if at != absent {
		t.spareNodes = t.nodes[at].parent
	} else {
		at = uint32(len(t.nodes))
		t.nodes = append(t.nodes, node{})
	}
	t.nodes[at] = node{}
	t.nodes[at].shape(c, branch)
	t.setParent(at, parent)
	return at
}

func (t *Tree) setParent(child, parent uint32) {
	c, p := &t.nodes[child], &t.nodes[parent]
	c.parent = parent
	p.children[p.octant(&c.centre)] = child
}

func (t *Tree) freeNode(at uint32) {
	n := &t.nodes[at]
	p := &t.nodes[n.parent]
	p.children[p.octant(&n.centre)] = absent
	n.parent, t.spareNodes = t.spareNodes, at
}

// insert adds a member that has a valid sphere and is in no node.
func (t *Tree) insert(id uint32) {
	s := &t.members[id].sphere
	half := neededHalf(s)
	at := uint32(root)
	t.nodes[root].total++
	if t.nodes[root].contains(&s.Centre) {
		for n := &t.nodes[at]; n.branch && half <= n.half/2; n.total++ {
			child := n.children[n.octant(&s.Centre)]
			if c := &t.nodes[child]; c.half < half || !c.contains(&s.Centre) {
				child = t.makeChild(at, s, half)
			}
			at, n = child, &t.nodes[child]
		}
	}
	t.list(at, id)
	if n := &t.nodes[at]; !n.branch && n.own > leafCapacity {
		t.split(at)
	}
}

// makeChild returns a child of parent that can take s, when the one in that octant cannot.
func (t *Tree) makeChild(parent uint32, s *Sphere, half float32) uint32 {
	p := &t.nodes[parent]
	child := p.children[p.octant(&s.Centre)]
	if child == absent {
		return t.newNode(parent, cellAt(&s.Centre, p.half/2), false)
	}
	c := &t.nodes[child]
	both := c.grownTo(&s.Centre, half)
	if !c.branch {
		c.shape(both, false)
		return child
	}
	between := t.newNode(parent, both, true)
	t.nodes[between].total = t.nodes[child].total
	t.setParent(child, between)
	return between
}

// split turns a crowded leaf into a branch, shrunk to the smallest cell around its members.
// That cell divides them, so no child starts out crowded.
func (t *Tree) split(at uint32) {
	n := &t.nodes[at]
	// The newest member is sure to belong in this cell. Others may have moved or
	// grown since they were inserted.
	tight := smallestCell(&t.members[t.newest(n)].sphere)
	var ids [leafCapacity + 1]uint32 // those that belong, and then the strays
	belonging, strays := 0, len(ids)
	for n.own > 0 {
		id := t.newest(n)
		t.unlist(id)
		s := &t.members[id].sphere
		if half := neededHalf(s); half <= n.half && n.contains(&s.Centre) {
			tight = tight.grownTo(&s.Centre, half)
			ids[belonging] = id
			belonging++
		} else {
			strays--
			ids[strays] = id
		}
	}
	n.shape(tight, true)
	t.subtractMembers(at, uint32(len(ids)))
	for _, id := range ids[:belonging] {
		t.insert(id)
	}
	t.prune(at)
	// A stray may split another leaf, so the tree must be in order first.
	for _, id := range ids[strays:] {
		t.insert(id)
	}
}

// subtractMembers takes members off the totals of a node and its ancestors.
func (t *Tree) subtractMembers(at, members uint32) {
	for ; at != absent; at = t.nodes[at].parent {
		t.nodes[at].total -= members
	}
}

// prune simplifies the tree at and above a node that has lost members.
func (t *Tree) prune(at uint32) {
	for at != root {
		n := &t.nodes[at]
		parent := n.parent
		if n.branch && n.total <= mergeCount {
			t.absorbChildren(at, at)
			n.shape(n.cell, false)
		}
		if n.total == 0 {
			t.freeNode(at)
		} else if only := t.onlyChild(n); only != absent {
			t.freeNode(at)
			t.setParent(only, parent)
		} else if t.nodes[parent].total > max(n.total, mergeCount) {
			return
		}
		at = parent
	}
}

// onlyChild returns the child that holds all of n's members, if there is one.
func (t *Tree) onlyChild(n *node) uint32 {
	if n.own == 0 {
		for _, child := range &n.children {
			if t.nodes[child].total == n.total {
				return child
			}
		}
	}
	return absent
}

// absorbChildren moves the members of the descendants of from into one of their ancestors, and frees them.
func (t *Tree) absorbChildren(into, from uint32) {
	for _, child := range t.nodes[from].children {
		if child == absent {
			continue
		}
		t.absorbChildren(into, child)
		for c := &t.nodes[child]; c.own > 0; {
			id := t.newest(c)
			t.unlist(id)
			t.list(into, id)
		}
		t.freeNode(child)
	}
}
