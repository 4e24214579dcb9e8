package ledger

// Retain is [Handle.Retain] for a live record that may have no handle, such as a part.
func (t *Table) Retain(slot uint32, scope Handle) (Handle, error) {
	return Handle{t, slot, t.generations[slot]}.Retain(scope)
}
