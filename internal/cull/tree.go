package cull

import "github.com/go-gl/mathgl/mgl32"

// A Tree holds a sphere for each id, and finds those in view at a cost that follows their number.
// Ids are small and dense, as a pool's slots are. The zero value is empty.
// Queries may run beside each other, but not beside a change.
//
// It is a loose octree with no set bounds. A leaf splits when it is crowded, a branch becomes a leaf
// again when it is sparse, and levels with nothing to divide are left out. A sphere that stays within
// its node's loose bounds moves without any change to the tree.
type Tree struct {
	members     []member // by id
	nodes       []node
	blocks      []block
	spareNodes  uint32 // a list through parent
	spareBlocks uint32 // a list through next
}

type member struct {
	sphere Sphere
	node   uint32
	slot   uint32 // where the id is: its block × blockWords + its place there
}

// The nodes that every tree has.
const (
	absent  = iota // of ids that are not in the tree; as a link, it means none
	invalid        // of ids whose spheres touch nothing
	root
	fixedNodes
)

// Reserve makes room for exactly the ids below the given number. It gives memory back if that is
// fewer than before, but never drops an id that is present.
func (t *Tree) Reserve(ids int) {
	for id := len(t.members) - 1; id >= ids; id-- {
		if t.members[id].node != absent {
			ids = id + 1
			break
		}
	}
	if ids == len(t.members) {
		return
	}
	members := make([]member, ids)
	copy(members, t.members)
	t.members = members
	t.makeRoom()
}

// makeRoom sizes the nodes and blocks for a usual scene of len(t.members), so that play seldom grows them.
func (t *Tree) makeRoom() {
	nodes, blocks := usualStorage(len(t.members))
	t.nodes, t.blocks = withCapacity(t.nodes, nodes), withCapacity(t.blocks, blocks)
	if len(t.nodes) == 0 {
		// A reach of -1 holds no sphere, so Set takes its slow path.
		t.nodes = append(t.nodes,
			node{reach: -1},
			node{reach: -1},
			node{reach: -1, cell: cell{half: 2 * greatestHalf}, branch: true},
		)
		t.blocks = append(t.blocks, block{})
	}
}

func usualStorage(ids int) (nodes, blocks int) { return 128 + ids/32, 128 + ids/11 }

func withCapacity[T any](s []T, capacity int) []T {
	if cap(s) >= capacity {
		return s
	}
	return append(make([]T, 0, capacity), s...)
}

// Set inserts or moves a sphere. An id beyond those reserved makes the tree grow.
func (t *Tree) Set(id uint32, s Sphere) {
	t.set(id, s.Centre[0], s.Centre[1], s.Centre[2], s.Radius)
}

// set takes separate numbers because Go passes those in registers, and a struct
// with an array through memory.
func (t *Tree) set(id uint32, x, y, z, radius float32) {
	if uint(id) >= uint(len(t.members)) {
		t.growAndSet(id, x, y, z, radius)
		return
	}
	m := &t.members[id]
	m.sphere = Sphere{mgl32.Vec3{x, y, z}, radius}
	if n := &t.nodes[m.node]; radius >= n.leastRadius && n.holds(x, y, z, radius) {
		return
	}
	t.reinsert(id)
}

func (t *Tree) growAndSet(id uint32, x, y, z, radius float32) {
	t.Reserve(max(int(id)+1, 2*len(t.members)))
	t.set(id, x, y, z, radius)
}

// reinsert finds the node for a member whose sphere has changed.
func (t *Tree) reinsert(id uint32) {
	m := &t.members[id]
	s := &m.sphere
	// Far from the origin a small sphere is kept in a branch by precision, not by its radius.
	n := &t.nodes[m.node]
	if s.Radius >= 0 && n.holds(s.Centre[0], s.Centre[1], s.Centre[2], s.Radius) && neededHalf(s) > n.half/2 {
		return
	}
	t.Remove(id)
	if s.valid() {
		t.insert(id)
	} else {
		m.node = invalid
	}
}

// Remove takes an id out of the tree. An absent id does nothing.
func (t *Tree) Remove(id uint32) {
	if uint(id) >= uint(len(t.members)) {
		return
	}
	m := &t.members[id]
	if from := m.node; from >= root {
		t.unlist(id)
		t.subtractMembers(from, 1)
		t.prune(from)
	}
	m.node = absent
}

// Sphere returns what was last set for id, or the zero Sphere if it is absent.
func (t *Tree) Sphere(id uint32) Sphere {
	if uint(id) >= uint(len(t.members)) || t.members[id].node == absent {
		return Sphere{}
	}
	return t.members[id].sphere
}

// Trim gives back the storage that the present members and the reserved ids do not call for.
func (t *Tree) Trim() {
	if len(t.members) == 0 {
		*t = Tree{}
		return
	}
	nodes, blocks := len(t.nodes), len(t.blocks)
	for i := t.spareNodes; i != absent; i = t.nodes[i].parent {
		nodes--
	}
	for i := t.spareBlocks; i != 0; i = t.blocks[i].next {
		blocks--
	}
	usualNodes, usualBlocks := usualStorage(len(t.members))
	nodes, blocks = max(nodes, usualNodes), max(blocks, usualBlocks)
	if cap(t.nodes) <= nodes && cap(t.blocks) <= blocks {
		return
	}
	old := *t
	*t = Tree{members: old.members, nodes: make([]node, 0, nodes), blocks: make([]block, 1, blocks)}
	t.nodes = append(t.nodes, old.nodes[:root]...)
	t.copyNode(&old, root, absent)
}

func (t *Tree) copyNode(old *Tree, from, parent uint32) uint32 {
	source := &old.nodes[from]
	to := uint32(len(t.nodes))
	t.nodes = append(t.nodes, *source)
	n := &t.nodes[to]
	n.parent, n.head, n.own = parent, 0, 0
	for ids := range old.lists(source) {
		for _, id := range ids {
			t.list(to, id)
		}
	}
	for i, child := range source.children {
		if child != absent {
			t.nodes[to].children[i] = t.copyNode(old, child, to)
		}
	}
	return to
}
