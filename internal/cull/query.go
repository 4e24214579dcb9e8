package cull

import (
	"math"
	"slices"
)

// Query appends to dst exactly the ids whose spheres f touches. The same calls on a tree
// always lead to the same order. It allocates only if dst is too small.
func (t *Tree) Query(f *Frustum, dst []uint32) []uint32 {
	if len(t.nodes) == 0 {
		return dst
	}
	return t.appendTouching(dst, &t.nodes[root], f.sides())
}

// appendTouching walks a node that is known to be inside all but the given planes.
func (t *Tree) appendTouching(dst []uint32, n *node, planes []plane) []uint32 {
	for ids := range t.lists(n) {
		dst = t.appendWithin(dst, ids, planes)
	}
	if !n.branch {
		return dst
	}
	var crossing [mostPlanes]plane
	for _, child := range &n.children {
		if child == absent {
			continue
		}
		c := &t.nodes[child]
		switch count, outside := c.crossedBy(planes, &crossing); {
		case outside:
		case count == 0:
			dst = t.appendAll(slices.Grow(dst, int(c.total)), c)
		default:
			dst = t.appendTouching(dst, c, crossing[:count])
		}
	}
	return dst
}

// appendWithin tests one block's members. Their spheres are scattered and seldom in the cache, so it
// fetches them all before a branch on any can stall the rest.
func (t *Tree) appendWithin(dst, ids []uint32, planes []plane) []uint32 {
	var spheres [blockWords]Sphere
	for i, id := range ids {
		spheres[i] = t.members[id].sphere
	}
	for i, id := range ids {
		if spheres[i].within(planes) {
			dst = append(dst, id)
		}
	}
	return dst
}

// crossedBy copies out the planes that cut n's loose bounds, unless n is outside one of them.
//
// crossedBy counts a plane as cutting the node within a margin that is larger
// than the rounding of holds and distance. So no result for a node differs from
// what Touches would say of a member.
func (n *node) crossedBy(planes []plane, crossing *[mostPlanes]plane) (count int, outside bool) {
	x, y, z := float64(n.centre[0]), float64(n.centre[1]), float64(n.centre[2])
	reach := float64(n.reach) * (1 + 0x1p-16)
	for i := range planes {
		p := &planes[i]
		distance := p.distance(x, y, z)
		extent := reach*(math.Abs(p.x)+math.Abs(p.y)+math.Abs(p.z)) + math.Abs(p.offset)*0x1p-48
		if distance < -extent {
			return 0, true
		}
		if distance < extent {
			crossing[count] = *p
			count++
		}
	}
	return count, false
}

func (t *Tree) appendAll(dst []uint32, n *node) []uint32 {
	for ids := range t.lists(n) {
		dst = append(dst, ids...)
	}
	if n.branch {
		for _, child := range &n.children {
			if child != absent {
				dst = t.appendAll(dst, &t.nodes[child])
			}
		}
	}
	return dst
}
