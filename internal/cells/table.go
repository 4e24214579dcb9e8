package cells

import "math/bits"

// A table finds a number by its cell. A Go map would allocate now and then as keys come and go.
type table struct {
	buckets []bucket
	shift   int
}

type bucket struct {
	cell  Cell
	value int32 // plus 1, so that 0 is empty
}

func newTable(capacity int) table {
	size := bits.Len(uint(2 * capacity))
	return table{buckets: make([]bucket, 1<<size), shift: 64 - size}
}

func (t *table) home(c Cell) int {
	const golden = 0x9e3779b97f4a7c15
	h := (uint64(uint32(c.X))<<32 | uint64(uint32(c.Z))) * golden
	return int((h ^ h>>32 + uint64(c.Level)) * golden >> t.shift)
}

// probe is the bucket that has the cell, or the empty one where it would go.
func (t *table) probe(c Cell) int {
	at := t.home(c)
	for t.buckets[at].value != 0 && t.buckets[at].cell != c {
		at = (at + 1) & (len(t.buckets) - 1)
	}
	return at
}

func (t *table) find(c Cell) (value int, ok bool) {
	value = int(t.buckets[t.probe(c)].value) - 1
	return value, value >= 0
}

func (t *table) set(c Cell, value int) { t.buckets[t.probe(c)] = bucket{c, int32(value) + 1} }

// remove moves later buckets back into the hole, so that no tombstones pile up.
func (t *table) remove(c Cell) {
	hole, mask := t.probe(c), len(t.buckets)-1
	for at := (hole + 1) & mask; t.buckets[at].value != 0; at = (at + 1) & mask {
		if (at-t.home(t.buckets[at].cell))&mask >= (at-hole)&mask {
			t.buckets[hole], hole = t.buckets[at], at
		}
	}
	t.buckets[hole] = bucket{}
}
