package stage

import (
	"slices"

	"github.com/plateau/plateau/internal/cull"
)

// A Look is a model, perhaps with one material in place of its own. Actors that share one are drawn
// together. It holds both for as long as any actor has it.
type Look struct {
	Model    uint32
	Material Ref

	sphere  cull.Sphere // around the model at rest
	reach   float32     // from its origin
	padding float32
	actors  int
	changed bool
}

// takeLook adds an actor to a look, and returns its batch.
func (s *Stage) takeLook(model uint32, material Ref) Batch {
	a, m := &s.Actors, &s.Models.Items[model]
	for _, index := range m.looks {
		if look := &a.Looks[index]; look.Material == material {
			look.actors++
			return Batch(index) << lookShift
		}
	}
	if len(a.freeLooks) == 0 {
		a.freeLooks = append(a.freeLooks, uint32(len(a.Looks)))
		a.Looks = append(a.Looks, Look{})
		a.freeLooks = slices.Grow(a.freeLooks, len(a.Looks))
	}
	index := pop(&a.freeLooks)
	m.looks = append(m.looks, index)
	s.Models.Hold(model)
	if material != 0 {
		s.Materials.Hold(material.Slot())
	}
	a.Looks[index] = Look{Model: model, Material: material, actors: 1}
	s.measureLook(&a.Looks[index])
	return Batch(index) << lookShift
}

func (s *Stage) measureLook(look *Look) {
	m := &s.Models.Items[look.Model]
	sphere, padding := sphereAround(&m.Box), m.Padding
	if look.Material != 0 {
		padding = s.Materials.Items[look.Material.Slot()].Padding
	}
	look.changed = sphere != look.sphere || padding != look.padding
	look.sphere, look.reach, look.padding = sphere, sphere.Centre.Len()+sphere.Radius, padding
}

func (s *Stage) dropLook(batch Batch) {
	a, index := &s.Actors, batch.Look()
	if a.Looks[index].actors--; a.Looks[index].actors > 0 {
		return
	}
	look := a.Looks[index]
	a.Looks[index] = Look{}
	a.freeLooks = append(a.freeLooks, index)
	remove(&s.Models.Items[look.Model].looks, index)
	if look.Material != 0 {
		s.Materials.Drop(look.Material.Slot())
	}
	s.Models.Drop(look.Model)
}

// Reshape follows a change in the bounds of meshes or materials through to the models and actors
// that use them.
func (s *Stage) Reshape() {
	if !s.reshaped {
		return
	}
	s.reshaped = false
	for i := range s.Models.Items {
		if m := &s.Models.Items[i]; m.flexible {
			s.measure(m)
		} else {
			s.measurePadding(m)
		}
	}
	a, changed := &s.Actors, false
	for i := range a.Looks {
		if look := &a.Looks[i]; look.actors > 0 {
			s.measureLook(look)
			changed = changed || look.changed
		}
	}
	for slot := uint32(0); changed && int(slot) < len(a.states); slot++ {
		if batch := a.Keys[slot].Batch; a.states[slot].live && a.Looks[batch.Look()].changed {
			if s.place(slot); batch&Posed != 0 {
				a.extras.wait(a.states[slot].extra)
			}
		}
	}
}
