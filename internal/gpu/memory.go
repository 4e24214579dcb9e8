package gpu

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/offset"
	"github.com/plateau/plateau/internal/vk"
)

const (
	leastBlockBytes = 2 << 20
	mostBlockBytes  = 32 << 20
	hostBlockBytes  = 4 << 20 // mappable heaps can be small, and hold little

	// What cannot move has a block of its own above this size, so that it keeps no other memory from being given back.
	mostPinnedBytes = 16 << 10
	// With this many blocks, all that fits in a shared one goes there, since a device may allow only 4,096.
	manyBlocks = 1024

	// With this much waiting to be freed, it is better to wait for the device than to take more.
	maxRetiringBytes = 256 << 20
)

// Place says where memory lives. A block holds one place's ranges, so buffers and images never
// share a block and bufferImageGranularity cannot be broken.
type Place uint8

// The places.
const (
	Local    Place = iota // a buffer that only the device touches
	ToDevice              // a buffer that the host writes
	ToHost                // a buffer that the host reads
	images
)

// The allocator suballocates blocks of device memory.
type allocator struct {
	device  *Device
	blocks  []*block
	records []*block // of blocks that were given back
	flushed [1]vk.MappedMemoryRange

	pools  [2]pool  // of buffers and of images
	sorted []*block // scratch for choosing blocks to empty
	moving bool     // What is allocated now is the target of a move.

	localBytes              int64 // of the blocks in the device's own heaps
	keepsHeadroom, withheld bool
}

// A block is one vkAllocateMemory. A block of buffers is spanned by one VkBuffer, so making a
// buffer creates no Vulkan object.
type block struct {
	memory    vk.DeviceMemory
	buffer    vk.Buffer
	mapped    []byte
	ranges    offset.Allocator
	bytes     uint64
	typeIndex uint32
	place     Place
	coherent  bool
	single    bool // made for one resource, and given back with it

	pool      *pool // It is nil unless what the block holds can move.
	state     blockState
	heldBytes uint64 // of its ranges that are not retiring, with their padding
}

type allocation struct {
	block  *block
	span   offset.Range
	holder meter.Holder
	padded uint64 // its size, rounded up to its alignment
}

// A request describes the memory that one resource needs.
type request struct {
	place       Place
	holder      meter.Holder
	size, align uint64
	typeBits    uint32
	image       vk.Image
	dedicated   bool
}

func (m *allocator) allocate(r request) (allocation, error) {
	if m.device.lost != nil {
		return allocation{}, m.device.lost
	}
	if m.device.config.Allocating != nil {
		if err := m.device.config.Allocating(); err != nil {
			return allocation{}, err
		}
	}
	if most := m.device.Caps.maxAllocationBytes; r.size > most {
		return allocation{}, fmt.Errorf("%w: %d bytes are more than the %d that the device allows in one allocation", meter.ErrOutOfMemory, r.size, most)
	}
	single := m.isSingle(r)
	if a, ok := m.fit(r, single); ok {
		return a, nil
	}

	var err error
	if m.retiringBytes() < maxRetiringBytes {
		var b *block
		if b, err = m.newBlock(r, m.blockBytes(r), single); err == nil {
			return m.take(b, r), nil
		} else if !errors.Is(err, meter.ErrOutOfMemory) {
			return allocation{}, err
		}
	}
	// Freeing what was released may make room, and so may the blocks that compaction has closed.
	if err := m.device.Queue.Drain(); err != nil {
		return allocation{}, err
	}
	if !m.moving {
		m.device.AbandonCompaction()
	}
	if a, ok := m.fit(r, single); ok {
		return a, nil
	}
	m.dropSpares()
	// After a refusal by the driver, the retry asks for no more than is needed.
	size := m.blockBytes(r)
	b, err := m.newBlock(r, size, single || err != nil && m.device.Cap() == 0)
	if !single && m.device.Cap() > 0 && errors.Is(err, meter.ErrOutOfMemory) {
		b, err = m.newBlock(r, size, true)
	}
	if err != nil {
		return allocation{}, m.shortage(r, err)
	}
	return m.take(b, r), nil
}

// shortage describes the failure to make a block for a request.
func (m *allocator) shortage(r request, err error) error {
	if !errors.Is(err, meter.ErrOutOfMemory) || errors.Is(err, vk.ErrorOutOfHostMemory) {
		return fmt.Errorf("allocating %d bytes of device memory: %w", r.size, err)
	}
	return &Shortage{Bytes: int64(r.size), LiveBytes: m.device.LiveBytes(), cause: err}
}

func (m *allocator) mostBlockBytes() uint64 {
	return m.device.withinCap(mostBlockBytes, leastBlockBytes)
}

// isSingle reports whether a request gets a block of its own.
func (m *allocator) isSingle(r request) bool {
	switch {
	case r.dedicated || m.device.config.Unpooled:
		return true
	case r.place == ToDevice || r.place == ToHost:
		return r.size > hostBlockBytes/2
	case len(m.blocks) >= manyBlocks:
		return r.size > m.mostBlockBytes()/2
	case m.poolFor(r) == nil:
		return r.size > mostPinnedBytes
	}
	return r.size > m.mostBlockBytes()/4 // So the end of a full block wastes at most a fifth of it.
}

// blockBytes is the size of a new shared block for a request.
func (m *allocator) blockBytes(r request) uint64 {
	p, padded, most := m.poolFor(r), AlignUp(r.size, max(r.align, 1)), m.mostBlockBytes()
	size := uint64(leastBlockBytes)
	switch {
	case r.place == ToDevice || r.place == ToHost:
		size = min(hostBlockBytes, most)
	case len(m.blocks) >= manyBlocks:
		size = most
	case p != nil && m.moving:
		size = min(AlignUp(m.bytesToMove(p), leastBlockBytes), most)
	case p != nil:
		// A pool grows by about an eighth, and by a whole number of such requests.
		size = min(max(floorPowerOfTwo(p.heldBytes/8), leastBlockBytes), most)
		size = min((size+padded-1)/padded, max(most/padded, 1)) * padded
	}
	if left := m.unreserved(); size > left {
		size = left / 2 / padded * padded
	}
	return max(size, padded)
}

// fit places a request in the first block with room.
func (m *allocator) fit(r request, single bool) (allocation, bool) {
	p := m.poolFor(r)
	for _, b := range m.blocks {
		if !single && !b.single && b.place == r.place && b.pool == p && b.state == blockOpen && r.typeBits&(1<<b.typeIndex) != 0 {
			if a := m.take(b, r); a.block != nil {
				return a, true
			}
		}
	}
	return allocation{}, false
}

// take returns the zero allocation if b has no room.
func (m *allocator) take(b *block, r request) allocation {
	m.device.figures.Lock()
	defer m.device.figures.Unlock()
	before := b.ranges.Used()
	span, ok := b.ranges.Alloc(r.size, r.align)
	if !ok {
		return allocation{}
	}
	b.ranges.Label(span).Class = uint8(r.holder)
	f := &m.device.figures.Memory
	f.SpareBytes -= int64(b.ranges.Used() - before)
	f.UsedBytes += int64(span.Size)
	f.PeakUsedBytes = max(f.PeakUsedBytes, f.UsedBytes)
	f.HolderBytes[r.holder] += int64(span.Size)
	f.BySize[sizeClass(span.Size)].Allocations++
	a := allocation{b, span, r.holder, AlignUp(span.Size, max(r.align, 1))}
	b.hold(int64(a.padded))
	return a
}

// hold adds to the bytes that a block and its pool hold.
func (b *block) hold(bytes int64) {
	if b.pool != nil {
		b.heldBytes, b.pool.heldBytes, b.pool.changed = b.heldBytes+uint64(bytes), b.pool.heldBytes+uint64(bytes), true
	}
}

func sizeClass(bytes uint64) int { return min(bits.Len64(bytes-1), meter.SizeClassCount-1) }

func (m *allocator) retiringBytes() int64 { return m.device.figures.HolderBytes[meter.Retiring] }

func (m *allocator) transfer(a *allocation, to meter.Holder) {
	m.device.figures.Lock()
	m.device.figures.HolderBytes[a.holder] -= int64(a.span.Size)
	m.device.figures.HolderBytes[to] += int64(a.span.Size)
	a.block.ranges.Label(a.span).Class = uint8(to)
	m.device.figures.Unlock()
	if a.holder = to; to == meter.Retiring {
		a.block.hold(-int64(a.padded))
	}
}

// free returns a range to its block. Some empty blocks of each place are kept, so that a resource
// that comes and goes does not cost a vkAllocateMemory each time.
func (m *allocator) free(a allocation) {
	b := a.block
	if b == nil {
		return
	}
	before := b.ranges.Used()
	m.device.figures.Lock()
	b.ranges.Free(a.span)
	f := &m.device.figures.Memory
	f.SpareBytes += int64(before - b.ranges.Used())
	f.UsedBytes -= int64(a.span.Size)
	f.HolderBytes[a.holder] -= int64(a.span.Size)
	f.BySize[sizeClass(a.span.Size)].Frees++
	m.device.figures.Unlock()
	if a.holder != meter.Retiring {
		b.hold(-int64(a.padded))
	}
	if b.ranges.Used() > 0 {
		return
	}
	var spare, most uint64
	for _, other := range m.blocks {
		if other != b && other.place == b.place && other.pool == b.pool && other.ranges.Used() == 0 {
			spare += other.bytes
		}
	}
	if b.pool != nil {
		most = m.mostBlockBytes()
	}
	if b.single || b.state != blockOpen || spare > 0 && spare+b.bytes > most {
		m.dropBlock(b)
	}
}

// GiveBackSpares drains the device, and gives back the empty blocks and what the ring has grown by.
func (d *Device) GiveBackSpares() error {
	if err := d.Queue.Drain(); err != nil {
		return err
	}
	d.memory.dropSpares()
	return d.Uploader.shrinkRing()
}

// dropSpares gives back every empty block and descriptor pool.
func (m *allocator) dropSpares() {
	for i := len(m.blocks) - 1; i >= 0; i-- {
		if b := m.blocks[i]; b.ranges.Used() == 0 {
			m.dropBlock(b)
		}
	}
	for _, layout := range m.device.layouts {
		layout.trim()
	}
}

// trimLists gives back the Go heap that the allocator's own lists took at a past peak.
func (m *allocator) trimLists() {
	m.device.figures.Lock()
	defer m.device.figures.Unlock()
	m.records, m.sorted = nil, nil
	for _, b := range m.blocks {
		b.ranges.Trim()
	}
}

func (m *allocator) close() {
	for len(m.blocks) > 0 {
		m.dropBlock(m.blocks[0])
	}
	m.blocks, m.records = nil, nil
}

func (m *allocator) dropBlock(b *block) {
	m.countBlock(b, -1)
	i := slices.Index(m.blocks, b)
	m.blocks = slices.Delete(m.blocks, i, i+1)
	m.recycle(b)
	m.device.readDriverFigures()
}

func (m *allocator) countBlock(b *block, sign int64) {
	if p := &m.device.Caps.memory; p.MemoryHeaps[p.MemoryTypes[b.typeIndex].HeapIndex].Flags&vk.MemoryHeapDeviceLocal != 0 {
		m.localBytes += sign * int64(b.bytes)
	}
	m.device.figures.Lock()
	f := &m.device.figures.Memory
	f.Blocks += sign
	m.device.listBlock(b, sign > 0)
	f.ReservedBytes += sign * int64(b.bytes)
	f.PeakReservedBytes = max(f.PeakReservedBytes, f.ReservedBytes)
	f.SpareBytes += sign * int64(b.bytes-b.ranges.Used())
	m.device.figures.Unlock()
}
