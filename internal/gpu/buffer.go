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

// BindAlignment is what an offset must be a multiple of for a descriptor to start there.
func (d *Device) BindAlignment() uint64 {
	return max(d.Info.Limits.MinUniformBufferOffsetAlignment, d.Info.Limits.MinStorageBufferOffsetAlignment, 16)
}

// NewBuffer takes a range of at least size bytes, whose contents are undefined.
func (d *Device) NewBuffer(place Place, size uint64, holder meter.Holder) (Buffer, error) {
	align := d.BindAlignment()
	if place != Local {
		// Flushes work on whole atoms, so no two buffers may share one.
		align = max(align, d.Info.Limits.NonCoherentAtomSize)
	}
	size = AlignUp(min(max(size, 1), math.MaxInt64), align)
	a, err := d.allocate(request{place: place, holder: holder, size: size, align: align, typeBits: math.MaxUint32})
	if err != nil {
		return Buffer{}, err
	}
	return Buffer{Handle: a.block.buffer, Offset: a.span.Offset, Size: size, memory: a}, nil
}

// Bytes is the memory of a buffer that the host can reach.
func (b *Buffer) Bytes() []byte { return b.memory.block.mapped[b.Offset:][:b.Size:b.Size] }

// Flush shows the device what the host wrote between two offsets of b.
func (d *Device) Flush(b *Buffer, from, to uint64) error {
	if b.memory.block.coherent || from == to {
		return nil
	}
	return d.Check(d.VK.FlushMappedMemoryRanges(d.mappedRange(b, from, to)))
}

// Invalidate shows the host what the device wrote to b.
func (d *Device) Invalidate(b *Buffer) error {
	if b.memory.block.coherent {
		return nil
	}
	return d.Check(d.VK.InvalidateMappedMemoryRanges(d.mappedRange(b, 0, b.Size)))
}

func (d *Device) mappedRange(b *Buffer, from, to uint64) []vk.MappedMemoryRange {
	atom := d.Info.Limits.NonCoherentAtomSize
	from, to = from&^(atom-1), AlignUp(to, atom)
	d.scratch.mapped[0] = vk.MappedMemoryRange{
		SType: vk.StructureTypeMappedMemoryRange, Memory: b.memory.block.memory, Offset: b.Offset + from, Size: to - from,
	}
	return d.scratch.mapped[:]
}

// Copy records a copy between buffers. A command buffer must be open.
func (d *Device) Copy(dst *Buffer, dstOffset uint64, src *Buffer, srcOffset, size uint64) {
	d.scratch.bufferCopy[0] = vk.BufferCopy{SrcOffset: src.Offset + srcOffset, DstOffset: dst.Offset + dstOffset, Size: size}
	d.VK.CmdCopyBuffer(d.Commands(), src.Handle, dst.Handle, d.scratch.bufferCopy[:])
}

// Download waits until all recorded work is done and the host can read b, which is a ToHost buffer.
func (d *Device) Download(b *Buffer) error {
	if err := d.Drain(); err != nil {
		return err
	}
	return d.Invalidate(b)
}
