package ledger

import "fmt"

// A Handle refers to one record until it is released. The zero handle refers to nothing.
type Handle struct {
	table            *Table
	slot, generation uint32
}

// Valid reports whether the handle has been made and not yet released.
func (h Handle) Valid() bool {
	return h.table != nil && uint(h.slot) < uint(len(h.table.generations)) && h.table.generations[h.slot] == h.generation
}

// Slot is the resource's slot in its table. For a retained handle it is the original's.
func (h Handle) Slot() (slot uint32, ok bool) {
	if !h.Valid() {
		return 0, false
	}
	if h.table.original != nil {
		return h.table.records[h.slot].link, true
	}
	return h.slot, true
}

// Ledger is the ledger that gave out the handle, even a stale one, or nil for the zero handle.
func (h Handle) Ledger() *Ledger {
	if h.table == nil {
		return nil
	}
	return h.table.ledger
}

// Name is the resource's name, or "" for a zero or stale handle.
func (h Handle) Name() string {
	if !h.Valid() {
		return ""
	}
	return h.table.Name(h.slot)
}

// Err is nil for a valid handle. Otherwise it matches ErrStale, and ErrClosed too once the ledger
// is closed. For a scope that could not be made, it is the reason.
func (h Handle) Err() error {
	t := h.table
	switch {
	case h.Valid():
		return nil
	case t == nil:
		return errZero
	case t.failure != nil:
		return t.failure
	case t.ledger.Closed():
		return fmt.Errorf("%s: %w", t.kind, errClosedHandle)
	}
	if g := t.ledger.releases.find(h); g != nil {
		return g.err(t.ledger)
	}
	if int(h.slot) < len(t.records) && t.generations[h.slot] == h.generation+1 &&
		t.records[h.slot].tag&(tagLive|tagHandle|tagPart) == tagLive {
		return fmt.Errorf("%s %q: %w: it was released", t.kind, t.Name(h.slot), ErrStale)
	}
	return fmt.Errorf("%s: %w: it was released", t.kind, ErrStale)
}

// Misused notes that a call with no error result was given this stale handle.
// The misuse is counted, or panics under Debug. The zero handle has no ledger,
// so nothing happens.
func (h Handle) Misused() {
	l := h.Ledger()
	if l == nil {
		return
	}
	l.misuses.Add(1)
	if !l.options.Debug {
		return
	}
	err := h.Err()
	if err == nil {
		err = fmt.Errorf("%s %q: %w", h.table.kind, h.Name(), ErrForeign)
	}
	panic(fmt.Errorf("plateau: %w", err))
}

// Release invalidates the handle and drops its reference. A scope releases all
// that it owns. It does nothing for a zero or stale handle, or for the root
// scope.
func (h Handle) Release() {
	if !h.Valid() || h == h.table.ledger.root {
		return
	}
	l := h.table.ledger
	l.depth++
	h.table.release(h.slot)
	if l.depth--; l.depth == 0 {
		l.host.Poll()
		l.runCallbacks()
	}
}

func (t *Table) release(slot uint32) {
	l := t.ledger
	if l.releases != nil {
		l.releases.add(Handle{t, slot, t.generations[slot]})
	}
	l.mu.Lock()
	t.generations[slot]++
	t.leave(slot)
	t.records[slot].tag &^= tagHandle
	t.join(slot)
	l.mu.Unlock()

	switch {
	case t.kind == Scope:
		l.releaseHandles(slot)
		l.moveUsedRecords(slot)
		t.Drop(slot)
	case t.original != nil:
		target := t.records[slot].link
		t.original.forgetRetained(target, slot)
		t.Drop(slot)
		t.original.Drop(target)
	default:
		t.Drop(slot)
	}
}
