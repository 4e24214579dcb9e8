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
	// Passed, if set, is told each time the bound is crossed upwards, and the charge stands.
	Passed func(error)
}

const holdersNamed = 3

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
func (b *Book) Charge(slot uint32, deviceBytes int64) error {
	l := b.ledger
	if l.Closed() {
		return ErrClosed
	}
	b.needDetails()
	scope, growth := b.records[slot].scope, deviceBytes-b.details[slot].deviceBytes
	if err := l.checkBudgets(scope, growth); err != nil {
		return err
	}
	l.mu.Lock()
	b.details[slot].deviceBytes = deviceBytes
	l.addBytes(scope, growth)
	l.mu.Unlock()
	l.reportPassedBudgets(scope, none, growth)
	return nil
}

func (b *Book) deviceBytes(slot uint32) int64 {
	if b.details == nil {
		return b.keeper.FixedBytes
	}
	return b.keeper.FixedBytes + b.details[slot].deviceBytes
}

func (l *Ledger) addBytes(scope uint32, bytes int64) {
	for ; bytes != 0 && scope != none; scope = l.parent(scope) {
		l.scopes[scope].deviceBytes += bytes
	}
}

func (l *Ledger) checkBudgets(scope uint32, growth int64) error {
	for ; growth > 0 && scope != none; scope = l.parent(scope) {
		s := &l.scopes[scope]
		if limit := s.budget.DeviceBytes; limit > 0 && s.budget.Passed == nil && growth > limit-s.deviceBytes {
			return l.budgetError(scope, s.deviceBytes+growth)
		}
	}
	return nil
}

// reportPassedBudgets takes the scope that the bytes came from, or none if they are new.
func (l *Ledger) reportPassedBudgets(scope, from uint32, growth int64) {
	for ; growth > 0 && scope != none && !l.beneath(from, scope); scope = l.parent(scope) {
		s := &l.scopes[scope]
		if limit := s.budget.DeviceBytes; limit > 0 && s.budget.Passed != nil && s.deviceBytes > limit && s.deviceBytes-growth <= limit {
			s.budget.Passed(l.budgetError(scope, s.deviceBytes))
		}
	}
}

func (l *Ledger) budgetError(scope uint32, wantedBytes int64) error {
	groups := slices.DeleteFunc(l.books[Scope].HandleOf(scope).Groups(), func(g Group) bool { return g.DeviceBytes == 0 })
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(b.DeviceBytes, a.DeviceBytes) })
	var holders strings.Builder
	separator := "; largest holders: "
	for _, g := range groups[:min(len(groups), holdersNamed)] {
		fmt.Fprintf(&holders, "%s%s (%d B)", separator, g, g.DeviceBytes)
		separator = ", "
	}
	return fmt.Errorf("scope %q is %w: it needs %d B of device memory and may have %d B%s",
		l.books[Scope].Name(scope), ErrBudget, wantedBytes, l.scopes[scope].budget.DeviceBytes, &holders)
}
