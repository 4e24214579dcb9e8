// Package table has the containers that resources and scenes are kept in: tables indexed by the slots
// of a ledger, references to slots, and lists that allocate nothing.
package table

import "github.com/plateau/plateau/internal/ledger"

// A Size says how many records are made in advance, and how many there may be.
type Size struct{ Initial, Limit int }

// Of is a ledger's table with an item for each slot. Items moves when the table grows, so a pointer
// into it must not outlive a call that can create a record of that kind.
type Of[T any] struct {
	*ledger.Table
	Items []T
}

// Open opens the table. free is called for an item whose last reference has gone, and hide, which may be nil, when one is hidden or shown.
func (t *Of[T]) Open(l *ledger.Ledger, kind ledger.Kind, size Size, free func(*T), hide func(slot uint32, hidden bool)) (err error) {
	t.Table, err = l.Open(kind, ledger.TableConfig{
		Initial: size.Initial, Limit: size.Limit, Hide: hide,
		Resize: func(capacity int) error {
			t.Items = Resized(t.Items, capacity)
			return nil
		},
		Free: func(slot uint32) {
			free(&t.Items[slot])
			clear(t.Items[slot : slot+1])
		},
	})
	return err
}

// A Ref is a slot that may be absent. The zero value is absent.
type Ref uint32

// RefTo refers to a slot.
func RefTo(slot uint32) Ref { return Ref(slot + 1) }

// Slot is the slot that a present Ref refers to.
func (r Ref) Slot() uint32 { return uint32(r) - 1 }

// RefOf resolves a handle that may be zero, and is then absent.
func RefOf(t *ledger.Table, h ledger.Handle) (Ref, error) {
	if h == (ledger.Handle{}) {
		return 0, nil
	}
	slot, err := t.Resolve(h)
	if err != nil {
		return 0, err
	}
	return RefTo(slot), nil
}

// Keep ends a call that created the handle h. If the call failed, it releases
// h.
func Keep(h ledger.Handle, err error) (ledger.Handle, error) {
	if err != nil {
		h.Release()
		return ledger.Handle{}, err
	}
	return h, nil
}
