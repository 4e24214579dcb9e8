package anim

// Counterpart returns the node that stands for a node of another rig, as it does for a clip: the one with its name.
func (r *Rig) Counterpart(other *Rig, node int) (int, bool) {
	if r == other {
		return node, true
	}
	return r.table.find(other.keys[node])
}
