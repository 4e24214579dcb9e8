package stage

// A partRef is one part of one model. The zero value is absent.
type partRef struct {
	model Ref
	part  uint32
}

// partLinks list a part among the users of its mesh, and among those of its material.
type partLinks struct{ mesh, material link[partRef] }

// materialUsers are those whose bounds depend on a material's padding.
type materialUsers struct {
	parts partRef
	looks Ref
}

func (s *Stage) sharesMesh(p partRef) *link[partRef] {
	return &s.Models.Items[p.model.Slot()].links[p.part].mesh
}

func (s *Stage) sharesMaterial(p partRef) *link[partRef] {
	return &s.Models.Items[p.model.Slot()].links[p.part].material
}

func (s *Stage) amongReshaped(model Ref) *link[Ref] { return &s.Models.Items[model.Slot()].reshaped }

// reshapeModel has the next Reshape measure a part's model again.
func (s *Stage) reshapeModel(p partRef) {
	if s.amongReshaped(p.model).next == 0 {
		ring[Ref](s.amongReshaped).add(&s.reshaped, p.model)
	}
}

// repad follows a change in a material's padding.
func (s *Stage) repad(users materialUsers) {
	ring[partRef](s.sharesMaterial).each(users.parts, s.reshapeModel)
	s.Actors.rings.ofMaterial.each(users.looks, s.fitLook)
}

// Reshape follows a change in the bounds of meshes or materials through to the models and actors
// that use them, and visits no others.
func (s *Stage) Reshape() {
	for s.reshaped != 0 {
		m := &s.Models.Items[s.reshaped.Slot()]
		ring[Ref](s.amongReshaped).remove(&s.reshaped, s.reshaped)
		if m.flexible {
			s.measure(m)
		} else {
			s.measurePadding(m)
		}
		s.Actors.rings.ofModel.each(m.looks, s.fitLook)
	}
}
