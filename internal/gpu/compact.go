package gpu

import (
	"cmp"
	"slices"

	"github.com/plateau/plateau/internal/meter"
)

// The allocator chooses which blocks to empty, and the owner of the resources moves them. A pass of
// compaction closes the chosen blocks to allocations, and then empties them one at a time.

const (
	// A pool may waste this much besides a quarter of what it holds.
	wasteFloorBytes = 8 << 20
	// Waste must last for this many frames, so that memory which comes and goes keeps its blocks.
	wastefulFrames = 30
)

// A pool is the shared blocks of one place whose resources can move.
type pool struct {
	heldBytes uint64 // the sum of its blocks'
	leftBytes uint64 // the waste that the last pass could not remove
	frames    int    // in a row with too much waste
	changed   bool   // since it was last made repeatable

	passing        bool
	reservedBefore uint64 // when the pass began
}

// A blockState is how far compaction has come with a block.
type blockState uint8

const (
	blockOpen blockState = iota
	blockChosen
	blockEmptying
	blockEmptied // All that is left in it is retiring.
)

// Compaction says how much a pass does.
type Compaction uint8

// The kinds of compaction.
const (
	// Gradual is Bounded for waste that has lasted. It is asked for once a frame.
	Gradual Compaction = iota
	// Bounded halves the waste that a pool may have, if it has more.
	Bounded
	// Tight removes all the waste that it can.
	Tight
	// Repeatable undoes what timing did to the blocks, by emptying the last ones.
	Repeatable
)

// poolFor returns the pool for a request, or nil if the resource cannot move.
func (m *allocator) poolFor(r request) *pool {
	switch {
	case r.holder != meter.Textures && r.holder != meter.Meshes:
		return nil
	case r.place == Local:
		return &m.pools[0]
	case r.place == images:
		return &m.pools[1]
	}
	return nil
}

// PinBlocks says that nothing made so far can move, and takes its blocks out of the pools.
func (d *Device) PinBlocks() {
	for _, b := range d.memory.blocks {
		b.pool = nil
	}
	d.memory.pools = [2]pool{}
}

// measure sums a pool's open blocks, and their free ranges.
func (m *allocator) measure(p *pool) (reserved, waste uint64) {
	for _, b := range m.blocks {
		if b.pool == p && b.state == blockOpen {
			reserved, waste = reserved+b.ranges.Size(), waste+b.freeBytes()
		}
	}
	return reserved, waste
}

func (b *block) freeBytes() uint64 { return b.ranges.Size() - b.ranges.Used() }

// Compacting reports whether a pass has begun and not ended.
func (d *Device) Compacting() bool { return d.memory.pools[0].passing || d.memory.pools[1].passing }

// StartCompaction begins a pass if there is something to gain, and reports whether it did. None may be in progress.
func (d *Device) StartCompaction(kind Compaction) bool {
	m := &d.memory
	for i := range m.pools {
		p := &m.pools[i]
		reserved, waste := m.measure(p)
		if p.reservedBefore = reserved; kind == Repeatable {
			m.chooseLast(p, reserved, waste)
			continue
		}
		bound := d.withinCap((reserved-waste)/4+wasteFloorBytes, leastBlockBytes)
		if kind == Tight {
			bound = leastBlockBytes
		}
		if p.leftBytes = min(p.leftBytes, waste); waste <= max(bound, p.leftBytes+leastBlockBytes) {
			p.frames = 0
		} else if p.frames++; kind != Gradual || p.frames > wastefulFrames {
			m.chooseSparse(p, waste-bound/2)
		}
	}
	return d.Compacting()
}

// chooseSparse closes the emptiest blocks, until they are as large as the waste to be removed.
func (m *allocator) chooseSparse(p *pool, excess uint64) {
	m.sorted = m.sorted[:0]
	for _, b := range m.blocks {
		if b.pool == p && b.state == blockOpen && b.freeBytes() > b.ranges.Size()/16 {
			m.sorted = append(m.sorted, b)
		}
	}
	slices.SortStableFunc(m.sorted, func(a, b *block) int {
		return cmp.Compare(a.ranges.Used()*b.ranges.Size(), b.ranges.Used()*a.ranges.Size())
	})
	for _, b := range m.sorted {
		if excess > 0 {
			b.state, excess = blockChosen, excess-min(excess, b.ranges.Size())
		}
	}
	clear(m.sorted)
	p.passing = true
}

// chooseLast closes the blocks that timing may have made. A pool that fits in one block gets one,
// whose size follows from what it holds. A larger one loses the last blocks that the others have room for.
func (m *allocator) chooseLast(p *pool, reserved, waste uint64) {
	most := m.mostBlockBytes()
	fitsOne := p.heldBytes <= most
	isOnly := func(b *block) bool { return b.pool == p && b.ranges.Size() == reserved }
	if !p.changed || fitsOne && reserved == AlignUp(p.heldBytes, leastBlockBytes) && slices.ContainsFunc(m.blocks, isOnly) {
		return
	}
	var moved uint64
	for _, b := range slices.Backward(m.blocks) {
		if b.pool != p || b.state != blockOpen {
			continue
		}
		if moved, waste = moved+b.heldBytes, waste-b.freeBytes(); !fitsOne && moved > min(waste, most) {
			break
		}
		b.state, p.passing = blockChosen, true
	}
}

// Settled notes that the pools need no Repeatable pass until they change.
func (d *Device) Settled() { d.memory.pools[0].changed, d.memory.pools[1].changed = false, false }

// NextBlock chooses the block whose resources must move now, unless there is one already. Allocations
// count as moves until [Device.PauseCompaction]. When no block is left, it ends the pass and reports false.
func (d *Device) NextBlock() bool {
	m := &d.memory
	var next *block
	for _, b := range m.blocks {
		if b.state == blockEmptying {
			next = b
			break
		}
		if b.state == blockChosen && (next == nil || b.heldBytes < next.heldBytes) {
			next = b
		}
	}
	if next == nil {
		d.StopCompaction()
		return false
	}
	next.state, m.moving = blockEmptying, true
	return true
}

// MustMove reports whether the buffer is in the block that is being emptied.
func (b *Buffer) MustMove() bool { return b.memory.mustMove() }

// MustMove reports whether the image is in the block that is being emptied.
func (i *Image) MustMove() bool { return i.memory.mustMove() }

func (a *allocation) mustMove() bool { return a.block != nil && a.block.state == blockEmptying }

// EndBlock says that all that can move out of the block has moved and been retired. If something is left, the block is opened again.
func (d *Device) EndBlock() {
	m := &d.memory
	i := slices.IndexFunc(m.blocks, func(b *block) bool { return b.state == blockEmptying })
	if i < 0 {
		return // It has been given back already.
	}
	switch b := m.blocks[i]; {
	case b.ranges.Used() == 0:
		m.dropBlock(b)
	case b.heldBytes == 0:
		b.state = blockEmptied
	default:
		b.state = blockOpen
	}
}

// PauseCompaction leaves the rest of a pass for later.
func (d *Device) PauseCompaction() { d.memory.moving = false }

// StopCompaction ends a pass, and opens the blocks that it has not emptied.
func (d *Device) StopCompaction() {
	m := &d.memory
	for _, b := range m.blocks {
		if b.state != blockEmptied {
			b.state = blockOpen
		}
	}
	m.moving = false
	for i := range m.pools {
		if p := &m.pools[i]; p.passing {
			// After a pass that gained nothing, the next waits for more waste. So passes come to an end.
			if reserved, waste := m.measure(p); reserved >= p.reservedBefore {
				p.leftBytes = waste
			}
			p.passing = false
		}
	}
}

// AbandonCompaction is [Device.StopCompaction] after a failure that says nothing of what a pass could gain.
func (d *Device) AbandonCompaction() {
	d.memory.pools[0].passing, d.memory.pools[1].passing = false, false
	d.StopCompaction()
}

// bytesToMove is what a pool's closed blocks still hold.
func (m *allocator) bytesToMove(p *pool) (bytes uint64) {
	for _, b := range m.blocks {
		if b.pool == p && b.state != blockOpen {
			bytes += b.heldBytes
		}
	}
	return bytes
}
