package pass

import (
	"github.com/plateau/plateau/internal/blueprint"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/variant"
)

// Prepare builds the pipelines that a frame would need to draw the stage and the given models.
func (r *Renderer) Prepare(f *Frame, models []uint32) error {
	r.frame = f
	defer r.forget()
	c, looks := &r.collector, looksToPrepare(r.stage, models)
	c.reset(r.stage)
	for i := range f.Views {
		v := plannedView{View: f.Views[i]}
		r.chooseVariant(&v)
		if err := r.prepareEffects(&v); err != nil {
			return err
		}
		if c.prepare(looks, v.variant); f.Shadows.Distance > 0 {
			c.prepare(looks, shadowVariant)
		}
	}
	if len(f.Overlay.Commands) > 0 && c.err == nil {
		_, c.err = r.overlayPipeline()
	}
	return c.err
}

func (r *Renderer) prepareEffects(v *plannedView) (err error) {
	err = r.planScreenPasses(v)
	if len(r.frame.Batches) > 0 && err == nil {
		_, err = r.billboardPipeline(v)
	}
	for _, onTop := range [...]bool{false, true} {
		if len(r.frame.Lines) > 0 && err == nil {
			_, err = r.linePipeline(v, onTop)
		}
	}
	return err
}

// looksToPrepare returns the looks of actors and layers, and each given model both as it is and in
// each kind of material that belongs to no model or terrain.
func looksToPrepare(s *stage.Stage, models []uint32) map[stage.Look]bool {
	looks := map[stage.Look]bool{}
	for _, look := range s.Actors.Looks {
		if look != (stage.Look{}) {
			looks[stage.Look{Model: look.Model, Material: look.Material}] = true
		}
	}
	for i := range s.Layers.Items {
		for _, p := range s.Layers.Items[i].Patches {
			looks[stage.Look{Model: p.Model}] = true
		}
	}

	belongs := make([]bool, len(s.Materials.Items))
	for i := range s.Models.Items {
		for _, part := range s.Models.Items[i].Parts {
			belongs[part.Material] = true
		}
	}
	for i := range s.Terrains.Items {
		if p := &s.Terrains.Items[i].Example; p.Mesh != nil {
			belongs[p.Material] = true
		}
	}
	type kind struct {
		program  *stage.Program
		features variant.Features
		noShadow bool
	}
	overrides := map[kind]stage.Ref{{}: 0}
	for i := range s.Materials.Items {
		if m := &s.Materials.Items[i]; m.Program != nil && !belongs[i] {
			overrides[kind{m.Program, m.Features, m.NoShadow}] = stage.RefTo(uint32(i))
		}
	}
	for _, model := range models {
		for _, material := range overrides {
			looks[stage.Look{Model: model, Material: material}] = true
		}
	}
	return looks
}

// prepare builds the pipelines of terrain and of looks: for plain and varied instances, and streamed if any layer exists.
func (c *collector) prepare(looks map[stage.Look]bool, v stage.Variant) {
	s := c.stage
	c.variant = v
	build := func(mesh *stage.Mesh, slot uint32, group *blueprint.Group, features variant.Features) {
		material := s.Materials.Items[slot]
		material.Ticket = 0 // its pipelines do not wait for its textures
		c.addDraw(mesh, &material, group, features)
		clear(c.draws)
		c.draws = c.draws[:0]
	}
	for look := range looks {
		m := &s.Models.Items[look.Model]
		for i, part := range m.Parts {
			mesh := &s.Meshes.Items[part.Mesh]
			if look.Material != 0 {
				part.Material = look.Material.Slot()
			} else if s.Layers.Live() > 0 {
				build(mesh, part.Material, &m.Groups[i], streamed)
			}
			build(mesh, part.Material, &m.Groups[i], 0)
			build(mesh, part.Material, &m.Groups[i], variant.Varied)
		}
	}
	for i := range s.Terrains.Items {
		if p := &s.Terrains.Items[i].Example; p.Mesh != nil {
			build(p.Mesh, p.Material, nil, variant.Streamed)
		}
	}
}
