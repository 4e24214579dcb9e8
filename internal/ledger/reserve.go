package ledger

// Reserve makes room now for records that will be made later, so that the pool does not grow step by
// step as they come. The room is beside the pre-filled capacity, and a trim keeps it until Unreserve.
// It stops at the pool's limit, and an unpooled ledger reserves nothing.
func (b *Book) Reserve(records int) error {
	if b.ledger.options.Unpooled {
		return nil
	}
	// Growing by at least an eighth keeps many small reservations from each copying the pool.
	if n, need := len(b.records), b.keeper.Initial+records; need > n {
		if err := b.resize(min(max(need, n+n/8), b.keeper.Limit)); err != nil {
			return err
		}
	}
	b.keeper.Initial += records
	return nil
}

// Unreserve lets a later trim take back the room that Reserve made.
func (b *Book) Unreserve(records int) {
	if !b.ledger.options.Unpooled {
		b.keeper.Initial -= records
	}
}

// Full reports whether the pool is at its limit with no record to spare.
func (b *Book) Full() bool { return b.freeHead == none && len(b.records) >= b.keeper.Limit }
