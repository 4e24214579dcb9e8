package ledger

// A Forecast tries changes of charges against the scopes' budgets, without making them. A budget with a callback
// bounds it like any other.
type Forecast struct {
	growth []int64 // by scope
}

// Reset forgets the changes.
func (f *Forecast) Reset(t *Table) {
	if scopes := len(t.ledger.scopes); len(f.growth) != scopes {
		f.growth = make([]int64, scopes)
	}
	clear(f.growth)
}

// Add counts a change of a live record's bytes, unless it is growth that would pass a budget.
func (f *Forecast) Add(t *Table, slot uint32, bytes int64) bool {
	l := t.ledger
	for scope := t.records[slot].scope; bytes > 0 && scope != none; scope = l.parent(scope) {
		if s := &l.scopes[scope]; s.budget.DeviceBytes > 0 && s.deviceBytes+f.growth[scope]+bytes > s.budget.DeviceBytes {
			return false
		}
	}
	for scope := t.records[slot].scope; scope != none; scope = l.parent(scope) {
		f.growth[scope] += bytes
	}
	return true
}
