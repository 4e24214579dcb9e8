package model

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
)

// MaterialValues are the numbers of a material that can change during play. They mean what they do in
// [MaterialConfig], but have no defaults, so start from [Material.Values]. Each is clamped to its range.
type MaterialValues struct {
	BaseColor           mgl32.Vec4
	Metallic, Roughness float32
	Emissive            mgl32.Vec3
	NormalScale         float32
	OcclusionStrength   float32
	AlphaCutoff         float32

	// These are the strengths of the extensions, and what goes most closely with them.
	Clearcoat, ClearcoatRoughness float32
	SheenColor                    mgl32.Vec3
	SheenRoughness                float32
	Specular                      float32
	Transmission                  float32
	Iridescence                   float32
	Anisotropy                    float32

	Params [8]mgl32.Vec4
}

func valuesOf(spec *resource.MaterialSpec) MaterialValues {
	v := MaterialValues{
		BaseColor: spec.BaseColor, Metallic: spec.Metallic, Roughness: spec.Roughness, Emissive: spec.Emissive,
		NormalScale: spec.NormalScale, OcclusionStrength: spec.OcclusionStrength, AlphaCutoff: spec.AlphaCutoff,
		Clearcoat: spec.Clearcoat, ClearcoatRoughness: spec.ClearcoatRoughness, SheenColor: spec.SheenColor, SheenRoughness: spec.SheenRoughness,
		Specular: spec.SpecularStrength, Transmission: spec.Transmission, Iridescence: spec.Iridescence, Anisotropy: spec.Anisotropy,
		Params: spec.Params,
	}
	if spec.SpecularGlossiness {
		v.Roughness = 1 - spec.Glossiness
	}
	return v
}

// factors returns the numbers of each factor that the values have, and zeros for the others.
func (v *MaterialValues) factors() [asset.TransformFactor]mgl32.Vec4 {
	return [asset.TransformFactor]mgl32.Vec4{
		asset.BaseColorFactor: v.BaseColor, asset.EmissiveFactor: v.Emissive.Vec4(1),
		asset.MetallicFactor: {v.Metallic}, asset.RoughnessFactor: {v.Roughness}, asset.GlossinessFactor: {1 - v.Roughness},
		asset.NormalScaleFactor: {v.NormalScale}, asset.OcclusionStrengthFactor: {v.OcclusionStrength}, asset.AlphaCutoffFactor: {v.AlphaCutoff},
		asset.ClearcoatFactor: {v.Clearcoat}, asset.ClearcoatRoughnessFactor: {v.ClearcoatRoughness},
		asset.SheenColorFactor: v.SheenColor.Vec4(0), asset.SheenRoughnessFactor: {v.SheenRoughness},
		asset.SpecularStrengthFactor: {v.Specular}, asset.TransmissionFactor: {v.Transmission},
		asset.IridescenceFactor: {v.Iridescence}, asset.AnisotropyFactor: {v.Anisotropy},
	}
}

// apply puts the values in a spec, and appends the factors that differed.
func (v *MaterialValues) apply(spec *resource.MaterialSpec, changed []asset.Factor) []asset.Factor {
	old := valuesOf(spec)
	was, next := old.factors(), v.factors()
	for i := range next {
		if next[i] != was[i] {
			spec.Set(asset.Factor(i), next[i][:])
			changed = append(changed, asset.Factor(i))
		}
	}
	spec.Params = v.Params
	return changed
}

// Values returns the material's present values.
func (m Material) Values() MaterialValues {
	if s, slot := stage.Find(seal.Open(m)); s != nil {
		spec := s.Resources.Materials.Items[slot].Given()
		return valuesOf(&spec)
	}
	return MaterialValues{}
}

// SetValues changes the material's values for all that use it, and keeps the rest of it. Frames already
// rendered are not changed. An actor whose clips drive the material follows at its next Pose.
//
// It rewrites a few numbers on the device, and makes neither garbage nor a descriptor set. The exception is the
// first time that a value needs other shader code or mips, as when a coat is turned on, a roughness leaves 1, or
// a mask's cutoff or alpha changes. That call costs what Update does, and may bring a new pipeline.
func (m Material) SetValues(values MaterialValues) error {
	err := stage.Change(seal.Open(m), func(s *stage.Stage, slot uint32) error {
		var room [asset.TransformFactor]asset.Factor
		spec := s.Resources.Materials.Items[slot].Given()
		changed := values.apply(&spec, room[:0])
		return s.Resources.Vary(slot, &spec, changed)
	})
	if err != nil {
		return fmt.Errorf("model: setting the values of material %q: %w", seal.Open(m).Name(), err)
	}
	return nil
}
