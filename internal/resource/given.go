package resource

import "slices"

// mostSpareSpecs bounds the specs that are kept for the next materials, so that making one seldom allocates.
const mostSpareSpecs = 256

// keepSpec keeps what a material was last given, so that it can be copied, changed, and made again when a
// texture or its shader is replaced.
func (s *Store) keepSpec(m *Material, spec *MaterialSpec) {
	if last := len(s.spareSpecs) - 1; m.given == nil && last >= 0 {
		m.given, s.spareSpecs[last], s.spareSpecs = s.spareSpecs[last], nil, s.spareSpecs[:last]
	} else if m.given == nil {
		m.given = new(MaterialSpec)
	}
	*m.given = *spec
}

func (s *Store) dropSpec(m *Material) {
	if m.given != nil && len(s.spareSpecs) < mostSpareSpecs {
		*m.given = MaterialSpec{}
		s.spareSpecs = append(s.spareSpecs, m.given)
	}
	m.given = nil
}

// Given returns what a material was last given, without the textures that it makes no use of and so does not hold.
func (m *Material) Given() MaterialSpec {
	spec := *m.given
	for i, ref := range spec.Textures {
		if !slices.Contains(m.textures[:], ref) {
			spec.Textures[i] = 0
		}
	}
	return spec
}
