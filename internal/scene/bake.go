package scene

import (
	"fmt"
	"slices"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// StartBake replaces a record's bake. On failure nothing changes.
func (s *Scene) StartBake(p *Probe, bake Bake) (err error) {
	all, d := &s.Probes, s.Resources.Device
	if all.Light.Handle == 0 {
		if err = all.makeImages(d, p); err != nil {
			all.freeImages(d)
		}
	} else if !all.charged {
		err = all.charge(p)
	}
	if err != nil {
		return fmt.Errorf("the atlas of the bake: %w", err)
	}
	p.Bake = bake
	return nil
}

func (p *Probes) makeImages(d *gpu.Device, payer *Probe) error {
	// Whole floats hold sunlight and candlelight at one exposure.
	light := gpu.ImageShape{Format: vk.FormatR32g32b32a32Sfloat, Width: 384, Height: 512, Usage: vk.ImageUsageColorAttachment | vk.ImageUsageSampled}
	depth := light
	depth.Format, depth.Usage = d.Caps.DepthFormat, vk.ImageUsageDepthStencilAttachment|vk.ImageUsageSampled
	needs := int64(payer.Bytes())
	for _, shape := range [...]gpu.ImageShape{light, depth} {
		bytes, err := d.ImageBytes(shape)
		if err != nil {
			return err
		}
		needs += bytes
	}
	err := p.Table(payer.Kind).Afford(payer.slot, needs)
	if err == nil {
		p.Light, err = d.NewImage(light, meter.Lighting, "probe light")
	}
	if err == nil {
		p.Depth, err = d.NewImage(depth, meter.Lighting, "probe depth")
	}
	if err != nil {
		return err
	}
	return p.charge(payer)
}

func (p *Probes) charge(payer *Probe) error {
	err := p.Table(payer.Kind).Charge(payer.slot, int64(payer.Bytes())+p.Light.Bytes()+p.Depth.Bytes())
	payer.hasImages, p.charged = err == nil, err == nil
	return err
}

// chargeImages hands the images to the first bake that can afford them, once the record that counted them has gone.
func (p *Probes) chargeImages() {
	for _, t := range [...]*ProbeTable{&p.Volumes, &p.Reflections} {
		for i := 0; !p.charged && i < len(t.Order); i++ {
			if each := &t.Items[t.Order[i]]; each.Bake.Running() && t.Affords(each.slot, int64(each.Bytes())+p.Light.Bytes()+p.Depth.Bytes()) {
				_ = p.charge(each) // It has just been found to fit.
			}
		}
	}
}

func (p *Probes) freeImages(d *gpu.Device) {
	d.RetireImage(&p.Light)
	d.RetireImage(&p.Depth)
	for _, t := range [...]*ProbeTable{&p.Volumes, &p.Reflections} {
		for i := 0; p.charged && i < len(t.Order); i++ {
			if each := &t.Items[t.Order[i]]; each.hasImages {
				each.hasImages, p.charged = false, false
				_ = t.Charge(each.slot, int64(each.Bytes())) // A smaller charge is never refused.
			}
		}
	}
}

// baking reports whether any record has a bake to finish, hidden or not.
func (p *Probes) baking() bool {
	running := func(t *ProbeTable) bool {
		return slices.ContainsFunc(t.Order, func(slot uint32) bool { return t.Items[slot].Bake.Running() })
	}
	return running(&p.Volumes) || running(&p.Reflections)
}
