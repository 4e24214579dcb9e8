package pass

import (
	"math/bits"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
)

const leastBufferBytes = 256 << 10

// A span is a range of the frame's buffer.
type span struct{ at, size uint64 }

// put adds bytes to the frame's buffer, where a descriptor can point at them.
func (r *Renderer) put(data []byte) span {
	at := gpu.AlignUp(uint64(len(r.data)), r.device.BindAlignment())
	var padding [256]byte // the greatest alignment that Vulkan allows
	r.data = append(append(r.data, padding[:at-uint64(len(r.data))]...), data...)
	return span{at, uint64(len(data))}
}

// writeBuffer copies the frame's data, and then its items, to where the device reads them.
func (r *Renderer) writeBuffer() error {
	buffer, items := &r.slot().buffer, vk.Bytes(r.collector.items)
	r.gather.items = span{r.put(nil).at, uint64(len(items))}
	size := r.gather.items.at + r.gather.items.size
	if err := r.grow(buffer, gpu.ToDevice, size); err != nil {
		return err
	}
	copy(buffer.Bytes()[copy(buffer.Bytes(), r.data):], items)
	return r.device.Flush(buffer, 0, size)
}

// grow makes a buffer at least size bytes long, in powers of two. Its contents are lost.
func (r *Renderer) grow(b *gpu.Buffer, place gpu.Place, size uint64) (err error) {
	if size = max(size, leastBufferBytes); b.Size < size {
		r.device.Retire(b)
		*b, err = r.device.NewBuffer(place, 1<<bits.Len64(size-1), meter.Instances)
	}
	return err
}

func (r *Renderer) describe(s span) gpu.Descriptor { return r.slot().buffer.Describe(s.at, s.size) }

// newSet makes a descriptor set that is freed with the frame. No set outlives what it names.
func (r *Renderer) newSet(layout *gpu.SetLayout, descriptors []gpu.Descriptor) (gpu.Set, error) {
	set, err := layout.NewSet(descriptors)
	r.sets = append(r.sets, set)
	return set, err
}

// textureSet makes a set of one texture, or of white if that is absent. The set is null while the
// texture's upload is pending.
func (r *Renderer) textureSet(ref stage.Ref) (gpu.Set, error) {
	s := r.stage
	descriptors := [1]gpu.Descriptor{s.Shared.White.Describe(s.Shared.Exact)}
	if ref != 0 {
		t := &s.Textures.Items[ref.Slot()]
		if !s.Ready(t.Ticket) {
			return gpu.Set{}, nil
		}
		var err error
		if descriptors[0], err = s.Describe(t, t.Sampler); err != nil {
			return gpu.Set{}, err
		}
	}
	return r.newSet(s.Shared.ImageSets, descriptors[:])
}
