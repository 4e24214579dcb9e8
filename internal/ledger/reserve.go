package ledger

// Reserve makes room now for records that will be made later, so that the pool does not grow step by
// step as they come. The room is beside the pre-filled capacity, and a trim keeps it until Unreserve.
// It stops at the pool's limit, and an unpooled ledger reserves nothing.
func (t *Table) Reserve(records int) error {
	if t.ledger.options.Unpooled {
		return nil
	}
	// Growing by at least an eighth keeps many small reservations from each copying the pool.
	if n, need := len(t.records), t.config.Initial+records; need > n {
		if err := t.resize(min(max(need, n+n/8), t.config.Limit)); err != nil {
			return err
		}
	}
	t.config.Initial += records
	return nil
}

// Unreserve lets a later trim take back the room that Reserve made.
func (t *Table) Unreserve(records int) {
	if !t.ledger.options.Unpooled {
		t.config.Initial -= records
	}
}

// Full reports whether the pool is at its limit with no record to spare.
func (t *Table) Full() bool { return t.freeHead == none && len(t.records) >= t.config.Limit }
