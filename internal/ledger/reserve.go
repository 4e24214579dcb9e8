package ledger

// Reserve makes room now for records that will be made later, so that the pool does not grow step by
// step as they come. The room is beside the pre-filled capacity, and a trim keeps it until Unreserve.
// It stops at the pool's limit, and an unpooled ledger reserves nothing.
func (b *Table) Reserve(records int) error {
	if b.ledger.options.Unpooled {
		return nil
	}
	// Growing by at least an eighth keeps many small reservations from each copying the pool.
	if n, need := len(b.records), b.config.Initial+records; need > n {
		if err := b.resize(min(max(need, n+n/8), b.config.Limit)); err != nil {
			return err
		}
	}
	b.config.Initial += records
	return nil
}

// Unreserve lets a later trim take back the room that Reserve made.
func (b *Table) Unreserve(records int) {
	if !b.ledger.options.Unpooled {
		b.config.Initial -= records
	}
}

// Full reports whether the pool is at its limit with no record to spare.
func (b *Table) Full() bool { return b.freeHead == none && len(b.records) >= b.config.Limit }
