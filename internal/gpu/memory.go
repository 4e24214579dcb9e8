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
	blockBytes     = 32 << 20
	hostBlockBytes = 4 << 20 // mappable heaps can be small, and hold little besides the ring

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
}

type allocation struct {
	block  *block
	span   offset.Range
	holder meter.Holder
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
	shared := uint64(blockBytes)
	if r.place == ToDevice || r.place == ToHost {
		shared = hostBlockBytes
	}
	single := r.dedicated || m.device.config.Unpooled || r.size > shared/2
	if a, ok := m.fit(r, single); ok {
		return a, nil
	}

	var err error
	if m.retiringBytes() < maxRetiringBytes {
		var b *block
		if b, err = m.newBlock(r, shared, single); err == nil {
			return m.take(b, r), nil
		} else if !errors.Is(err, meter.ErrOutOfMemory) {
			return allocation{}, err
		}
	}
	// Freeing what was released may make room. After a refusal, the retry asks
	// for no more than is needed.
	if err := m.device.Queue.Drain(); err != nil {
		return allocation{}, err
	}
	if a, ok := m.fit(r, single); ok {
		return a, nil
	}
	m.dropSpares()
	b, err := m.newBlock(r, shared, single || err != nil)
	if err != nil {
		return allocation{}, fmt.Errorf("allocating %d bytes of device memory: %w", r.size, err)
	}
	return m.take(b, r), nil
}

// fit places a request in the first block with room.
func (m *allocator) fit(r request, single bool) (allocation, bool) {
	for _, b := range m.blocks {
		if !single && !b.single && b.place == r.place && r.typeBits&(1<<b.typeIndex) != 0 {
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
	return allocation{b, span, r.holder}
}

func sizeClass(bytes uint64) int { return min(bits.Len64(bytes-1), meter.SizeClassCount-1) }

func (m *allocator) retiringBytes() int64 { return m.device.figures.HolderBytes[meter.Retiring] }

func (m *allocator) transfer(a *allocation, to meter.Holder) {
	m.device.figures.Lock()
	m.device.figures.HolderBytes[a.holder] -= int64(a.span.Size)
	m.device.figures.HolderBytes[to] += int64(a.span.Size)
	a.block.ranges.Label(a.span).Class = uint8(to)
	m.device.figures.Unlock()
	a.holder = to
}

// free returns a range to its block. One empty block of each place is kept, so that a resource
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
	if b.ranges.Used() > 0 {
		return
	}
	for _, other := range m.blocks {
		if b.single || other != b && other.place == b.place && other.ranges.Used() == 0 {
			m.dropBlock(b)
			return
		}
	}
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
	m.records = nil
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
}

func (m *allocator) countBlock(b *block, sign int64) {
	m.device.figures.Lock()
	f := &m.device.figures.Memory
	f.Blocks += sign
	m.device.listBlock(b, sign > 0)
	f.ReservedBytes += sign * int64(b.bytes)
	f.PeakReservedBytes = max(f.PeakReservedBytes, f.ReservedBytes)
	f.SpareBytes += sign * int64(b.bytes-b.ranges.Used())
	m.device.figures.Unlock()
}
