package scene

import "github.com/plateau/plateau/internal/table"

// A sharedCharge counts images that several records use as the bytes of one of them, so that a scope's
// budget bounds them. Once that record has gone, the first one that can afford the images takes them over.
type sharedCharge[T any] struct {
	records  *table.Of[T] // It is nil while no record is charged.
	slot     uint32
	ownBytes int64 // of that record, without the images
}

func (c *sharedCharge[T]) assigned() bool { return c.records != nil }

// assign charges a record for its own bytes and the shared ones. No other record may be charged.
func (c *sharedCharge[T]) assign(records *table.Of[T], slot uint32, ownBytes, sharedBytes int64) error {
	err := records.Charge(slot, ownBytes+sharedBytes)
	if err == nil {
		*c = sharedCharge[T]{records, slot, ownBytes}
	}
	return err
}

// offer is assign for a frame. It allocates nothing, and does nothing if the record's scope has no room.
func (c *sharedCharge[T]) offer(records *table.Of[T], slot uint32, ownBytes, sharedBytes int64) {
	if records.Affords(slot, ownBytes+sharedBytes) {
		_ = c.assign(records, slot, ownBytes, sharedBytes) // It has just been found to fit.
	}
}

// forget notes that a record is being freed.
func (c *sharedCharge[T]) forget(record *T) {
	if c.assigned() && record == &c.records.Items[c.slot] {
		*c = sharedCharge[T]{}
	}
}

// refund takes the images off their record's bytes, once they have been freed.
func (c *sharedCharge[T]) refund() {
	if c.assigned() {
		_ = c.records.Charge(c.slot, c.ownBytes) // A smaller charge is never refused.
		*c = sharedCharge[T]{}
	}
}
