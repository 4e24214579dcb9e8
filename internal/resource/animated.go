package resource

import "github.com/plateau/plateau/internal/asset"

// An AnimatedMaterial is one of a model's materials, with the properties of the model's rig that drive it.
type AnimatedMaterial struct {
	Material uint32
	Bindings []asset.Binding
}

// findAnimated lists the materials of a model that its rig can drive.
func (s *Store) findAnimated(m *Model) {
	var seen map[uint32]bool
	m.eachMaterial(func(slot uint32) {
		spec := s.Materials.Items[slot].Spec
		if spec == nil || len(spec.Bindings) == 0 || seen[slot] {
			return
		}
		if seen == nil {
			seen = map[uint32]bool{}
		}
		animated := AnimatedMaterial{Material: slot}
		for _, b := range spec.Bindings {
			if property, ok := m.Rig.Locate(b.Property); ok {
				animated.Bindings = append(animated.Bindings, asset.Binding{Factor: b.Factor, Property: property})
			}
		}
		if seen[slot] = true; len(animated.Bindings) > 0 {
			m.Animated = append(m.Animated, animated)
		}
	})
}

// CopyAnimated makes a copy of one of a model's Animated, which shares its textures and pipelines and counts
// as a part of the model. The caller must drop it.
func (s *Store) CopyAnimated(model uint32, index int) (uint32, error) {
	source := s.Models.Items[model].Animated[index].Material
	slot, err := s.Materials.CreatePart(s.Models.Table, model, s.Materials.Name(source))
	if err != nil {
		return 0, err
	}
	spec := s.Materials.Items[source].Given()
	if err := s.SetMaterial(slot, &spec); err != nil {
		s.Materials.Drop(slot)
		return 0, err
	}
	s.Materials.Items[slot].valueState = valueState{Spec: s.Materials.Items[source].Spec, CopyOf: index + 1}
	return slot, nil
}
