package gpu

import (
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// A retiredResource is a released resource that waits for the device to finish with it.
// Only the fields for its kind are set.
type retiredResource struct {
	after    uint64 // the last submission that could use it
	memory   allocation
	image    vk.Image
	view     vk.ImageView
	pipeline vk.Pipeline
	cache    vk.PipelineCache
	set      Set
}

// retireQueue is a ring in the order of release, which is also the order of submissions. A
// descriptor set is therefore freed before the textures that it names, as MoltenVK needs.
type retireQueue struct {
	items             []retiredResource
	first, count      int
	destroyedPipeline bool
}

const initialRetirees = 512

func (q *Queue) retire(r retiredResource) {
	list := &q.retired
	r.after = q.submitted
	if q.recording {
		r.after++
	}
	q.operations++
	if list.count == len(list.items) {
		grown := make([]retiredResource, max(2*len(list.items), initialRetirees))
		copy(grown[copy(grown, list.items[list.first:]):], list.items[:list.first])
		list.items, list.first = grown, 0
	}
	if r.memory.block != nil {
		q.device.memory.transfer(&r.memory, meter.Retiring)
	}
	list.items[(list.first+list.count)%len(list.items)] = r
	list.count++
}

// collect destroys the retired resources whose submissions have finished.
func (q *Queue) collect() {
	d, list := q.device, &q.retired
	for list.count > 0 && (list.items[list.first].after <= q.completed || q.quiesced) {
		r := &list.items[list.first]
		r.set.free()
		d.VK.DestroyPipeline(r.pipeline)
		list.destroyedPipeline = list.destroyedPipeline || r.pipeline != 0
		d.VK.DestroyPipelineCache(r.cache)
		d.VK.DestroyImageView(r.view)
		d.VK.DestroyImage(r.image)
		d.memory.free(r.memory)
		*r = retiredResource{}
		list.first, list.count = (list.first+1)%len(list.items), list.count-1
	}
}

// Retire frees a buffer once the device has finished with it, and zeroes it. A zero buffer is ignored.
func (d *Device) Retire(b *Buffer) {
	if b.Handle != 0 {
		d.Queue.retire(retiredResource{memory: b.memory})
		*b = Buffer{}
	}
}

// RetireImage is [Device.Retire] for an image and its views.
func (d *Device) RetireImage(i *Image) {
	if i.Handle != 0 {
		d.RetireParts(i)
		d.Queue.retire(retiredResource{memory: i.memory, image: i.Handle, view: i.View})
		*i = Image{}
	}
}

// RetireParts is [Device.Retire] for the views from [Device.PartView].
func (d *Device) RetireParts(i *Image) {
	for _, view := range i.parts {
		if view != 0 {
			d.Queue.retire(retiredResource{view: view})
		}
	}
	i.parts = nil
}

// RetireSet is [Device.Retire] for a descriptor set.
func (d *Device) RetireSet(s *Set) {
	if s.Handle != 0 {
		d.Queue.retire(retiredResource{set: *s})
		*s = Set{}
	}
}

// RetirePipeline destroys a pipeline once the device has finished with it.
func (d *Device) RetirePipeline(p Pipeline) {
	if p.Handle != 0 {
		d.Queue.retire(retiredResource{pipeline: p.Handle})
	}
}
