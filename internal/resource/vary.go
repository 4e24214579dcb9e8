package resource

import (
	"slices"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/modeldata"
)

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

// Vary is SetValues for a spec in which a game has changed some factors. If that takes another set, those factors are
// treated from then on as if a clip drove them, so that no later value of theirs takes one.
func (s *Store) Vary(slot uint32, spec *MaterialSpec, changed []asset.Factor) error {
	if !s.fitsValues(&s.Materials.Items[slot], spec) {
		for _, factor := range changed {
			if !slices.ContainsFunc(spec.Bindings, func(b modeldata.Binding) bool { return b.Factor == factor }) {
				spec.Bindings = append(slices.Clip(spec.Bindings), modeldata.Binding{Factor: factor})
			}
		}
	}
	return s.SetValues(slot, spec)
}
