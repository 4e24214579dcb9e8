package model

// MorphTargets lists the morph targets of the mesh that a node draws. Their names are those of the mesh's
// extras.targetNames, where exporters put them, and are empty if it has none.
func (m Model) MorphTargets(joint Joint) []string {
	if s, record := m.record(); s != nil {
		if node, _ := record.JointNode(int(joint)); node >= 0 {
			return record.Rig.MorphNames(node)
		}
	}
	return nil
}
