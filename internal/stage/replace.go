package stage

import "github.com/plateau/plateau/internal/ledger"

// replace runs a public call that gives the record of h the contents of next. exchange swaps the two records'
// contents, or fails and changes neither. Either way next is then released, unless it is a handle to h's own record.
func replace(h, next ledger.Handle, records func(*Stage) *ledger.Table, exchange func(s *Stage, slot, other uint32) error) error {
	if !h.SameRecord(next) {
		defer next.Release()
	}
	return Change(h, func(s *Stage, slot uint32) error {
		other, err := records(s).Admit(next, slot)
		if err != nil {
			return err
		}
		return exchange(s, slot, other)
	})
}

// ReplaceShader is replace for the shader of materials or of a pass.
func ReplaceShader(h, next ledger.Handle) error {
	return replace(h, next,
		func(s *Stage) *ledger.Table { return s.Resources.Shaders.Table },
		func(s *Stage, slot, other uint32) error { return s.Resources.ExchangeShaders(slot, other) })
}

// ReplaceTexture is replace for a texture.
func ReplaceTexture(h, next ledger.Handle) error {
	return replace(h, next,
		func(s *Stage) *ledger.Table { return s.Resources.Textures.Table },
		func(s *Stage, slot, other uint32) error { return s.Resources.ExchangeTextures(slot, other) })
}

// ReplaceModel is replace for a model.
func ReplaceModel(h, next ledger.Handle) error {
	return replace(h, next,
		func(s *Stage) *ledger.Table { return s.Resources.Models.Table },
		func(s *Stage, slot, other uint32) error { return s.Scene.ExchangeModels(slot, other) })
}
