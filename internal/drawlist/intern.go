package drawlist

import "math/bits"

// A value can be kept in an interned.
type value interface {
	comparable
	hash() uint64
}

// An interned numbers distinct values in the order that they come. Unlike a Go map, it allocates only
// when it outgrows the room that was reserved.
type interned[T value] struct {
	items []T
	slots []uint32 // an open hash table of one more than each item's number, at most half full
}

func (t *interned[T]) reserve(n int) {
	if 2*n <= len(t.slots) {
		return
	}
	t.items, t.slots = withRoom(t.items, n), make([]uint32, 2*n)
	for i := range t.items {
		*t.slot(&t.items[i]) = uint32(i + 1)
	}
}

// slot finds the slot that has a value, or the empty one where it belongs.
func (t *interned[T]) slot(v *T) *uint32 {
	at, _ := bits.Mul64((*v).hash(), uint64(len(t.slots)))
	for t.slots[at] != 0 && t.items[t.slots[at]-1] != *v {
		if at++; at == uint64(len(t.slots)) {
			at = 0
		}
	}
	return &t.slots[at]
}

// number returns a value's index in items, and adds the value if it is new.
func (t *interned[T]) number(v T) uint32 {
	if 2*len(t.items) >= len(t.slots) {
		t.reserve(2*len(t.items) + 1)
	}
	slot := t.slot(&v)
	if *slot == 0 {
		t.items = append(t.items, v)
		*slot = uint32(len(t.items))
	}
	return *slot - 1
}

func (t *interned[T]) clear() {
	clear(t.items)
	clear(t.slots)
	t.items = t.items[:0]
}

// mix hashes words into the high bits of its result.
func mix(words ...uint64) (h uint64) {
	for _, word := range words {
		h = (bits.RotateLeft64(h, 29) ^ word) * 0x9e3779b97f4a7c15
	}
	return h
}

func (s State) hash() uint64 {
	return mix(uint64(s.Pipeline.Handle), uint64(s.Material), uint64(s.Vertices.Buffer), s.Vertices.Offset, uint64(s.Constants.Palette), uint64(s.Constants.Weights))
}

func (d draw) hash() uint64 {
	return mix(uint64(d.state), uint64(d.row), uint64(d.command.FirstIndex))
}
