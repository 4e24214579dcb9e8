package ledger

import (
	"errors"
	"fmt"
	"math"
)

// Admit readies the record of a handle to take the place of another, and returns its slot. Nothing else may refer to it.
// It moves, with its parts, to the other's scope, whose budgets must have room for both.
func (t *Table) Admit(next Handle, beside uint32) (slot uint32, err error) {
	if slot, err = t.Resolve(next); err != nil {
		return 0, err
	}
	if slot == beside {
		return 0, errors.New("it cannot replace itself")
	}
	if t.records[slot].references > 1 {
		return 0, fmt.Errorf("its replacement, %s %q, is in use or has another handle", t.kind, t.Name(slot))
	}
	l, from, to := t.ledger, t.records[slot].scope, t.records[beside].scope
	if from == to {
		return slot, nil
	}
	parts, bytes := t.partsOf(slot), t.deviceBytes(slot)
	for _, p := range parts {
		bytes += p.table.deviceBytes(p.slot)
	}
	// The scopes that lie above both have counted the bytes already.
	if scope := l.refusingScope(to, bytes); scope != none && !l.beneath(from, scope) {
		return 0, l.budgetError(scope, l.scopes[scope].deviceBytes+bytes)
	}
	for _, p := range append(parts, recordRef{t, slot}) {
		p.table.move(p.slot, to)
	}
	return slot, nil
}

type recordRef struct {
	table *Table
	slot  uint32
}

// partsOf lists a record's parts of other kinds. It takes a step for each record of its scope that can be one.
func (t *Table) partsOf(slot uint32) (parts []recordRef) {
	if t.kind != Model {
		return nil
	}
	for _, kind := range usersFirst[t.kind.Rank()+1:] {
		other := t.ledger.tables[kind]
		if other == nil {
			continue
		}
		members, _ := other.appendMembers(nil, t.records[slot].scope, math.MaxInt)
		for _, member := range members {
			if other.records[member].link == slot && other.owner(member) == t {
				parts = append(parts, recordRef{other, member})
			}
		}
	}
	return parts
}

// Exchange swaps the bytes and the parts of two records of one scope. Each keeps its name, handles and references.
func (t *Table) Exchange(a, b uint32) {
	t.needDetails()
	ofA, ofB := t.partsOf(a), t.partsOf(b)
	t.ledger.mu.Lock()
	defer t.ledger.mu.Unlock()
	t.details[a].deviceBytes, t.details[b].deviceBytes = t.details[b].deviceBytes, t.details[a].deviceBytes
	give := func(parts []recordRef, owner uint32) {
		for _, p := range parts {
			p.table.records[p.slot].link, p.table.details[p.slot].ownerSerial = owner, t.details[owner].serial
		}
	}
	give(ofA, b)
	give(ofB, a)
}

// SetNamesake gives a record from CreateLike the name of another record of the same table as before.
func (t *Table) SetNamesake(slot, namesake uint32) {
	t.ledger.mu.Lock()
	defer t.ledger.mu.Unlock()
	t.records[slot].link = namesake
}

// SameRecord reports whether two live handles refer to one record.
func (h Handle) SameRecord(other Handle) bool {
	a, okA := h.Slot()
	b, okB := other.Slot()
	return okA && okB && a == b && h.table.ledger == other.table.ledger && h.table.kind == other.table.kind
}
