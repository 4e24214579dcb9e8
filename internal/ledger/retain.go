package ledger

import "errors"

// Retain is [Handle.Retain] for a live record that may have no handle, such as a part.
func (t *Table) Retain(slot uint32, scope Handle) (Handle, error) {
	return Handle{t, slot, t.generations[slot]}.Retain(scope)
}

// Retain gives scope a handle of its own to the same resource. The bytes count once,
// in the scope that has the record.
func (h Handle) Retain(scope Handle) (Handle, error) {
	target, ok := h.Slot()
	if !ok {
		return Handle{}, h.Err()
	}
	t := h.table
	if t.original != nil {
		t = t.original
	}
	if t.kind == Scope {
		return Handle{}, errors.New("a scope cannot be retained")
	}
	t.needDetails()
	l := t.ledger
	if t.retained == nil {
		retained := newTable(l, t.kind, TableConfig{})
		retained.original, retained.list, retained.details = t, uint8(KindCount+t.kind), []detail{}
		l.mu.Lock()
		t.retained = retained
		l.mu.Unlock()
	}
	second, slot, err := t.retained.createIn(scope,
		record{link: target, tag: tagLike | linkTo(t)}, detail{retained: t.details[target].retained})
	if err != nil {
		return Handle{}, err
	}
	if older := t.firstRetained(target); older != none {
		t.retained.details[older].newer = slot + 1
	}
	t.details[target].retained = slot + 1
	t.Hold(target)
	return second, nil
}

// firstRetained is the slot of a record's newest retained handle, or none.
// In a table of retained handles it is the next older one.
func (t *Table) firstRetained(slot uint32) uint32 {
	if t.details == nil {
		return none
	}
	return t.details[slot].retained - 1
}

func (t *Table) forgetRetained(target, slot uint32) {
	d := &t.retained.details[slot]
	if d.retained != 0 {
		t.retained.details[d.retained-1].newer = d.newer
	}
	if d.newer != 0 {
		t.retained.details[d.newer-1].retained = d.retained
	} else {
		t.details[target].retained = d.retained
	}
}
