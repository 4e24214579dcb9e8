package gpu

import (
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// A retiree is a released resource. Only the fields that it has are set.
type retiree struct {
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
	items             []retiree
	first, count      int
	destroyedPipeline bool
}

const initialRetirees = 512

func (d *Device) retire(r retiree) {
	t, q := &d.timeline, &d.retired
	r.after = t.submitted
	if t.state != noBatch {
		r.after++
	}
	t.operations++
	if q.count == len(q.items) {
		grown := make([]retiree, max(2*len(q.items), initialRetirees))
		copy(grown[copy(grown, q.items[q.first:]):], q.items[:q.first])
		q.items, q.first = grown, 0
	}
	if r.memory.block != nil {
		d.transfer(&r.memory, meter.Retiring)
	}
	q.items[(q.first+q.count)%len(q.items)] = r
	q.count++
}

// collect destroys the retirees whose submissions have finished.
func (d *Device) collect() {
	q := &d.retired
	for q.count > 0 && (q.items[q.first].after <= d.timeline.completed || d.timeline.quiet) {
		r := &q.items[q.first]
		r.set.free()
		d.VK.DestroyPipeline(r.pipeline)
		q.destroyedPipeline = q.destroyedPipeline || r.pipeline != 0
		d.VK.DestroyPipelineCache(r.cache)
		d.VK.DestroyImageView(r.view)
		d.VK.DestroyImage(r.image)
		d.free(r.memory)
		*r = retiree{}
		q.first, q.count = (q.first+1)%len(q.items), q.count-1
	}
}

// Retire frees a buffer once the device has finished with it, and zeroes it. A zero buffer is ignored.
func (d *Device) Retire(b *Buffer) {
	if b.Handle != 0 {
		d.retire(retiree{memory: b.memory})
		*b = Buffer{}
	}
}

// RetireImage is [Device.Retire] for an image and its own view.
func (d *Device) RetireImage(i *Image) {
	if i.Handle != 0 {
		d.retire(retiree{memory: i.memory, image: i.Handle, view: i.View})
		*i = Image{}
	}
}

// RetireView is [Device.Retire] for a view from [Device.NewView].
func (d *Device) RetireView(v *vk.ImageView) {
	if *v != 0 {
		d.retire(retiree{view: *v})
		*v = 0
	}
}

// RetireSet is [Device.Retire] for a descriptor set.
func (d *Device) RetireSet(s *Set) {
	if s.Handle != 0 {
		d.retire(retiree{set: *s})
		*s = Set{}
	}
}

// RetirePipeline destroys a pipeline once the device has finished with it.
func (d *Device) RetirePipeline(p vk.Pipeline) {
	if p != 0 {
		d.retire(retiree{pipeline: p})
	}
}
