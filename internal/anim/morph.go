package anim

import "slices"

// A namedMorph lists the names of one node's morph targets.
type namedMorph struct {
	node  int
	names []string // Nodes that draw the same mesh share them.
}

func (r *Rig) addMorphs(node int, n *Node) {
	if names := n.MorphNames[:min(len(n.MorphNames), len(n.Weights))]; len(names) > 0 {
		r.morphs = append(r.morphs, namedMorph{node, names})
	}
}

// MorphNames returns a name for each of a node's morph targets, which may be empty.
func (r *Rig) MorphNames(node int) []string {
	_, count := r.WeightRange(node)
	names := make([]string, count)
	for _, m := range r.morphs {
		if m.node == node {
			copy(names, m.names)
		}
	}
	return names
}

// EachMorph visits each node that has a morph target of a name. The empty name finds none.
func (r *Rig) EachMorph(name string, visit func(node, target int)) {
	for _, m := range r.morphs {
		if target := slices.Index(m.names, name); target >= 0 && name != "" {
			visit(m.node, target)
		}
	}
}
