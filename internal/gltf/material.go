package gltf

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
)

// A material is one of the document's, with what it asks of a primitive.
type material struct {
	index   int
	uvSets  [2]int  // the TEXCOORD_n that goes in each of a geometry's two slots
	samples [2]bool // whether a map reads the slot
}

// A mapUse is a material's reference to a texture, if it has one.
type mapUse struct {
	field string
	json  *mapJSON
}

func (r *reader) material(from place, index *int) (material, error) {
	if index == nil {
		return material{index: -1, uvSets: [2]int{0, 1}}, nil
	}
	if known, ok := r.materials[*index]; ok {
		return known, nil
	}
	if err := from.refers(*index, "materials", len(r.json.Materials)); err != nil {
		return material{}, err
	}
	at, j := item("materials", *index), &r.json.Materials[*index]
	m := asset.DefaultMaterial()
	if err := r.readFactors(at, j, &m); err != nil {
		return material{}, err
	}
	for i, use := range j.maps() {
		if use.json == nil {
			continue
		}
		if err := r.planMap(at.dot(use.field), use.json, &m.Maps[i]); err != nil {
			return material{}, err
		}
	}
	if err := r.readLayers(at, j, &m); err != nil {
		return material{}, err
	}
	planned := r.assignUVSets(at, &m)
	planned.index = len(r.doc.Materials)
	r.doc.Materials, r.materials[*index] = append(r.doc.Materials, m), planned
	return planned, nil
}

const glossyField = "extensions.KHR_materials_pbrSpecularGlossiness."

// maps returns the maps that shading reads, which leaves out an extension's fallbacks.
func (j *materialJSON) maps() [asset.MapCount]mapUse {
	uses := [asset.MapCount]mapUse{
		asset.BaseColorMap:         {"pbrMetallicRoughness.baseColorTexture", j.PBRMetallicRoughness.BaseColorTexture},
		asset.MetallicRoughnessMap: {"pbrMetallicRoughness.metallicRoughnessTexture", j.PBRMetallicRoughness.MetallicRoughnessTexture},
		asset.NormalMap:            {"normalTexture", j.NormalTexture},
		asset.OcclusionMap:         {"occlusionTexture", j.OcclusionTexture},
		asset.EmissiveMap:          {"emissiveTexture", j.EmissiveTexture},
	}
	if j.Extensions.Unlit != nil {
		return [asset.MapCount]mapUse{asset.BaseColorMap: uses[asset.BaseColorMap]}
	}
	if glossy := j.Extensions.Glossy; glossy != nil {
		uses[asset.BaseColorMap] = mapUse{glossyField + "diffuseTexture", glossy.DiffuseTexture}
		uses[asset.MetallicRoughnessMap] = mapUse{glossyField + "specularGlossinessTexture", glossy.SpecularGlossinessTexture}
	} else {
		j.Extensions.addMaps(&uses)
	}
	return uses
}

func (r *reader) readFactors(at place, j *materialJSON, m *asset.Material) error {
	m.Name, m.Extras, m.DoubleSided, m.Unlit = j.Name, string(j.Extras), j.DoubleSided, j.Extensions.Unlit != nil
	switch j.AlphaMode {
	case "", "OPAQUE":
	case "MASK":
		m.Alpha = asset.Mask
	case "BLEND":
		m.Alpha = asset.Blend
	default:
		r.repair(at.dot("alphaMode"), "took %.40q as OPAQUE", j.AlphaMode)
	}
	m.AlphaCutoff = r.clamped(at, "alphaCutoff", valueOr(j.AlphaCutoff, m.AlphaCutoff), math.MaxFloat32)
	if j.NormalTexture != nil {
		m.NormalScale = valueOr(j.NormalTexture.Scale, 1)
	}
	if j.OcclusionTexture != nil {
		m.OcclusionStrength = r.clamped(at, "occlusionTexture.strength", valueOr(j.OcclusionTexture.Strength, 1), 1)
	}
	if err := r.color(at, "emissiveFactor", m.Emissive[:], j.EmissiveFactor); err != nil {
		return err
	}
	strength := r.clamped(at, "extensions.KHR_materials_emissive_strength", valueOr(j.Extensions.Emission.EmissiveStrength, 1), math.MaxFloat32)
	if m.Emissive = m.Emissive.Mul(strength); !finite(m.Emissive[:]) {
		return at.invalid("its emission is not finite")
	}
	if glossy := j.Extensions.Glossy; glossy != nil && !m.Unlit {
		m.SpecularGlossiness, m.Specular = true, mgl32.Vec3{1, 1, 1}
		m.Glossiness = r.clamped(at, glossyField+"glossinessFactor", valueOr(glossy.GlossinessFactor, 1), 1)
		return cmp.Or(
			r.color(at, glossyField+"diffuseFactor", m.BaseColor[:], glossy.DiffuseFactor),
			r.color(at, glossyField+"specularFactor", m.Specular[:], glossy.SpecularFactor),
		)
	}
	pbr := &j.PBRMetallicRoughness
	m.Metallic = r.clamped(at, "pbrMetallicRoughness.metallicFactor", valueOr(pbr.MetallicFactor, 1), 1)
	m.Roughness = r.clamped(at, "pbrMetallicRoughness.roughnessFactor", valueOr(pbr.RoughnessFactor, 1), 1)
	return r.color(at, "pbrMetallicRoughness.baseColorFactor", m.BaseColor[:], pbr.BaseColorFactor)
}

// clamped brings v between 0 and most. Passing most by a rounding error is not worth a warning.
func (r *reader) clamped(at place, field string, v, most float32) float32 {
	inside := min(max(v, 0), most)
	if mgl32.Abs(v-inside) > 1e-4 {
		r.repair(at.dot(field), "took %g, which is out of range, as %g", v, inside)
	}
	return inside
}

// color is fill for numbers that cannot be negative. Other viewers let them pass 1, and so does this.
func (r *reader) color(at place, field string, dst, src []float32) error {
	err := fill(at, field, dst, src)
	for i, v := range dst {
		dst[i] = r.clamped(at, field, v, math.MaxFloat32)
	}
	return err
}

// assignUVSets turns each map's TEXCOORD number into one of the two slots. Sets 0 and 1 keep their own.
func (r *reader) assignUVSets(at place, m *asset.Material) material {
	planned := material{uvSets: [2]int{0, 1}}
	for _, use := range m.Maps {
		if use.Image >= 0 && use.UVSet < len(planned.samples) {
			planned.samples[use.UVSet] = true
		}
	}
	for i := range m.Maps {
		use := &m.Maps[i]
		if use.Image < 0 {
			continue
		}
		slot := slices.Index(planned.uvSets[:], use.UVSet)
		if slot < 0 {
			if slot = slices.Index(planned.samples[:], false); slot >= 0 {
				planned.uvSets[slot], planned.samples[slot] = use.UVSet, true
			} else {
				slot = 0
				r.note(at, "uses more than two UV sets, so TEXCOORD_%d stands in for TEXCOORD_%d", planned.uvSets[0], use.UVSet)
			}
		}
		use.UVSet = slot
	}
	return planned
}
