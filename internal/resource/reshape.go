package resource

import "github.com/plateau/plateau/internal/table"

// A partRef is one part of one model. The zero value is absent.
type partRef struct {
	model table.Ref
	part  uint32
}

// partLinks list a part among the users of its mesh, and among those of its material.
type partLinks struct{ mesh, material table.Link[partRef] }

// An Observer is told when the bounds of a model, or the padding of a material, may have changed.
type Observer interface {
	ModelResized(m *Model)
	MaterialResized(m *Material)
}

func (s *Store) sharesMesh(p partRef) *table.Link[partRef] {
	return &s.Models.Items[p.model.Slot()].links[p.part].mesh
}

func (s *Store) sharesMaterial(p partRef) *table.Link[partRef] {
	return &s.Models.Items[p.model.Slot()].links[p.part].material
}

func (s *Store) amongReshaped(model table.Ref) *table.Link[table.Ref] {
	return &s.Models.Items[model.Slot()].reshaped
}

// reshapeModel queues a part's model, so that the next Reshape finds its bounds
// again.
func (s *Store) reshapeModel(p partRef) {
	if !s.amongReshaped(p.model).Listed() {
		table.Ring[table.Ref](s.amongReshaped).Add(&s.reshaped, p.model)
	}
}

// paddingChanged passes a change in a material's padding on to the models and
// actors that use it.
func (s *Store) paddingChanged(m *Material) {
	table.Ring[partRef](s.sharesMaterial).Each(m.parts, s.reshapeModel)
	s.Observer.MaterialResized(m)
}

// Reshape updates the bounds of the models and actors whose meshes or materials
// have changed, and visits no others.
func (s *Store) Reshape() {
	for s.reshaped != 0 {
		m := &s.Models.Items[s.reshaped.Slot()]
		table.Ring[table.Ref](s.amongReshaped).Remove(&s.reshaped, s.reshaped)
		if m.flexible {
			s.measure(m)
		} else {
			s.measurePadding(m)
		}
		s.Observer.ModelResized(m)
	}
}

// listParts adds a model's parts to the lists of the users of their meshes and materials, or removes them.
func (s *Store) listParts(m *Model, change func(table.Ring[partRef], *partRef, partRef)) {
	for i, part := range m.Parts {
		change(s.sharesMesh, &s.Meshes.Items[part.Mesh].users, partRef{m.self, uint32(i)})
		change(s.sharesMaterial, &s.Materials.Items[part.Material].parts, partRef{m.self, uint32(i)})
	}
}
