package model

// MorphTargets lists the morph targets of the mesh that a node draws. Their names are those of the mesh's
// extras.targetNames, where exporters put them, and are empty if it has none.
func (m Model) MorphTargets(joint Joint) []string {
	if s, record := m.record(); s != nil && joint > 0 && int(joint) <= record.Rig.Len() {
		return record.Rig.MorphNames(int(joint) - 1)
	}
	return nil
}
