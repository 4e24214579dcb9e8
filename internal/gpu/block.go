package gpu

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

const bufferUsage = vk.BufferUsageTransferSrc | vk.BufferUsageTransferDst | vk.BufferUsageVertexBuffer |
	vk.BufferUsageIndexBuffer | vk.BufferUsageUniformBuffer | vk.BufferUsageStorageBuffer | vk.BufferUsageIndirectBuffer

// newBlock allocates a block that r fits in: of size bytes, or of r's own size when it is single.
func (m *allocator) newBlock(r request, size uint64, single bool) (*block, error) {
	// Beyond its limit, a driver need not fail cleanly.
	if most := m.device.Caps.Limits.MaxMemoryAllocationCount; uint32(len(m.blocks)) >= most {
		return nil, fmt.Errorf("%w: the device allows %d allocations", meter.ErrOutOfMemory, most)
	}
	if len(m.records) == 0 {
		m.records = append(m.records, new(block))
	}
	b := m.records[len(m.records)-1]
	m.records = m.records[:len(m.records)-1]
	if single {
		size = r.size
	} else {
		b.pool = m.poolFor(r)
	}
	b.place, b.single = r.place, single
	if err := m.fillBlock(b, r, size); err != nil {
		m.recycle(b)
		return nil, m.device.Check(err)
	}
	b.ranges.Reset(size)
	m.blocks = append(m.blocks, b)
	m.countBlock(b, +1)
	m.device.readDriverFigures()
	return b, nil
}

func (m *allocator) fillBlock(b *block, r request, size uint64) (err error) {
	dedicated := vk.MemoryDedicatedAllocateInfo{SType: vk.StructureTypeMemoryDedicatedAllocateInfo}
	if r.place != images {
		b.buffer, err = m.device.VK.CreateBuffer(&vk.BufferCreateInfo{SType: vk.StructureTypeBufferCreateInfo, Size: size, Usage: bufferUsage})
		if err != nil {
			return err
		}
		needs := vk.MemoryRequirements2{SType: vk.StructureTypeMemoryRequirements2}
		m.device.VK.GetBufferMemoryRequirements2(&vk.BufferMemoryRequirementsInfo2{SType: vk.StructureTypeBufferMemoryRequirementsInfo2, Buffer: b.buffer}, &needs)
		size, r.typeBits, dedicated.Buffer = needs.MemoryRequirements.Size, needs.MemoryRequirements.MemoryTypeBits, b.buffer
	} else if b.single {
		dedicated.Image = r.image
	}

	if err := m.admit(size); err != nil {
		return err
	}
	// If a heap is full, the block goes to the next best type, since slower
	// memory is better than none.
	types := m.rankTypes(r, size)
	if len(types) == 0 {
		return fmt.Errorf("%w: no heap that suits the resource is large enough", meter.ErrOutOfMemory)
	}
	for _, b.typeIndex = range types {
		b.memory, err = m.device.VK.AllocateMemory(&vk.MemoryAllocateInfo{
			SType: vk.StructureTypeMemoryAllocateInfo, PNext: vk.Ptr(&dedicated), AllocationSize: size, MemoryTypeIndex: b.typeIndex,
		})
		if !errors.Is(m.device.Check(err), meter.ErrOutOfMemory) {
			break
		}
	}
	b.bytes = size
	if err != nil || r.place == images {
		return err
	}
	if err := m.device.VK.BindBufferMemory(b.buffer, b.memory, 0); err != nil || r.place == Local {
		return err
	}
	b.coherent = m.device.Caps.memory.MemoryTypes[b.typeIndex].PropertyFlags&vk.MemoryPropertyHostCoherent != 0
	b.mapped, err = m.device.VK.MapMemory(b.memory, 0, size)
	return err
}

// rankTypes lists the memory types that can hold a block of size bytes for r, best first.
func (m *allocator) rankTypes(r request, size uint64) []uint32 {
	const (
		local, visible   = vk.MemoryPropertyDeviceLocal, vk.MemoryPropertyHostVisible
		coherent, cached = vk.MemoryPropertyHostCoherent, vk.MemoryPropertyHostCached
	)
	needed, wanted, avoided := vk.MemoryPropertyFlags(0), local, visible
	switch r.place {
	case ToDevice:
		needed, wanted, avoided = visible, coherent, local|cached
	case ToHost:
		needed, wanted, avoided = visible, cached, local
	}
	p := &m.device.Caps.memory
	var types []uint32
	for i := range p.MemoryTypeCount {
		flags := p.MemoryTypes[i].PropertyFlags
		if size > p.MemoryHeaps[p.MemoryTypes[i].HeapIndex].Size {
			continue
		}
		// Any other flag marks memory for a special use: protected, lazily allocated, uncached.
		if r.typeBits&(1<<i) != 0 && flags&needed == needed && flags&^(local|visible|coherent|cached) == 0 {
			types = append(types, i)
		}
	}
	score := func(i uint32) int {
		flags := p.MemoryTypes[i].PropertyFlags
		return 4*bits.OnesCount32(uint32(flags&wanted)) - bits.OnesCount32(uint32(flags&avoided))
	}
	slices.SortStableFunc(types, func(a, b uint32) int { return score(b) - score(a) })
	return types
}

// recycle destroys a block's objects and keeps its record.
func (m *allocator) recycle(b *block) {
	m.device.VK.DestroyBuffer(b.buffer)
	m.device.VK.FreeMemory(b.memory)
	*b = block{ranges: b.ranges}
	if !m.device.config.Unpooled {
		m.records = append(m.records, b)
	}
}
