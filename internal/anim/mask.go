package anim

// A Mask is a set of nodes. It never changes, and is safe to share among goroutines.
//
// On a rig other than its own it applies by name. A node whose name its own rig lacks is outside
// a mask, and so inside that mask's inverse.
type Mask struct {
	rigID    uint64
	table    nameTable
	chosen   []bool // by node of its own rig
	inverted bool
}

// Mask returns the set of the given nodes and their descendants. Numbers that are not nodes are ignored.
func (r *Rig) Mask(roots ...int) *Mask {
	chosen := make([]bool, r.Len())
	for _, node := range roots {
		if node >= 0 && node < len(chosen) {
			chosen[node] = true
		}
	}
	for node, parent := range r.parents {
		if parent >= 0 && chosen[parent] {
			chosen[node] = true
		}
	}
	return &Mask{rigID: r.id, table: r.table, chosen: chosen}
}

// Inverse returns the set of all other nodes.
func (m *Mask) Inverse() *Mask {
	inverse := *m
	inverse.inverted = !m.inverted
	return &inverse
}

func (m *Mask) covers(r *Rig, node int) bool {
	if node >= r.Len() {
		if node = int(r.owners[node-r.Len()]); node < 0 {
			return m.inverted
		}
	}
	known := m.rigID == r.id
	if !known && m.table != nil {
		node, known = m.table.find(r.keys[node])
	}
	return (known && m.chosen[node]) != m.inverted
}
