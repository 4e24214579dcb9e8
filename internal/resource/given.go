package resource

// mostSpareSpecs bounds the specs that are kept for the next materials, so that making one seldom allocates.
const mostSpareSpecs = 256

// remember keeps what a material was last given, so that it can be copied, changed, and made again when a
// texture or its shader is replaced.
func (s *Store) remember(m *Material, spec *MaterialSpec) {
	if last := len(s.spareSpecs) - 1; m.given == nil && last >= 0 {
		m.given, s.spareSpecs[last], s.spareSpecs = s.spareSpecs[last], nil, s.spareSpecs[:last]
	} else if m.given == nil {
		m.given = new(MaterialSpec)
	}
	*m.given = *spec
}

func (s *Store) forget(m *Material) {
	if m.given != nil && len(s.spareSpecs) < mostSpareSpecs {
		*m.given = MaterialSpec{}
		s.spareSpecs = append(s.spareSpecs, m.given)
	}
	m.given = nil
}
