package anim

import (
	"hash/maphash"
	"math/bits"
)

// A nameKey stands for a node across rigs: a hash of its name and of how many nodes before it share
// that name. An unnamed node has the key 0. With 63 bits and a secret seed, equal keys are taken as equal names.
type nameKey uint64

var nameSeed = maphash.MakeSeed()

const hashMultiplier = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio

func keyOf(name string, earlier int) nameKey {
	if name == "" {
		return 0
	}
	return nameKey(maphash.String(nameSeed, name)+uint64(earlier)*hashMultiplier) | 1<<63
}

// A nameTable finds nodes by key, with linear probing. It is at most half full.
type nameTable []nameEntry

type nameEntry struct {
	key  nameKey
	node int32
}

func newNameTable(keys []nameKey) nameTable {
	t := make(nameTable, 1<<bits.Len(uint(2*len(keys))))
	for node, key := range keys {
		if key != 0 {
			*t.entry(key) = nameEntry{key, int32(node)}
		}
	}
	return t
}

// entry returns the place of key, or the empty place where it would go.
func (t nameTable) entry(key nameKey) *nameEntry {
	for i := uint(key); ; i++ {
		if e := &t[i&uint(len(t)-1)]; e.key == key || e.key == 0 {
			return e
		}
	}
}

func (t nameTable) find(key nameKey) (node int, ok bool) {
	e := t.entry(key)
	return int(e.node), e.key != 0
}
