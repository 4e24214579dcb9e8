package offset

import "math/bits"

// Each power of two is a level, cut into equal steps, so the sizes in a bin differ by at most 1/16.
const (
	stepBits   = 4
	steps      = 1 << stepBits
	levelCount = 64 - stepBits + 1
	binCount   = levelCount * steps
)

// bins holds the lists of free nodes, with a bit set for each list that is not empty.
type bins struct {
	levels uint64
	steps  [levelCount + 1]uint16 // the extra level is always empty, and ends a search
	heads  [binCount]uint32
}

// binOf never decreases as size grows.
func binOf(size uint64) int {
	shift := max(bits.Len64(size)-stepBits-1, 0)
	return shift<<stepBits + int(size>>shift)
}

// from returns the first bin at or above bin that is not empty, or binCount.
func (b *bins) from(bin int) int {
	level := bin >> stepBits
	if rest := b.steps[level] >> (bin % steps); rest != 0 {
		return bin + bits.TrailingZeros16(rest)
	}
	higher := b.levels >> (level + 1)
	if higher == 0 {
		return binCount
	}
	level += 1 + bits.TrailingZeros64(higher)
	return level<<stepBits + bits.TrailingZeros16(b.steps[level])
}

// find returns a free node that can hold size at an offset with no bit of mask set, or 0.
func (a *Allocator) find(size, mask uint64) uint32 {
	if size > a.size-a.used {
		return 0
	}
	// Trying the closest size first refills the hole that a like request left, and spares larger ranges.
	closest := a.bins.from(binOf(size))
	if closest == binCount {
		return 0
	}
	if id := a.bins.heads[closest]; a.nodes[id].holds(size, mask) {
		return id
	}
	if worst, carry := bits.Add64(size, mask, 0); carry == 0 {
		if bin := a.bins.from(binOf(worst) + 1); bin < binCount {
			return a.bins.heads[bin]
		}
	}
	for bin := closest; bin < binCount; bin = a.bins.from(bin + 1) {
		for id := a.bins.heads[bin]; id != 0; id = a.nodes[id].nextFree {
			if a.nodes[id].holds(size, mask) {
				return id
			}
		}
	}
	return 0
}

func (n *node) holds(size, mask uint64) bool {
	return n.size >= size && n.size-size >= -n.offset&mask
}

// file marks a node free and puts it in the bin for its size.
func (a *Allocator) file(id uint32) {
	n := &a.nodes[id]
	bin := binOf(n.size)
	n.state, n.prevFree, n.nextFree = stateFree, 0, a.bins.heads[bin]
	a.nodes[n.nextFree].prevFree = id
	a.bins.heads[bin] = id
	a.bins.steps[bin>>stepBits] |= 1 << (bin % steps)
	a.bins.levels |= 1 << (bin >> stepBits)
}

func (a *Allocator) unfile(id uint32) {
	n := &a.nodes[id]
	a.nodes[n.nextFree].prevFree = n.prevFree
	if n.prevFree != 0 {
		a.nodes[n.prevFree].nextFree = n.nextFree
		return
	}
	bin := binOf(n.size)
	a.bins.heads[bin] = n.nextFree
	if n.nextFree != 0 {
		return
	}
	level := bin >> stepBits
	a.bins.steps[level] &^= 1 << (bin % steps)
	if a.bins.steps[level] == 0 {
		a.bins.levels &^= 1 << level
	}
}
