package ledger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Budget bounds the device bytes charged to a scope and those beneath it.
type Budget struct {
	DeviceBytes int64 // 0 is no bound
	// Passed, if set, is called each time the bound is exceeded, and the charge
	// is then allowed. It is called when the outermost call or release ends, so
	// that a panic in it leaves nothing half made.
	Passed func(error)
}

const (
	holdersNamed = 3
	// A budget's error looks at this many scopes, and records of each kind. Where there are more, it
	// names the kind as a whole, so that its cost has a bound.
	holdersExamined = 1024
)

// SetBudget replaces a scope's budget. What the scope already holds is left alone.
func (h Handle) SetBudget(budget Budget) {
	l, slot, ok := h.scopeSlot()
	if !ok {
		h.Misused()
		return
	}
	l.scopes[slot].budget = budget
}

// DeviceBytes is what is charged to a scope and those beneath it, or 0 for a stale scope.
// It is safe from any goroutine.
func (h Handle) DeviceBytes() int64 {
	l := h.Ledger()
	if l == nil {
		return 0
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, slot, ok := h.scopeSlot(); ok {
		return l.scopes[slot].deviceBytes
	}
	return 0
}

// Charge sets a live record's device bytes. Growth past a budget with no callback
// gives ErrBudget and changes nothing.
func (t *Table) Charge(slot uint32, deviceBytes int64) error {
	l := t.ledger
	if l.Closed() {
		return ErrClosed
	}
	t.needDetails()
	scope, growth := t.records[slot].scope, deviceBytes-t.details[slot].deviceBytes
	if err := l.checkBudgets(scope, growth); err != nil {
		return err
	}
	l.mu.Lock()
	t.details[slot].deviceBytes = deviceBytes
	l.addBytes(scope, t.kind, growth)
	l.mu.Unlock()
	l.reportPassedBudgets(scope, none, growth)
	return nil
}

// Afford returns the error that Charge would return, and changes nothing.
// Callers ask it first, so that a refused call allocates nothing.
func (t *Table) Afford(slot uint32, deviceBytes int64) error {
	return t.ledger.checkBudgets(t.records[slot].scope, t.config.FixedBytes+deviceBytes-t.deviceBytes(slot))
}

// Affords reports whether Charge would succeed. Unlike a refusal from Afford, it does not allocate, so a frame may ask.
func (t *Table) Affords(slot uint32, deviceBytes int64) bool {
	return t.ledger.refusingScope(t.records[slot].scope, t.config.FixedBytes+deviceBytes-t.deviceBytes(slot)) == none
}

func (t *Table) deviceBytes(slot uint32) int64 {
	if t.details == nil {
		return t.config.FixedBytes
	}
	return t.config.FixedBytes + t.details[slot].deviceBytes
}

func (l *Ledger) addBytes(scope uint32, kind Kind, bytes int64) {
	for ; bytes != 0 && scope != none; scope = l.parent(scope) {
		l.scopes[scope].deviceBytes += bytes
		l.scopes[scope].kindBytes[kind] += bytes
	}
}

func (l *Ledger) checkBudgets(scope uint32, growth int64) error {
	if scope = l.refusingScope(scope, growth); scope != none {
		return l.budgetError(scope, l.scopes[scope].deviceBytes+growth)
	}
	return nil
}

// refusingScope is the nearest scope whose budget has no room for some growth, or none.
func (l *Ledger) refusingScope(scope uint32, growth int64) uint32 {
	for ; growth > 0 && scope != none; scope = l.parent(scope) {
		s := &l.scopes[scope]
		if limit := s.budget.DeviceBytes; limit > 0 && s.budget.Passed == nil && growth > limit-s.deviceBytes {
			return scope
		}
	}
	return none
}

// reportPassedBudgets queues the callback of each budget that a charge has
// exceeded. It takes the scope that the bytes came from, or none if they are
// new.
func (l *Ledger) reportPassedBudgets(scope, from uint32, growth int64) {
	for ; growth > 0 && scope != none; scope = l.parent(scope) {
		s := &l.scopes[scope]
		if limit := s.budget.DeviceBytes; limit > 0 && s.budget.Passed != nil && s.deviceBytes > limit && s.deviceBytes-growth <= limit && !l.beneath(from, scope) {
			l.callbacks = append(l.callbacks, pendingCallback{s.budget.Passed, l.budgetError(scope, s.deviceBytes)})
		}
	}
	l.runCallbacks()
}

func (l *Ledger) budgetError(scope uint32, wantedBytes int64) error {
	var holders strings.Builder
	separator := "; largest holders: "
	for _, g := range l.largestHolders(scope) {
		if g.Count == 0 {
			fmt.Fprintf(&holders, "%severy %s together (%d B)", separator, g.Kind, g.DeviceBytes)
		} else {
			fmt.Fprintf(&holders, "%s%s (%d B)", separator, g, g.DeviceBytes)
		}
		separator = ", "
	}
	return fmt.Errorf("scope %q is %w: it needs %d B of device memory and may have %d B%s",
		l.tables[Scope].Name(scope), ErrBudget, wantedBytes, l.scopes[scope].budget.DeviceBytes, &holders)
}

// largestHolders lists the records that hold the most device memory, for a
// budget's error. A kind with too many records to examine is listed as one
// group with no count.
func (l *Ledger) largestHolders(scope uint32) []Group {
	scopes, fewScopes := l.scopesFrom(scope, holdersExamined)
	g := grouping{ledger: l}
	for _, kind := range usersFirst {
		b, bytes := l.tables[kind], l.scopes[scope].kindBytes[kind]
		if bytes == 0 {
			continue
		}
		if slots, few := b.slotsIn(scopes, holdersExamined); few && fewScopes {
			for _, slot := range slots {
				g.add(b, slot)
			}
		} else {
			g.groups = append(g.groups, Group{Kind: kind, DeviceBytes: bytes})
		}
	}
	groups := slices.DeleteFunc(g.groups, func(g Group) bool { return g.DeviceBytes == 0 })
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(b.DeviceBytes, a.DeviceBytes) })
	return groups[:min(len(groups), holdersNamed)]
}
