package gpu

import (
	"math"

	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// A Buffer is a range of a block's VkBuffer, aligned for any use.
type Buffer struct {
	Handle       vk.Buffer
	Offset, Size uint64
	memory       allocation
}

// AlignUp rounds n up to a multiple of align, which is a power of two.
func AlignUp(n, align uint64) uint64 { return (n + align - 1) &^ (align - 1) }

// A Span is a range of a VkBuffer.
type Span = vk.DescriptorBufferInfo

// Span is size bytes of b from an offset.
func (b *Buffer) Span(offset, size uint64) Span {
	return Span{Buffer: b.Handle, Offset: b.Offset + offset, Range: size}
}

// Whole is all of b.
func (b *Buffer) Whole() Span { return b.Span(0, b.Size) }

// NewBuffer takes a range of at least size bytes, whose contents are undefined.
func (d *Device) NewBuffer(place Place, size uint64, holder meter.Holder) (Buffer, error) {
	a, err := d.memory.allocate(d.bufferRequest(place, size, holder))
	if err != nil {
		return Buffer{}, err
	}
	return a.buffer(), nil
}

func (d *Device) bufferRequest(place Place, size uint64, holder meter.Holder) request {
	align := d.Caps.BindAlignment()
	if place != Local {
		// Flushes work on whole atoms, so no two buffers may share one.
		align = max(align, d.Caps.Limits.NonCoherentAtomSize)
	}
	size = AlignUp(min(max(size, 1), math.MaxInt64), align)
	return request{place: place, holder: holder, size: size, align: align, typeBits: math.MaxUint32}
}

func (a allocation) buffer() Buffer {
	return Buffer{Handle: a.block.buffer, Offset: a.span.Offset, Size: a.span.Size, memory: a}
}

// Bytes is the memory of a buffer that the host can reach.
func (b *Buffer) Bytes() []byte { return b.memory.block.mapped[b.Offset:][:b.Size:b.Size] }

// Flush makes what the host wrote between two offsets of b visible to the
// device.
func (d *Device) Flush(b *Buffer, from, to uint64) error {
	if b.memory.block.coherent || from == to {
		return nil
	}
	return d.Check(d.VK.FlushMappedMemoryRanges(d.mappedRange(b, from, to)))
}

// Invalidate makes what the device wrote to b visible to the host.
func (d *Device) Invalidate(b *Buffer) error {
	if b.memory.block.coherent {
		return nil
	}
	return d.Check(d.VK.InvalidateMappedMemoryRanges(d.mappedRange(b, 0, b.Size)))
}

func (d *Device) mappedRange(b *Buffer, from, to uint64) []vk.MappedMemoryRange {
	atom := d.Caps.Limits.NonCoherentAtomSize
	from, to = from&^(atom-1), AlignUp(to, atom)
	d.memory.flushed[0] = vk.MappedMemoryRange{
		SType: vk.StructureTypeMappedMemoryRange, Memory: b.memory.block.memory, Offset: b.Offset + from, Size: to - from,
	}
	return d.memory.flushed[:]
}
