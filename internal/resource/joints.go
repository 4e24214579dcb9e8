package resource

import (
	"slices"

	"github.com/plateau/plateau/internal/anim"
)

// A jointName tells a node from the others of any version of its model. Nodes that share a name, or have
// none, go by their order.
type jointName struct {
	name    string
	earlier int
}

// jointNumbers keep the number that a game has for a joint good while its model is replaced. A name keeps its number
// for as long as the model lasts. The zero value numbers the nodes in their order.
type jointNumbers struct {
	names  []jointName // by joint, from 1
	nodes  []int       // by joint, from 1; -1 for one that the model no longer has
	joints []int       // by node
}

func jointNames(rig *anim.Rig) []jointName {
	names, seen := make([]jointName, rig.Len()), map[string]int{}
	for node := range names {
		name := rig.Name(node)
		names[node] = jointName{name, seen[name]}
		seen[name]++
	}
	return names
}

// followedBy returns the numbers for the rig that replaces old.
func (n jointNumbers) followedBy(old, rig *anim.Rig) jointNumbers {
	names, next := slices.Clone(n.names), jointNames(rig)
	if names == nil {
		names = jointNames(old)
	}
	if slices.Equal(names, next) {
		return jointNumbers{}
	}
	known := make(map[jointName]int, len(names))
	for i, name := range names {
		known[name] = i + 1
	}
	n = jointNumbers{names: names, nodes: slices.Repeat([]int{-1}, len(names)), joints: make([]int, len(next))}
	for node, name := range next {
		if known[name] == 0 {
			n.names, n.nodes = append(n.names, name), append(n.nodes, -1)
			known[name] = len(n.names)
		}
		n.joints[node], n.nodes[known[name]-1] = known[name], node
	}
	return n
}

// JointCount is the greatest number that a joint of the model has had.
func (m *Model) JointCount() int {
	if m.numbers.names == nil {
		return m.Rig.Len()
	}
	return len(m.numbers.names)
}

// NodeJoint returns the number by which a game knows a node. That of the origin, node -1, is 0.
func (m *Model) NodeJoint(node int) int {
	if m.numbers.names == nil || node < 0 {
		return node + 1
	}
	return m.numbers.joints[node]
}

// JointNode undoes NodeJoint. It gives -1 and false for a number that is no joint of the model.
func (m *Model) JointNode(joint int) (node int, ok bool) {
	switch {
	case joint < 0 || joint > m.JointCount():
		return -1, false
	case m.numbers.names == nil || joint == 0:
		return joint - 1, true
	}
	node = m.numbers.nodes[joint-1]
	return node, node >= 0
}
