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

type memory struct {
	properties         vk.PhysicalDeviceMemoryProperties
	maxAllocationBytes uint64
	blocks             []*block
	records            []*block // of blocks that were given back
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

func (d *Device) allocate(r request) (allocation, error) {
	if d.lost != nil {
		return allocation{}, d.lost
	}
	if d.config.Allocating != nil {
		if err := d.config.Allocating(); err != nil {
			return allocation{}, err
		}
	}
	if most := d.memory.maxAllocationBytes; r.size > most {
		return allocation{}, fmt.Errorf("%w: %d bytes are more than the %d that the device allows in one allocation", meter.ErrOutOfMemory, r.size, most)
	}
	shared := uint64(blockBytes)
	if r.place == ToDevice || r.place == ToHost {
		shared = hostBlockBytes
	}
	single := r.dedicated || d.config.Unpooled || r.size > shared/2
	if a, ok := d.fit(r, single); ok {
		return a, nil
	}

	var err error
	if d.retiringBytes() < maxRetiringBytes {
		var b *block
		if b, err = d.newBlock(r, shared, single); err == nil {
			return d.take(b, r), nil
		} else if !errors.Is(err, meter.ErrOutOfMemory) {
			return allocation{}, err
		}
	}
	// What was released may make room. After a refusal, ask for no more than is needed.
	if err := d.Drain(); err != nil {
		return allocation{}, err
	}
	if a, ok := d.fit(r, single); ok {
		return a, nil
	}
	d.dropSpares()
	b, err := d.newBlock(r, shared, single || err != nil)
	if err != nil {
		return allocation{}, fmt.Errorf("allocating %d bytes of device memory: %w", r.size, err)
	}
	return d.take(b, r), nil
}

// fit places a request in the first block with room.
func (d *Device) fit(r request, single bool) (allocation, bool) {
	for _, b := range d.memory.blocks {
		if !single && !b.single && b.place == r.place && r.typeBits&(1<<b.typeIndex) != 0 {
			if a := d.take(b, r); a.block != nil {
				return a, true
			}
		}
	}
	return allocation{}, false
}

// take returns the zero allocation if b has no room.
func (d *Device) take(b *block, r request) allocation {
	before := b.ranges.Used()
	span, ok := b.ranges.Alloc(r.size, r.align)
	if !ok {
		return allocation{}
	}
	d.figures.Lock()
	f := &d.figures.Memory
	f.SpareBytes -= int64(b.ranges.Used() - before)
	f.UsedBytes += int64(span.Size)
	f.PeakUsedBytes = max(f.PeakUsedBytes, f.UsedBytes)
	f.HolderBytes[r.holder] += int64(span.Size)
	f.BySize[sizeClass(span.Size)].Allocations++
	d.figures.Unlock()
	return allocation{b, span, r.holder}
}

func sizeClass(bytes uint64) int { return min(bits.Len64(bytes-1), meter.SizeClassCount-1) }

func (d *Device) retiringBytes() int64 { return d.figures.HolderBytes[meter.Retiring] }

func (d *Device) transfer(a *allocation, to meter.Holder) {
	d.figures.Lock()
	d.figures.HolderBytes[a.holder] -= int64(a.span.Size)
	d.figures.HolderBytes[to] += int64(a.span.Size)
	d.figures.Unlock()
	a.holder = to
}

// free returns a range to its block. One empty block of each place is kept, so that a resource
// that comes and goes does not cost a vkAllocateMemory each time.
func (d *Device) free(a allocation) {
	b := a.block
	if b == nil {
		return
	}
	before := b.ranges.Used()
	b.ranges.Free(a.span)
	d.figures.Lock()
	f := &d.figures.Memory
	f.SpareBytes += int64(before - b.ranges.Used())
	f.UsedBytes -= int64(a.span.Size)
	f.HolderBytes[a.holder] -= int64(a.span.Size)
	f.BySize[sizeClass(a.span.Size)].Frees++
	d.figures.Unlock()
	if b.ranges.Used() > 0 {
		return
	}
	for _, other := range d.memory.blocks {
		if b.single || other != b && other.place == b.place && other.ranges.Used() == 0 {
			d.dropBlock(b)
			return
		}
	}
}

// dropSpares gives back every empty block and descriptor pool.
func (d *Device) dropSpares() {
	for i := len(d.memory.blocks) - 1; i >= 0; i-- {
		if b := d.memory.blocks[i]; b.ranges.Used() == 0 {
			d.dropBlock(b)
		}
	}
	for _, layout := range d.layouts {
		layout.trim()
	}
}

// trimLists gives back the Go heap that the device's own lists took at a past peak.
func (d *Device) trimLists() {
	d.memory.records = nil
	for _, b := range d.memory.blocks {
		b.ranges.Trim()
	}
	if q := &d.retired; q.count == 0 && len(q.items) > initialRetirees {
		q.items, q.first = make([]retiree, initialRetirees), 0
	}
}

func (d *Device) closeMemory() {
	for len(d.memory.blocks) > 0 {
		d.dropBlock(d.memory.blocks[0])
	}
	d.memory.blocks, d.memory.records = nil, nil
}

func (d *Device) dropBlock(b *block) {
	d.countBlock(b, -1)
	i := slices.Index(d.memory.blocks, b)
	d.memory.blocks = slices.Delete(d.memory.blocks, i, i+1)
	d.recycle(b)
}

func (d *Device) countBlock(b *block, sign int64) {
	d.figures.Lock()
	f := &d.figures.Memory
	f.Blocks += sign
	f.ReservedBytes += sign * int64(b.bytes)
	f.PeakReservedBytes = max(f.PeakReservedBytes, f.ReservedBytes)
	f.SpareBytes += sign * int64(b.bytes-b.ranges.Used())
	d.figures.Unlock()
}
