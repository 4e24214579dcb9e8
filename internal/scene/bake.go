package scene

import (
	"fmt"
	"slices"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// A Bake goes over a range of a record's probes once for each bounce. The zero Bake is finished.
type Bake struct {
	From, To     [3]int
	Passes       int
	Pass, Next   int // Next counts the probes that the current pass has done.
	Mask         uint32
	ProbesAFrame int
}

// Running reports whether the bake has work left.
func (b *Bake) Running() bool { return b.Pass < b.Passes }

// Count is the number of probes in the bake's range.
func (b *Bake) Count() int {
	return (b.To[0] - b.From[0]) * (b.To[1] - b.From[1]) * (b.To[2] - b.From[2])
}

// Advance notes that a number of probes have been baked.
func (p *Probe) Advance(probes int) {
	b := &p.Bake
	if b.Next += probes; b.Next == b.Count() {
		b.Pass, b.Next = b.Pass+1, 0
		p.Filled, p.Baked = true, p.Baked || !b.Running()
	}
}

// NextBake returns the record that a frame should bake, or nil. Volumes take turns by pass, so that
// light bounces between them. Reflection probes come last, since they show the light of the volumes.
func (p *Probes) NextBake() (next *Probe) {
	for _, t := range p.tables() {
		for _, slot := range t.Order {
			if each := &t.Items[slot]; each.Bake.Running() && !each.Hidden && (next == nil || each.Bake.Pass < next.Bake.Pass) {
				next = each
			}
		}
		if next != nil {
			break
		}
	}
	return next
}

// StartBake replaces a record's bake. On failure nothing changes.
func (s *Scene) StartBake(p *Probe, bake Bake) (err error) {
	all := &s.Probes
	if all.Light.Handle == 0 {
		if err = s.makeBakeImages(p); err != nil {
			all.freeImages(s.Resources.Device)
		}
	} else if !all.charge.assigned() {
		err = all.assignImages(p)
	}
	if err != nil {
		return fmt.Errorf("the atlas of the bake: %w", err)
	}
	p.Bake = bake
	return nil
}

func (s *Scene) makeBakeImages(p *Probe) error {
	all, d := &s.Probes, s.Resources.Device
	// Whole floats hold sunlight and candlelight at one exposure.
	light := gpu.ImageShape{Format: vk.FormatR32g32b32a32Sfloat, Width: 384, Height: 512, Usage: vk.ImageUsageColorAttachment | vk.ImageUsageSampled}
	depth := light
	depth.Format, depth.Usage = d.Caps.DepthFormat, vk.ImageUsageDepthStencilAttachment|vk.ImageUsageSampled
	err := s.Resources.AffordImages(all.Table(p.Kind).Table, p.slot, int64(p.Bytes()), light, depth)
	if err == nil {
		all.Light, err = d.NewImage(light, meter.Lighting, "probe light")
	}
	if err == nil {
		all.Depth, err = d.NewImage(depth, meter.Lighting, "probe depth")
	}
	if err != nil {
		return err
	}
	return all.assignImages(p)
}

func (p *Probes) imageBytes() int64 { return p.Light.Bytes() + p.Depth.Bytes() }

func (p *Probes) assignImages(to *Probe) error {
	return p.charge.assign(&p.Table(to.Kind).Of, to.slot, int64(to.Bytes()), p.imageBytes())
}

// chargeImages offers the images to each record that is being baked, while none is charged for them.
func (p *Probes) chargeImages() {
	for _, t := range p.tables() {
		for i := 0; !p.charge.assigned() && i < len(t.Order); i++ {
			if each := &t.Items[t.Order[i]]; each.Bake.Running() {
				p.charge.offer(&t.Of, each.slot, int64(each.Bytes()), p.imageBytes())
			}
		}
	}
}

func (p *Probes) freeImages(d *gpu.Device) {
	d.RetireImage(&p.Light)
	d.RetireImage(&p.Depth)
	p.charge.refund()
}

// baking reports whether any record has a bake to finish, hidden or not.
func (p *Probes) baking() bool {
	running := func(t *ProbeTable) bool {
		return slices.ContainsFunc(t.Order, func(slot uint32) bool { return t.Items[slot].Bake.Running() })
	}
	return running(&p.Volumes) || running(&p.Reflections)
}
