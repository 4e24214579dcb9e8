package ledger

import "fmt"

// A TableConfig holds a table's sizes, and the callbacks of the package that
// owns its data. Nil functions are skipped.
type TableConfig struct {
	// Initial is the pre-filled capacity, and Limit the most records (0 means 1<<26).
	Initial, Limit int
	// FixedBytes is the device memory charged for each record.
	FixedBytes int64
	// Resize is called by Open, before the capacity grows, and when Trim shrinks it.
	// An error leaves the capacity as it was, and fails the call that needed the change.
	Resize func(capacity int) error
	// Free is called when the last reference has gone. It may drop or release other records.
	Free func(slot uint32)
	// Hide is called when a record becomes hidden or shown, and must not create or release.
	// It is not called for a new record: ask Table.Hidden.
	Hide func(slot uint32, hidden bool)
}

// A Table is the pool of records of one kind.
type Table struct {
	generations []uint32 // a handle is live while its generation is its slot's
	original    *Table   // in a table of retained handles: the table that they refer to
	records     []record
	details     []detail

	ledger   *Ledger
	config   TableConfig
	kind     Kind
	list     uint8  // which of a scope's rings holds this table's records
	retained *Table // made by the first Retain
	failure  error  // in the empty table behind a scope that could not be made

	freeHead, freeTail uint32
	firstGeneration    uint32 // above that of every handle to a slot that was trimmed away
	count              Count
}

func newTable(l *Ledger, k Kind, config TableConfig) *Table {
	if config.Limit <= 0 {
		config.Limit = defaultLimit
	}
	config.Initial = min(max(config.Initial, 0), config.Limit)
	if l.options.Unpooled {
		config.Initial = 0
	}
	b := &Table{ledger: l, config: config, kind: k, list: uint8(k), freeHead: none}
	if k != Actor {
		b.details = []detail{}
	}
	return b
}

// SlotOf is the slot of a live handle of this very table. It is false for a retained handle.
func (b *Table) SlotOf(h Handle) (slot uint32, ok bool) {
	return h.slot, h.table == b && uint(h.slot) < uint(len(b.generations)) && b.generations[h.slot] == h.generation
}

// Resolve is the slot that a handle of this kind refers to, retained or not.
// Its errors match ErrStale, ErrClosed or ErrForeign.
func (b *Table) Resolve(h Handle) (slot uint32, err error) {
	slot, ok := h.Slot()
	switch {
	case ok && (h.table == b || h.table.original == b):
		return slot, nil
	case h.table == nil:
		return 0, fmt.Errorf("%s: %w", b.kind, errZero)
	case !ok:
		return 0, h.Err()
	case h.table.ledger != b.ledger:
		return 0, fmt.Errorf("%s %q: %w", h.table.kind, h.Name(), ErrForeign)
	}
	return 0, fmt.Errorf("%s %q is no %s: %w", h.table.kind, h.Name(), b.kind, ErrStale)
}

// Create makes a record, owned by scope, whose one reference is the handle. The name is kept as given.
func (b *Table) Create(scope Handle, name string) (Handle, uint32, error) {
	if name != "" {
		b.needDetails()
	}
	return b.createIn(scope, record{}, detail{name: name})
}

// CreateLike is Create for a record that shares the name of another, which the
// caller keeps alive.
func (b *Table) CreateLike(scope Handle, namesake *Table, slot uint32) (Handle, uint32, error) {
	return b.createIn(scope, record{link: slot, tag: tagLike | linkTo(namesake)}, detail{})
}

func (b *Table) createIn(scope Handle, r record, d detail) (Handle, uint32, error) {
	var err error
	if r.scope, err = b.ledger.tables[Scope].Resolve(scope); err != nil {
		return Handle{}, 0, err
	}
	r.tag |= tagHandle | b.ledger.site()
	slot, err := b.create(r, d)
	if err != nil {
		return Handle{}, 0, err
	}
	return Handle{b, slot, b.generations[slot]}, slot, nil
}

// CreatePart makes a record with no handle and one reference, which its owner later drops.
// It has the owner's scope and call site, and the owner's name if its own is empty.
func (b *Table) CreatePart(owner *Table, ownerSlot uint32, name string) (uint32, error) {
	if b.ledger.Closed() {
		return 0, ErrClosed
	}
	owner.needDetails()
	b.needDetails()
	o := &owner.records[ownerSlot]
	if name == "" {
		name = owner.Name(ownerSlot)
	}
	return b.create(
		record{scope: o.scope, link: ownerSlot, tag: tagPart | linkTo(owner) | o.tag&tagStack},
		detail{name: name, ownerSerial: owner.details[ownerSlot].serial})
}

func (b *Table) create(r record, d detail) (uint32, error) {
	l, bytes := b.ledger, b.config.FixedBytes
	if err := l.Allocating(); err != nil {
		return 0, err
	}
	if err := l.checkBudgets(r.scope, bytes); err != nil {
		return 0, err
	}
	if b.freeHead == none {
		if err := b.grow(); err != nil {
			return 0, err
		}
	}
	slot := b.take(r, d)
	l.reportPassedBudgets(r.scope, none, bytes)
	return slot, nil
}

// owner is the table of a part's owner, or nil if the record is no part or has outlived its owner.
func (b *Table) owner(slot uint32) *Table {
	r := &b.records[slot]
	if r.tag&tagPart == 0 {
		return nil
	}
	o := b.ledger.tables[r.tag.linkKind()]
	if int(r.link) >= len(o.records) || o.records[r.link].tag&tagLive == 0 || o.details[r.link].serial != b.details[slot].ownerSerial {
		return nil
	}
	return o
}

// Hold adds a reference to a live record.
func (b *Table) Hold(slot uint32) { b.records[slot].references++ }

// Drop removes a reference, and frees the record with the last. Once Close has begun,
// dropping a record that it has freed does nothing.
func (b *Table) Drop(slot uint32) {
	if int(slot) >= len(b.records) || b.records[slot].references == 0 {
		if b.ledger.closing {
			return
		}
		panic(fmt.Sprintf("ledger: %s %d was dropped more often than it was held", b.kind, slot))
	}
	r := &b.records[slot]
	if r.references--; r.references == 0 {
		b.free(slot)
	}
}

// Hidden reports whether the record's scope, or one above it, is hidden.
func (b *Table) Hidden(slot uint32) bool { return b.ledger.scopes[b.records[slot].scope].concealed }

// Within reports whether a live record belongs to scope or to one beneath it,
// or is retained there. A part counts as being in its owner's scope.
func (b *Table) Within(slot uint32, scope Handle) bool {
	l := b.ledger
	top, ok := l.tables[Scope].SlotOf(scope)
	if !ok || int(slot) >= len(b.records) || b.records[slot].tag&tagLive == 0 {
		return false
	}
	if l.beneath(b.records[slot].scope, top) {
		return true
	}
	for at := b.firstRetained(slot); at != none; at = b.retained.firstRetained(at) {
		if l.beneath(b.retained.records[at].scope, top) {
			return true
		}
	}
	o := b.owner(slot)
	return o != nil && o.Within(b.records[slot].link, scope)
}

// Name is a live record's name.
func (b *Table) Name(slot uint32) string {
	if int(slot) >= len(b.records) {
		return ""
	}
	if r := &b.records[slot]; r.tag&tagLike != 0 {
		return b.ledger.tables[r.tag.linkKind()].Name(r.link)
	}
	if b.details == nil {
		return ""
	}
	return b.details[slot].name
}

// HandleOf is the handle that a record was made with, or the zero handle if that was released.
func (b *Table) HandleOf(slot uint32) Handle {
	if int(slot) >= len(b.records) || b.records[slot].tag&tagHandle == 0 {
		return Handle{}
	}
	return Handle{b, slot, b.generations[slot]}
}

// Fits gives ErrPoolFull if the pool's limit leaves no room for some more records.
func (b *Table) Fits(records int) error {
	if records > b.config.Limit-b.Live() {
		return fmt.Errorf("%s %w at %d records", b.kind, ErrPoolFull, b.config.Limit)
	}
	return nil
}

// Live is the number of live records.
func (b *Table) Live() int { return int(b.count.Live) }
