package scene

import (
	"fmt"
	"slices"

	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/table"
)

// SetPartMaterials changes the materials of an actor's parts. choose is given each part's index and present material, and
// returns its next. A material is absent where it is the model's own. Actors that end up alike are drawn together.
func (s *Scene) SetPartMaterials(slot uint32, choose func(part int, now table.Ref) table.Ref) {
	a, m := &s.Actors, s.ModelOf(slot)
	old, x := s.PrototypeOf(slot), a.extraOf(slot)
	parts, differs := a.partScratch[:0], false
	for i := range m.Parts {
		own, now := table.RefTo(m.Parts[i].Material), table.RefTo(s.chosenMaterial(old, m, i))
		if now == own {
			now = 0
		}
		next := choose(i, now)
		if next == 0 {
			next = own
		}
		if next = x.copyOf(m, next); next == own {
			next = 0
		}
		parts, differs = append(parts, next), differs || next != 0
	}
	if a.partScratch = parts; !differs {
		parts = nil
	}
	s.changePrototype(slot, old.Material, parts)
}

// SetVariant gives an actor's parts their materials in one of its model's variants, or with no name in none.
// It leaves alone the parts that no variant changes.
func (s *Scene) SetVariant(slot uint32, name string) error {
	m := s.ModelOf(slot)
	if name != "" && !slices.Contains(m.Variants, name) {
		return fmt.Errorf("%q has no variant %q among its %d: %q", s.Actors.Name(slot), name, len(m.Variants), m.Variants)
	}
	s.SetPartMaterials(slot, func(part int, now table.Ref) table.Ref {
		if len(m.Parts[part].Variants) == 0 {
			return now
		}
		return table.RefTo(inVariant(&m.Parts[part], name))
	})
	return nil
}

// copyOf returns an actor's copy of one of its model's materials, or else that material. x may be nil.
func (x *extra) copyOf(m *resource.Model, material table.Ref) table.Ref {
	for i := 0; x != nil && i < len(x.copies); i++ {
		if x.copies[i] != 0 && m.Animated[i].Material == material.Slot() {
			return x.copies[i]
		}
	}
	return material
}

// CopyDrivenMaterials gives a posed actor its own copy of each material that its tracks drive, which it
// keeps until it is released. After a failure, the materials that have no copy stay at rest.
func (s *Scene) CopyDrivenMaterials(slot uint32) (err error) {
	a, m := &s.Actors, s.ModelOf(slot)
	x, copied := a.extraOf(slot), false
	for i := 0; i < len(m.Animated) && err == nil; i++ {
		if i < len(x.copies) && x.copies[i] != 0 || !drives(x.tracks, m.Rig, &m.Animated[i]) {
			continue
		}
		var material uint32
		if material, err = s.Resources.CopyAnimated(s.PrototypeOf(slot).Model, i); err == nil {
			x.copies = withRoom(x.copies, len(m.Animated), &a.extras.spareCopies, len(a.extras.items))[:len(m.Animated)]
			x.copies[i], copied = table.RefTo(material), true
		}
	}
	if copied {
		s.SetPartMaterials(slot, func(_ int, now table.Ref) table.Ref { return now })
	}
	return err
}

func drives(tracks []anim.Track, rig *anim.Rig, material *resource.AnimatedMaterial) bool {
	for i := range tracks {
		for k := 0; tracks[i].Clip.HasProperties() && k < len(material.Bindings); k++ {
			if tracks[i].Clip.Drives(rig, material.Bindings[k].Property) {
				return true
			}
		}
	}
	return false
}

// animateMaterials gives an actor's copies the values of its pose.
func (s *Scene) animateMaterials(x *extra) error {
	r := s.Resources
	for i, material := range x.copies {
		if material == 0 {
			continue
		}
		m := s.ModelOf(x.actor)
		original := &r.Materials.Items[m.Animated[i].Material]
		spec := original.Given()
		for _, b := range m.Animated[i].Bindings {
			spec.Set(b.Factor, m.Values(r.Poses.At(x.pose), b.Property))
		}
		var err error
		if original.Changed > r.Materials.Items[material.Slot()].Changed { // More than its values may have changed.
			err = r.SetMaterial(material.Slot(), &spec)
		} else {
			err = r.SetValues(material.Slot(), &spec)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachPresent calls do with the slot of each material of a list that is present.
func eachPresent(materials []table.Ref, do func(slot uint32)) {
	for _, material := range materials {
		if material != 0 {
			do(material.Slot())
		}
	}
}
