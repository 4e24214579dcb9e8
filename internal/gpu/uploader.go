package gpu

import (
	"image"

	"github.com/plateau/plateau/internal/vk"
)

// The Uploader copies data to and from the device, in command buffers of its own. What it records
// is submitted before the next frame, so the queue's order is the order of the calls.
//
// Its ring is the only staging memory. The ring's positions only ever rise: bytes from tail to head
// are in use, and tail follows the submissions that finish.
type Uploader struct {
	device              *Device
	ring                Buffer
	head, tail, flushed uint64
}

// Begin makes sure that a batch is open.
func (u *Uploader) Begin() error { return u.device.Queue.begin() }

// Encoder records into the open batch. It is valid from Begin to the next submission.
func (u *Uploader) Encoder() *Encoder { return &u.device.Queue.uploads }

// CountQueued adds to the figure for uploads that wait on the host.
func (u *Uploader) CountQueued(bytes int64) {
	u.device.figures.Lock()
	u.device.figures.QueuedUploadBytes += bytes
	u.device.figures.Unlock()
}

// Stage records a copy of size bytes to dst, and returns the memory that the caller must fill
// before its next call to the device. Copies are not ordered among themselves: overwriting what the
// open batch has already written takes OrderCopies.
func (u *Uploader) Stage(dst *Buffer, offset uint64, size int) ([]byte, error) {
	at, err := u.reserve(uint64(size))
	if err != nil {
		return nil, err
	}
	u.Encoder().CopyBuffer(dst.Span(offset, 0), u.ring.Span(at, uint64(size)))
	return u.ring.Bytes()[at:][:size], nil
}

// StageRegions is [Uploader.Stage] for scattered ranges of dst, which lie end to end in the memory
// returned. Only DstOffset and Size need be set, and the regions are used up.
func (u *Uploader) StageRegions(dst *Buffer, regions []vk.BufferCopy) ([]byte, error) {
	var size uint64
	for i := range regions {
		regions[i].SrcOffset = size
		size += regions[i].Size
	}
	at, err := u.reserve(size)
	if err != nil {
		return nil, err
	}
	for i := range regions {
		regions[i].SrcOffset += u.ring.Offset + at
		regions[i].DstOffset += dst.Offset
	}
	u.device.VK.CmdCopyBuffer(u.Encoder().commands, u.ring.Handle, dst.Handle, regions)
	return u.ring.Bytes()[at:][:size], nil
}

// Write is [Uploader.Stage] for data of any size.
func (u *Uploader) Write(dst *Buffer, offset uint64, data []byte) error {
	for len(data) > 0 {
		staged, err := u.Stage(dst, offset, min(len(data), u.MaxPieceBytes()))
		if err != nil {
			return err
		}
		data = data[copy(staged, data):]
		offset += uint64(len(staged))
	}
	return nil
}

// OrderCopies makes the copies recorded from now on wait for those before.
func (u *Uploader) OrderCopies() error {
	if !u.device.Queue.recording {
		return u.Begin()
	}
	u.Encoder().BufferBarrier(Copying, Copying)
	u.Encoder().FlushBarriers()
	return nil
}

// Download waits until all recorded work is done and the host can read b, which is a ToHost buffer.
func (u *Uploader) Download(b *Buffer) error {
	if u.device.Queue.recording {
		u.Encoder().BufferBarrier(Copying, HostRead)
		u.Encoder().FlushBarriers()
	}
	if err := u.device.Queue.Drain(); err != nil {
		return err
	}
	return u.device.Invalidate(b)
}

// Transition makes a whole image ready for a use. A batch must be open.
func (u *Uploader) Transition(i *Image, to Use) {
	u.Encoder().ImageBarrier(i, FirstLevels(i.Levels), to, false)
	u.Encoder().FlushBarriers()
}

// BeginImage opens a batch, and makes an image a target of copies.
func (u *Uploader) BeginImage(i *Image) error {
	err := u.Begin()
	if err == nil {
		u.Transition(i, CopyTarget)
	}
	return err
}

// Clear fills an image with zeros, and leaves it ready to be sampled.
func (u *Uploader) Clear(i *Image) error {
	err := u.BeginImage(i)
	if err == nil {
		u.Encoder().clearImage(i)
		u.Transition(i, Sampled)
	}
	return err
}

// CopyImage fills an image from another of its shape, which may also have larger mips, and leaves both ready to be sampled.
func (u *Uploader) CopyImage(dst, src *Image) error {
	if err := u.BeginImage(dst); err != nil {
		return err
	}
	u.Transition(src, CopySource)
	for level := range dst.Levels {
		u.Encoder().copyLevel(dst, src, level, level+src.Levels-dst.Levels, dst.Bounds(level))
	}
	u.Transition(src, Sampled)
	u.Transition(dst, Sampled)
	return nil
}

// Texels are the source of an upload to an image.
type Texels struct {
	Data                  []byte
	StrideBytes           int // from one row of blocks to the next
	BlockSide, BlockBytes int
}

// WriteImage copies texels to an area of one level and layer of a CopyTarget.
func (u *Uploader) WriteImage(dst *Image, level, layer int, area image.Rectangle, src Texels) error {
	rowBytes := (area.Dx() + src.BlockSide - 1) / src.BlockSide * src.BlockBytes
	rows := (area.Dy() + src.BlockSide - 1) / src.BlockSide
	for row := 0; row < rows; {
		count := min(rows-row, max(u.MaxPieceBytes()/rowBytes, 1))
		at, err := u.reserve(uint64(count * rowBytes))
		if err != nil {
			return err
		}
		staged := u.ring.Bytes()[at:]
		for i := range count {
			copy(staged[i*rowBytes:], src.Data[(row+i)*src.StrideBytes:][:rowBytes])
		}
		piece := area
		piece.Min.Y += row * src.BlockSide
		piece.Max.Y = min(area.Max.Y, piece.Min.Y+count*src.BlockSide)
		u.Encoder().copyBufferToImage(dst, level, layer, piece, u.ring.Span(at, 0))
		row += count
	}
	return nil
}
