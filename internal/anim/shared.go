package anim

import "github.com/plateau/plateau/internal/affine"

// Shared is what a rig takes from the pose of another, its leader. Both lists have an entry for each of the rig's nodes.
type Shared struct {
	From     []int32         // the leader's node, or -1 for one that is posed as usual
	Matrices []affine.Matrix // in model space
}

// Take copies what is shared from the leader's nodes.
func (s Shared) Take(leader []affine.Matrix) {
	for node, from := range s.From {
		if from != noNode {
			s.Matrices[node] = leader[from]
		}
	}
}

// Counterpart returns the node of another rig that has the name of one of r's, or -1.
func (r *Rig) Counterpart(node int, other *Rig) int {
	if r == other {
		return node
	}
	if theirs, ok := other.table.find(r.keys[node]); ok {
		return theirs
	}
	return noNode
}

// Beneath reports whether a node is a descendant of another.
func (r *Rig) Beneath(node, ancestor int) bool {
	for node > ancestor {
		if node = r.Parent(node); node == ancestor {
			return true
		}
	}
	return false
}
