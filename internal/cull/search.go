package cull

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
)

// Search visits the members of every node whose bounds reach accepts, the nodes of lower rank first.
// A visit may narrow what reach accepts, as a hit shortens a ray, but must not change the tree.
func (t *Tree) Search(reach func(affine.Box) (rank float64, ok bool), visit func(id uint32, s Sphere)) {
	if len(t.nodes) > 0 {
		t.search(&t.nodes[root], reach, visit)
	}
}

func (n *node) bounds() affine.Box {
	reach := n.reach * (1 + 0x1p-10)
	half := mgl32.Vec3{reach, reach, reach}
	return affine.Box{Min: n.centre.Sub(half), Max: n.centre.Add(half)}
}

func (t *Tree) search(n *node, reach func(affine.Box) (float64, bool), visit func(uint32, Sphere)) {
	for ids := range t.lists(n) {
		var spheres [blockWords]Sphere // They are fetched together, as in appendWithin.
		for i, id := range ids {
			spheres[i] = t.members[id].sphere
		}
		for i, id := range ids {
			visit(id, spheres[i])
		}
	}
	if !n.branch {
		return
	}
	var (
		children [len(n.children)]uint32
		ranks    [len(n.children)]float64
		count    int
	)
	for _, child := range &n.children {
		if child == absent {
			continue
		}
		if rank, ok := reach(t.nodes[child].bounds()); ok {
			i := count
			for count++; i > 0 && ranks[i-1] > rank; i-- {
				children[i], ranks[i] = children[i-1], ranks[i-1]
			}
			children[i], ranks[i] = child, rank
		}
	}
	for i, child := range children[:count] {
		if i > 0 {
			if _, ok := reach(t.nodes[child].bounds()); !ok {
				continue
			}
		}
		t.search(&t.nodes[child], reach, visit)
	}
}
