package gpu

import (
	"fmt"
	"image"

	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

const (
	defaultRingBytes = 32 << 20
	// A piece is a quarter of the ring, and must hold a row of the widest half-float image.
	minRingBytes = 1 << 20
	ringAlign    = 16 // the largest texel block
)

// The ring is the only staging memory. Its positions only ever rise: bytes from tail to head are
// in use, and tail follows the submissions that finish.
type ring struct {
	buffer              Buffer
	head, tail, flushed uint64
}

func (d *Device) openRing() (err error) {
	size := d.config.RingBytes
	if size == 0 {
		size = defaultRingBytes
	}
	d.ring.buffer, err = d.NewBuffer(ToDevice, max(size, minRingBytes), meter.Staging)
	return err
}

// MaxPieceBytes is the most that one call to [Device.Stage] can take.
func (d *Device) MaxPieceBytes() int { return int(d.ring.buffer.Size/4) &^ 255 }

// reserve takes size bytes of the ring, waiting for the device if it is full, and leaves a
// command buffer open.
func (d *Device) reserve(size uint64) (at uint64, err error) {
	r := &d.ring
	if size > r.buffer.Size {
		return 0, fmt.Errorf("%d bytes do not fit in the staging ring of %d", size, r.buffer.Size)
	}
	for {
		if err := d.Begin(); err != nil {
			return 0, err
		}
		start := AlignUp(r.head, ringAlign)
		// An empty ring starts over, so light use touches few pages.
		if at = start % r.buffer.Size; at+size > r.buffer.Size || at > 0 && r.head == r.tail {
			start, at = start+r.buffer.Size-at, 0
		}
		if r.head == r.tail {
			r.tail, r.flushed = start, start
		}
		if start+size-r.tail <= r.buffer.Size {
			r.head = start + size
			d.timeline.operations++
			d.countStaging()
			return at, nil
		}
		if err := d.Wait(d.timeline.completed + 1); err != nil {
			return 0, err
		}
	}
}

func (d *Device) releaseRing(end uint64) {
	d.ring.tail = max(d.ring.tail, end)
	d.countStaging()
}

func (d *Device) countStaging() {
	d.figures.Lock()
	d.figures.StagingInUseBytes = int64(d.ring.head - d.ring.tail)
	d.figures.Unlock()
}

// CountQueued adds to the figure for uploads that wait on the host.
func (d *Device) CountQueued(bytes int64) {
	d.figures.Lock()
	d.figures.QueuedUploadBytes += bytes
	d.figures.Unlock()
}

func (d *Device) flushRing() error {
	r := &d.ring
	for r.flushed < r.head {
		from := r.flushed % r.buffer.Size
		size := min(r.head-r.flushed, r.buffer.Size-from)
		if err := d.Flush(&r.buffer, from, from+size); err != nil {
			return err
		}
		r.flushed += size
	}
	return nil
}

// Stage records a copy of size bytes to dst, and returns the memory that the caller must fill
// before its next call to the Device. Copies are not ordered among themselves: overwriting what the
// open batch has already written takes a Barrier.
func (d *Device) Stage(dst *Buffer, offset uint64, size int) ([]byte, error) {
	at, err := d.reserve(uint64(size))
	if err != nil {
		return nil, err
	}
	d.Copy(dst, offset, &d.ring.buffer, at, uint64(size))
	return d.ring.buffer.Bytes()[at:][:size], nil
}

// StageRegions is [Device.Stage] for scattered ranges of dst, which lie end to end in the memory
// returned. Only DstOffset and Size need be set, and the regions are used up.
func (d *Device) StageRegions(dst *Buffer, regions []vk.BufferCopy) ([]byte, error) {
	var size uint64
	for i := range regions {
		regions[i].SrcOffset = size
		size += regions[i].Size
	}
	at, err := d.reserve(size)
	if err != nil {
		return nil, err
	}
	for i := range regions {
		regions[i].SrcOffset += d.ring.buffer.Offset + at
		regions[i].DstOffset += dst.Offset
	}
	d.VK.CmdCopyBuffer(d.Commands(), d.ring.buffer.Handle, dst.Handle, regions)
	return d.ring.buffer.Bytes()[at:][:size], nil
}

// Write is [Device.Stage] for data of any size.
func (d *Device) Write(dst *Buffer, offset uint64, data []byte) error {
	for len(data) > 0 {
		staged, err := d.Stage(dst, offset, min(len(data), d.MaxPieceBytes()))
		if err != nil {
			return err
		}
		data = data[copy(staged, data):]
		offset += uint64(len(staged))
	}
	return nil
}

// OrderCopies makes the copies recorded from now on wait for those before.
func (d *Device) OrderCopies() error {
	if d.timeline.state != recording {
		return d.Begin()
	}
	d.Barrier(Copies, Copies)
	return nil
}

// Texels are the source of an upload to an image.
type Texels struct {
	Data                  []byte
	StrideBytes           int // from one row of blocks to the next
	BlockSide, BlockBytes int
}

// WriteImage copies texels to an area of one level and layer of a CopyTarget.
func (d *Device) WriteImage(dst *Image, level, layer int, area image.Rectangle, src Texels) error {
	rowBytes := (area.Dx() + src.BlockSide - 1) / src.BlockSide * src.BlockBytes
	rows := (area.Dy() + src.BlockSide - 1) / src.BlockSide
	for row := 0; row < rows; {
		count := min(rows-row, max(d.MaxPieceBytes()/rowBytes, 1))
		at, err := d.reserve(uint64(count * rowBytes))
		if err != nil {
			return err
		}
		staged := d.ring.buffer.Bytes()[at:]
		for i := range count {
			copy(staged[i*rowBytes:], src.Data[(row+i)*src.StrideBytes:][:rowBytes])
		}
		piece := area
		piece.Min.Y += row * src.BlockSide
		piece.Max.Y = min(area.Max.Y, piece.Min.Y+count*src.BlockSide)
		d.scratch.imageCopy[0] = vk.BufferImageCopy{
			BufferOffset: d.ring.buffer.Offset + at, ImageSubresource: dst.layers(level, layer, 1),
			ImageOffset: corners(piece)[0], ImageExtent: extent(piece),
		}
		d.VK.CmdCopyBufferToImage(d.Commands(), d.ring.buffer.Handle, dst.Handle, uses[CopyTarget].layout, d.scratch.imageCopy[:])
		row += count
	}
	return nil
}
