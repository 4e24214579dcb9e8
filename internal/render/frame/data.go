package frame

import (
	"math/bits"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
)

const leastBufferBytes = 256 << 10

// Grow makes a buffer at least size bytes long, in powers of two. Its contents are lost.
func Grow(d *gpu.Device, b *gpu.Buffer, place gpu.Place, size uint64) (err error) {
	if size = max(size, leastBufferBytes); b.Size < size {
		d.Retire(b)
		*b, err = d.NewBuffer(place, 1<<bits.Len64(size-1), meter.Instances)
	}
	return err
}

// Data is the memory that one frame in flight writes for the device: constants, lists and vertices.
type Data struct {
	device   *gpu.Device
	buffer   gpu.Buffer
	used     uint64
	outgrown []gpu.Buffer // They hold the first of this frame's data.
}

// Begin starts a frame, once the last one that had this Data has finished.
func (d *Data) Begin(device *gpu.Device) { d.device, d.used = device, 0 }

// Take returns memory for the caller to fill, which a descriptor can point at. It may be slow to read.
func (d *Data) Take(size int) ([]byte, gpu.Span, error) {
	at := gpu.AlignUp(d.used, d.device.Caps.BindAlignment())
	end := at + uint64(size)
	if end > d.buffer.Size || d.buffer.Size == 0 {
		// The new buffer leaves room for what the old one holds, so that the next such frame fits in it.
		var grown gpu.Buffer
		if err := Grow(d.device, &grown, gpu.ToDevice, end); err != nil {
			return nil, gpu.Span{}, err
		}
		if d.buffer.Size > 0 {
			d.outgrown = append(d.outgrown, d.buffer)
		}
		d.buffer = grown
	}
	d.used = end
	return d.buffer.Bytes()[at:end], d.buffer.Span(at, uint64(size)), nil
}

// Put is like Take, but fills the memory with the given bytes.
func (d *Data) Put(data []byte) (gpu.Span, error) {
	memory, span, err := d.Take(len(data))
	copy(memory, data)
	return span, err
}

// Flush makes what was written visible to the device.
func (d *Data) Flush() error {
	for i := range d.outgrown {
		if err := d.device.Flush(&d.outgrown[i], 0, d.outgrown[i].Size); err != nil {
			return err
		}
	}
	if d.used == 0 {
		return nil
	}
	return d.device.Flush(&d.buffer, 0, d.used)
}

// End retires the buffers that the frame outgrew.
func (d *Data) End() {
	for i := range d.outgrown {
		d.device.Retire(&d.outgrown[i])
	}
	d.outgrown = d.outgrown[:0]
}

// Trim frees the memory.
func (d *Data) Trim(device *gpu.Device) { device.Retire(&d.buffer) }
