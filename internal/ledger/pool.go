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

	tagKindShift     = 24
	tagStack     tag = 1<<tagKindShift - 1
)

func (t tag) linkKind() Kind { return Kind(t >> tagKindShift & 15) }

func linkTo(b *Table) tag { return tag(b.kind) << tagKindShift }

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

func (b *Table) grow() error {
	n := len(b.records)
	switch {
	case n >= b.config.Limit:
		return fmt.Errorf("%s %w at %d records", b.kind, ErrPoolFull, n)
	case n < doublingLimit:
		n = min(max(2*n, firstGrowth), doublingLimit)
	default:
		n += n / 8
	}
	return b.resize(min(n, b.config.Limit))
}

// trim never cuts off a live slot, since handles and the owner's data refer to
// it by number.
func (b *Table) trim() error {
	n := len(b.records)
	for n > b.config.Initial && b.records[n-1].tag&tagLive == 0 {
		n--
	}
	if err := b.resize(n); err != nil {
		return err
	}
	// Reusing the lowest slots first lets a later trim cut more.
	b.ledger.mu.Lock()
	b.chainFreeSlots()
	b.ledger.mu.Unlock()
	return nil
}

func (b *Table) resize(n int) error {
	old := len(b.records)
	if n == old {
		return nil
	}
	if b.config.Resize != nil {
		if err := b.config.Resize(n); err != nil {
			return fmt.Errorf("resizing the %s pool to %d records: %w", b.kind, n, err)
		}
	}
	b.ledger.mu.Lock()
	defer b.ledger.mu.Unlock()
	for slot := n; slot < old; slot++ {
		b.firstGeneration = max(b.firstGeneration, b.generations[slot])
	}
	b.generations, b.records = resized(b.generations, n), resized(b.records, n)
	for slot := old; slot < n; slot++ {
		b.generations[slot] = b.firstGeneration
	}
	if b.details != nil {
		b.details = resized(b.details, n)
	}
	b.count.Capacity = int64(n)
	b.chainFreeSlots()
	return nil
}

func (b *Table) chainFreeSlots() {
	b.freeHead = none
	for slot := range b.records {
		if b.records[slot].tag&tagLive == 0 {
			b.appendFree(uint32(slot))
		}
	}
}

func (b *Table) appendFree(slot uint32) {
	b.records[slot].next = none
	if b.freeHead == none {
		b.freeHead = slot
	} else {
		b.records[b.freeTail].next = slot
	}
	b.freeTail = slot
}

func (b *Table) needDetails() {
	if b.details == nil {
		b.ledger.mu.Lock()
		b.details = make([]detail, len(b.records))
		b.ledger.mu.Unlock()
	}
}

// take fills a free slot, with one reference, and adds it to its scope.
func (b *Table) take(r record, d detail) uint32 {
	l := b.ledger
	l.mu.Lock()
	slot := b.freeHead
	b.freeHead = b.records[slot].next
	r.references, r.tag = 1, r.tag|tagLive
	b.records[slot] = r
	b.count.Created++
	b.count.Live++
	b.count.Peak = max(b.count.Peak, b.count.Live)
	if b.details != nil {
		d.serial = b.count.Created
		b.details[slot] = d
	}
	if b.kind == Scope {
		l.scopes[slot] = newScopeState(r.scope != none && l.scopes[r.scope].concealed)
	}
	if r.scope != none {
		b.join(slot)
		l.addBytes(r.scope, b.kind, b.config.FixedBytes)
	}
	l.mu.Unlock()
	return slot
}

// free calls the table's Free function while the record can still be read, and
// then recycles the slot.
func (b *Table) free(slot uint32) {
	l := b.ledger
	b.records[slot].references = 0
	if b.config.Free != nil {
		l.depth++
		b.config.Free(slot)
		l.depth--
	}
	l.mu.Lock()
	l.addBytes(b.records[slot].scope, b.kind, -b.deviceBytes(slot))
	b.leave(slot)
	b.records[slot] = record{}
	if b.details != nil {
		b.details[slot] = detail{}
	}
	if b.kind == Scope {
		l.scopes[slot] = scopeState{}
	}
	if l.options.Unpooled || b.freeHead == none {
		b.appendFree(slot)
	} else {
		b.records[slot].next, b.freeHead = b.freeHead, slot
	}
	b.count.Live--
	b.count.Retired++
	l.mu.Unlock()
}
