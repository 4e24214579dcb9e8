package pass

import (
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/variant"
)

// Prepare builds the pipelines that a frame would need to draw the given models.
func (r *Renderer) Prepare(f *Frame, models []uint32) error {
	r.frame = f
	defer r.forget()
	r.collector.reset(r.stage)
	for i := range f.Views {
		v := plannedView{View: f.Views[i]}
		r.chooseVariant(&v)
		if err := r.planScreenPasses(&v); err != nil {
			return err
		}
		for _, model := range models {
			if err := r.collector.prepare(model, v.variant); err != nil {
				return err
			}
			if f.Shadows.Distance > 0 {
				if err := r.collector.prepare(model, shadowVariant); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// prepare builds the pipelines that a model needs: for plain and varied instances, and streamed if any layer exists.
func (c *collector) prepare(model uint32, v stage.Variant) error {
	s := c.stage
	m := &s.Models.Items[model]
	for i, part := range m.Parts {
		mesh, material := &s.Meshes.Items[part.Mesh], s.Materials.Items[part.Material]
		material.Ticket = 0 // its pipelines do not wait for its textures
		c.variant = v
		c.addDraw(mesh, &material, &m.Groups[i], 0)
		c.addDraw(mesh, &material, &m.Groups[i], variant.Varied)
		if s.Layers.Live() > 0 {
			c.addDraw(mesh, &material, &m.Groups[i], streamed)
		}
	}
	return c.err
}
