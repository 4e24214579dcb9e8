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

// widestFeatures gives a material the features that any value of its animated factors needs, so that a
// clip never asks for another pipeline.
func (s *Store) widestFeatures(spec *MaterialSpec) shader.Features {
	if len(spec.Bindings) == 0 {
		return s.features(spec)
	}
	// No factor has a half as the value that turns its feature off.
	widest, halves := *spec, [...]float32{0.5, 0.5, 0.5, 0.5, 0.5}
	for _, b := range spec.Bindings {
		widest.Set(b.Factor, halves[:])
	}
	return s.features(&widest)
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
	s.remember(m, spec)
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
