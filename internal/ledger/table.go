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
	t := &Table{ledger: l, config: config, kind: k, list: uint8(k), freeHead: none}
	if k != Actor {
		t.details = []detail{}
	}
	return t
}

// SlotOf is the slot of a live handle of this very table. It is false for a retained handle.
func (t *Table) SlotOf(h Handle) (slot uint32, ok bool) {
	return h.slot, h.table == t && uint(h.slot) < uint(len(t.generations)) && t.generations[h.slot] == h.generation
}

// Resolve is the slot that a handle of this kind refers to, retained or not.
// Its errors match ErrStale, ErrClosed or ErrForeign.
func (t *Table) Resolve(h Handle) (slot uint32, err error) {
	slot, ok := h.Slot()
	switch {
	case ok && (h.table == t || h.table.original == t):
		return slot, nil
	case h.table == nil:
		return 0, fmt.Errorf("%s: %w", t.kind, errZero)
	case !ok:
		return 0, h.Err()
	case h.table.ledger != t.ledger:
		return 0, fmt.Errorf("%s %q: %w", h.table.kind, h.Name(), ErrForeign)
	}
	return 0, fmt.Errorf("%s %q is no %s: %w", h.table.kind, h.Name(), t.kind, ErrStale)
}

// Create makes a record, owned by scope, whose one reference is the handle. The name is kept as given.
func (t *Table) Create(scope Handle, name string) (Handle, uint32, error) {
	if name != "" {
		t.needDetails()
	}
	return t.createIn(scope, record{}, detail{name: name})
}

// CreateLike is Create for a record that shares the name of another, which the
// caller keeps alive.
func (t *Table) CreateLike(scope Handle, namesake *Table, slot uint32) (Handle, uint32, error) {
	return t.createIn(scope, record{link: slot, tag: tagLike | linkTo(namesake)}, detail{})
}

func (t *Table) createIn(scope Handle, r record, d detail) (Handle, uint32, error) {
	var err error
	if r.scope, err = t.ledger.tables[Scope].Resolve(scope); err != nil {
		return Handle{}, 0, err
	}
	r.tag |= tagHandle | t.ledger.site()
	slot, err := t.create(r, d)
	if err != nil {
		return Handle{}, 0, err
	}
	return Handle{t, slot, t.generations[slot]}, slot, nil
}

// CreatePart makes a record with no handle and one reference, which its owner later drops.
// It has the owner's scope and call site, and the owner's name if its own is empty.
func (t *Table) CreatePart(owner *Table, ownerSlot uint32, name string) (uint32, error) {
	if t.ledger.Closed() {
		return 0, ErrClosed
	}
	owner.needDetails()
	t.needDetails()
	o := &owner.records[ownerSlot]
	if name == "" {
		name = owner.Name(ownerSlot)
	}
	return t.create(
		record{scope: o.scope, link: ownerSlot, tag: tagPart | linkTo(owner) | o.tag&tagStack},
		detail{name: name, ownerSerial: owner.details[ownerSlot].serial})
}

func (t *Table) create(r record, d detail) (uint32, error) {
	l, bytes := t.ledger, t.config.FixedBytes
	if err := l.Allocating(); err != nil {
		return 0, err
	}
	if err := l.checkBudgets(r.scope, bytes); err != nil {
		return 0, err
	}
	if t.freeHead == none {
		if err := t.grow(); err != nil {
			return 0, err
		}
	}
	slot := t.take(r, d)
	l.reportPassedBudgets(r.scope, none, bytes)
	return slot, nil
}

// owner is the table of a part's owner, or nil if the record is no part or has outlived its owner.
func (t *Table) owner(slot uint32) *Table {
	r := &t.records[slot]
	if r.tag&tagPart == 0 {
		return nil
	}
	o := t.ledger.tables[r.tag.linkKind()]
	if int(r.link) >= len(o.records) || o.records[r.link].tag&tagLive == 0 || o.details[r.link].serial != t.details[slot].ownerSerial {
		return nil
	}
	return o
}

// Hold adds a reference to a live record.
func (t *Table) Hold(slot uint32) { t.records[slot].references++ }

// Drop removes a reference, and frees the record with the last. Once Close has begun,
// dropping a record that it has freed does nothing.
func (t *Table) Drop(slot uint32) {
	if int(slot) >= len(t.records) || t.records[slot].references == 0 {
		if t.ledger.closing {
			return
		}
		panic(fmt.Sprintf("ledger: %s %d was dropped more often than it was held", t.kind, slot))
	}
	r := &t.records[slot]
	if r.references--; r.references == 0 {
		t.free(slot)
	}
}

// Hidden reports whether the record's scope, or one above it, is hidden.
func (t *Table) Hidden(slot uint32) bool { return t.ledger.scopes[t.records[slot].scope].concealed }

// Within reports whether a live record belongs to scope or to one beneath it,
// or is retained there. A part counts as being in its owner's scope.
func (t *Table) Within(slot uint32, scope Handle) bool {
	l := t.ledger
	top, ok := l.tables[Scope].SlotOf(scope)
	if !ok || int(slot) >= len(t.records) || t.records[slot].tag&tagLive == 0 {
		return false
	}
	if l.beneath(t.records[slot].scope, top) {
		return true
	}
	for at := t.firstRetained(slot); at != none; at = t.retained.firstRetained(at) {
		if l.beneath(t.retained.records[at].scope, top) {
			return true
		}
	}
	o := t.owner(slot)
	return o != nil && o.Within(t.records[slot].link, scope)
}

// Name is a live record's name.
func (t *Table) Name(slot uint32) string {
	if int(slot) >= len(t.records) {
		return ""
	}
	if r := &t.records[slot]; r.tag&tagLike != 0 {
		return t.ledger.tables[r.tag.linkKind()].Name(r.link)
	}
	if t.details == nil {
		return ""
	}
	return t.details[slot].name
}

// HandleOf is the handle that a record was made with, or the zero handle if that was released.
func (t *Table) HandleOf(slot uint32) Handle {
	if int(slot) >= len(t.records) || t.records[slot].tag&tagHandle == 0 {
		return Handle{}
	}
	return Handle{t, slot, t.generations[slot]}
}

// Fits gives ErrPoolFull if the pool's limit leaves no room for some more records.
func (t *Table) Fits(records int) error {
	if records > t.config.Limit-t.Live() {
		return fmt.Errorf("%s %w at %d records", t.kind, ErrPoolFull, t.config.Limit)
	}
	return nil
}

// Live is the number of live records.
func (t *Table) Live() int { return int(t.count.Live) }
