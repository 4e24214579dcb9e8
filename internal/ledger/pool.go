package ledger

import "fmt"

const (
	none         = ^uint32(0) // no slot
	defaultLimit = 1 << 26
	firstGrowth  = 8
	// Past this, doubling would leave megabytes idle in every table that a slot indexes.
	doublingLimit = 16384
)

// A record holds the fields that every slot has. With its generation it takes
// 28 bytes.
type record struct {
	scope      uint32
	next, prev uint32 // in the scope's ring; next also chains the free list
	link       uint32 // the slot of the record whose name it shares, of a part's owner, or of what a retained handle refers to
	references uint32
	tag        tag
}

// A tag packs a record's flags, the kind that its link refers to, and the number of its call stack.
type tag uint32

const (
	tagLive   tag = 1 << 31
	tagHandle tag = 1 << 30 // the handle that it was made with has not been released
	tagPart   tag = 1 << 29
	tagLike   tag = 1 << 28

	tagKinds         = 32
	tagKindShift     = 23
	tagStack     tag = 1<<tagKindShift - 1
)

// This does not compile if there are more kinds than a tag can tell apart.
const _ = tagKinds - KindCount

func (t tag) linkKind() Kind { return Kind(t >> tagKindShift % tagKinds) }

func linkTo(t *Table) tag { return tag(t.kind) << tagKindShift }

// A detail holds the less common fields of a record. The table of actors has no
// details until one actor needs them.
type detail struct {
	name        string
	deviceBytes int64
	serial      int64  // tells the record from others that have had its slot
	ownerSerial int64  // of a part's owner
	retained    uint32 // 1 + the slot of the first retained handle; in a retained handle, of the next
	newer       uint32 // in a retained handle: 1 + the slot of the one before it in that list
}

func resized[T any](s []T, n int) []T {
	r := make([]T, n)
	copy(r, s)
	return r
}

func (t *Table) grow() error {
	n := len(t.records)
	switch {
	case n >= t.config.Limit:
		return fmt.Errorf("%s %w at %d records", t.kind, ErrPoolFull, n)
	case n < doublingLimit:
		n = min(max(2*n, firstGrowth), doublingLimit)
	default:
		n += n / 8
	}
	return t.resize(min(n, t.config.Limit))
}

// trim never cuts off a live slot, since handles and the owner's data refer to
// it by number.
func (t *Table) trim() error {
	n := len(t.records)
	for n > t.config.Initial && t.records[n-1].tag&tagLive == 0 {
		n--
	}
	if err := t.resize(n); err != nil {
		return err
	}
	// Reusing the lowest slots first lets a later trim cut more.
	t.ledger.mu.Lock()
	t.chainFreeSlots()
	t.ledger.mu.Unlock()
	return nil
}

func (t *Table) resize(n int) error {
	old := len(t.records)
	if n == old {
		return nil
	}
	if t.config.Resize != nil {
		if err := t.config.Resize(n); err != nil {
			return fmt.Errorf("resizing the %s pool to %d records: %w", t.kind, n, err)
		}
	}
	t.ledger.mu.Lock()
	defer t.ledger.mu.Unlock()
	for slot := n; slot < old; slot++ {
		t.firstGeneration = max(t.firstGeneration, t.generations[slot])
	}
	t.generations, t.records = resized(t.generations, n), resized(t.records, n)
	for slot := old; slot < n; slot++ {
		t.generations[slot] = t.firstGeneration
	}
	if t.details != nil {
		t.details = resized(t.details, n)
	}
	t.count.Capacity = int64(n)
	t.chainFreeSlots()
	return nil
}

func (t *Table) chainFreeSlots() {
	t.freeHead = none
	for slot := range t.records {
		if t.records[slot].tag&tagLive == 0 {
			t.appendFree(uint32(slot))
		}
	}
}

func (t *Table) appendFree(slot uint32) {
	t.records[slot].next = none
	if t.freeHead == none {
		t.freeHead = slot
	} else {
		t.records[t.freeTail].next = slot
	}
	t.freeTail = slot
}

func (t *Table) needDetails() {
	if t.details == nil {
		t.ledger.mu.Lock()
		t.details = make([]detail, len(t.records))
		t.ledger.mu.Unlock()
	}
}

// take fills a free slot, with one reference, and adds it to its scope.
func (t *Table) take(r record, d detail) uint32 {
	l := t.ledger
	l.mu.Lock()
	slot := t.freeHead
	t.freeHead = t.records[slot].next
	r.references, r.tag = 1, r.tag|tagLive
	t.records[slot] = r
	t.count.Created++
	t.count.Live++
	t.count.Peak = max(t.count.Peak, t.count.Live)
	if t.details != nil {
		d.serial = t.count.Created
		t.details[slot] = d
	}
	if t.kind == Scope {
		l.scopes[slot] = newScopeState(r.scope != none && l.scopes[r.scope].concealed)
	}
	if r.scope != none {
		t.join(slot)
		l.addBytes(r.scope, t.kind, t.config.FixedBytes)
	}
	l.mu.Unlock()
	return slot
}

// free calls the table's Free function while the record can still be read, and
// then recycles the slot.
func (t *Table) free(slot uint32) {
	l := t.ledger
	t.records[slot].references = 0
	if t.config.Free != nil {
		l.depth++
		t.config.Free(slot)
		l.depth--
	}
	l.mu.Lock()
	l.addBytes(t.records[slot].scope, t.kind, -t.deviceBytes(slot))
	t.leave(slot)
	t.records[slot] = record{}
	if t.details != nil {
		t.details[slot] = detail{}
	}
	if t.kind == Scope {
		l.scopes[slot] = scopeState{}
	}
	if l.options.Unpooled || t.freeHead == none {
		t.appendFree(slot)
	} else {
		t.records[slot].next, t.freeHead = t.freeHead, slot
	}
	t.count.Live--
	t.count.Retired++
	l.mu.Unlock()
}
