package ledger

import "fmt"

// A scopeState is what a scope has beyond its record, whose own scope is the parent.
type scopeState struct {
	// members has a list for each table and for each table of retained handles.
	// Records with a live handle come first, so a release can take them from the
	// front while Free functions remove others.
	members     [2 * KindCount]uint32
	deviceBytes int64            // with the scopes beneath
	kindBytes   [KindCount]int64 // the same, by kind
	budget      Budget
	hidden      bool
	concealed   bool // it, or a scope above, is hidden
}

func newScopeState(concealed bool) scopeState {
	s := scopeState{concealed: concealed}
	for i := range s.members {
		s.members[i] = none
	}
	return s
}

func (l *Ledger) resizeScopes(capacity int) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.scopes = resized(l.scopes, capacity)
	return nil
}

func (l *Ledger) parent(scope uint32) uint32 { return l.tables[Scope].records[scope].scope }

func (l *Ledger) beneath(scope, top uint32) bool {
	for scope != none && scope != top {
		scope = l.parent(scope)
	}
	return scope == top
}

// scopeSlot is the ledger and slot of a live scope.
func (h Handle) scopeSlot() (*Ledger, uint32, bool) {
	if !h.Valid() || h.table.kind != Scope {
		return nil, 0, false
	}
	return h.table.ledger, h.slot, true
}

// NewScope makes a scope beneath this one. If it cannot, the result is an invalid
// handle whose Err says why, and so does every attempt to create something in it.
func (h Handle) NewScope(name string) Handle {
	l := h.Ledger()
	if l == nil {
		return Handle{}
	}
	scope, _, err := l.tables[Scope].Create(h, name)
	if err != nil {
		return Handle{table: &Table{ledger: l, failure: fmt.Errorf("scope %q could not be made: %w", name, err)}}
	}
	return scope
}

// SetHidden hides or shows all that a scope and those beneath it own.
func (h Handle) SetHidden(hidden bool) {
	l, slot, ok := h.scopeSlot()
	if !ok {
		h.Misused()
		return
	}
	l.scopes[slot].hidden = hidden
	l.spreadHiding(slot)
}

// Hidden reports whether a scope, or one above it, is hidden.
func (h Handle) Hidden() bool {
	l, slot, ok := h.scopeSlot()
	return ok && l.scopes[slot].concealed
}

func (l *Ledger) spreadHiding(scope uint32) {
	s, parent := &l.scopes[scope], l.parent(scope)
	concealed := s.hidden || parent != none && l.scopes[parent].concealed
	if concealed == s.concealed {
		return
	}
	s.concealed = concealed
	for t := range l.eachTable {
		if first := s.members[t.list]; first != none && (t.kind == Scope || t.config.Hide != nil) {
			for slot, more := first, true; more; more = slot != first {
				t.hide(slot, concealed)
				slot = t.records[slot].next
			}
		}
	}
}

func (t *Table) hide(slot uint32, hidden bool) {
	if t.kind == Scope {
		t.ledger.spreadHiding(slot)
	} else if t.config.Hide != nil {
		t.config.Hide(slot, hidden)
	}
}

// join adds a record to its scope's ring: at the front if it has a handle, or else at the back.
func (t *Table) join(slot uint32) {
	r := &t.records[slot]
	first := &t.ledger.scopes[r.scope].members[t.list]
	if *first == none {
		r.next, r.prev, *first = slot, slot, slot
		return
	}
	r.next, r.prev = *first, t.records[*first].prev
	t.records[r.prev].next, t.records[r.next].prev = slot, slot
	if r.tag&tagHandle != 0 {
		*first = slot
	}
}

func (t *Table) leave(slot uint32) {
	r := &t.records[slot]
	first := &t.ledger.scopes[r.scope].members[t.list]
	t.records[r.prev].next, t.records[r.next].prev = r.next, r.prev
	if r.next == slot {
		*first = none
	} else if *first == slot {
		*first = r.next
	}
}

func (l *Ledger) releaseHandles(scope uint32) {
	for t := range l.eachTable {
		for {
			slot := l.scopes[scope].members[t.list]
			if slot == none || t.records[slot].tag&tagHandle == 0 {
				break
			}
			t.release(slot)
		}
	}
}

// moveUsedRecords moves the records that others still use out of a released
// scope.
func (l *Ledger) moveUsedRecords(scope uint32) {
	for t := range l.eachTable {
		for l.scopes[scope].members[t.list] != none {
			slot := l.scopes[scope].members[t.list]
			t.move(slot, t.nextHome(slot, scope))
		}
	}
}

func (t *Table) nextHome(slot, leaving uint32) uint32 {
	r := &t.records[slot]
	if r.scope != leaving {
		return r.scope
	}
	if owner := t.owner(slot); owner != nil {
		return owner.nextHome(r.link, leaving)
	}
	if at := t.firstRetained(slot); at != none {
		return t.retained.records[at].scope
	}
	return t.ledger.parent(leaving)
}

func (t *Table) move(slot, to uint32) {
	l, r := t.ledger, &t.records[slot]
	from, bytes := r.scope, t.deviceBytes(slot)
	var kindBytes [KindCount]int64
	if kindBytes[t.kind] = bytes; t.kind == Scope {
		bytes, kindBytes = l.scopes[slot].deviceBytes, l.scopes[slot].kindBytes
	}
	l.mu.Lock()
	t.leave(slot)
	r.scope = to
	for kind, moved := range kindBytes {
		l.addBytes(from, Kind(kind), -moved)
		l.addBytes(to, Kind(kind), moved)
	}
	t.join(slot)
	l.mu.Unlock()
	if hidden := l.scopes[to].concealed; hidden != l.scopes[from].concealed {
		t.hide(slot, hidden)
	}
	l.reportPassedBudgets(to, from, bytes)
}
