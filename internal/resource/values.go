package resource

import (
	"slices"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/shader"
)

// valueState is what a material keeps so that it can be copied, and its values changed.
type valueState struct {
	// Spec is what a material from a file was made with, which its actors' copies share. It is nil for any other.
	// Given has what it is now.
	Spec *MaterialSpec
	// CopyOf is one more than the index in its model's Animated of the material that it is an actor's copy of, or 0.
	CopyOf int

	rewrites uint64 // of its values
	epoch    uint64 // the store's valueEpoch at the last rewrite
}

// cutoffVaries reports whether a clip can change which texels pass a material's mask.
func (spec *MaterialSpec) cutoffVaries() bool {
	return spec.Alpha == asset.Mask && slices.ContainsFunc(spec.Bindings, func(b modeldata.Binding) bool {
		return b.Factor == asset.BaseColorFactor || b.Factor == asset.AlphaCutoffFactor
	})
}

// SetValues is SetMaterial for a spec that differs from the material's last only in its factors, its maps'
// transforms and its parameters. It rewrites the constants in place, behind the frames in flight, so
// sets and draw lists stay as they are. Only values that need another pipeline or other cut-out mips cost more.
func (s *Store) SetValues(slot uint32, spec *MaterialSpec) error {
	m := &s.Materials.Items[slot]
	if !s.fitsValues(m, spec) {
		return s.SetMaterial(slot, spec)
	}
	// Copies are not ordered among themselves. One barrier serves every material that was last written before it.
	if m.rewrites == 0 || m.epoch == s.valueEpoch {
		if err := s.Device.Uploader.OrderCopies(); err != nil {
			return err
		}
		s.valueEpoch++
	}
	if err := s.stageConstants(m, spec); err != nil {
		return err
	}
	s.findStreamUses(m, spec)
	s.keepSpec(m, spec)
	if m.rewrites, m.epoch = m.rewrites+1, s.valueEpoch; m.Features&(shader.Masked|shader.Custom|shader.Transmission) != 0 {
		s.TextureUpdates++ // Kept shadows may show the change.
	}
	return nil
}

// fitsValues reports whether a material's features and cut-out mips serve for a spec.
func (s *Store) fitsValues(m *Material, spec *MaterialSpec) bool {
	wantsCutout := s.alphaFlags(spec)&shader.FlagCutoutMips != 0
	return s.widestFeatures(spec) == m.Features && wantsCutout == (m.cutout != nil) && (!wantsCutout || m.cutout.cutoff == textureCutoff(spec))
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
