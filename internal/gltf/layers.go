package gltf

import (
	"cmp"
	"math"

	"github.com/plateau/plateau/internal/asset"
)

// layersJSON is the extensions that add to the metallic-roughness model. One that is absent changes nothing.
type layersJSON struct {
	Clearcoat struct {
		ClearcoatFactor, ClearcoatRoughnessFactor                           *float32
		ClearcoatTexture, ClearcoatRoughnessTexture, ClearcoatNormalTexture *mapJSON
	} `json:"KHR_materials_clearcoat"`
	Sheen struct {
		SheenColorFactor                         []float32
		SheenRoughnessFactor                     *float32
		SheenColorTexture, SheenRoughnessTexture *mapJSON
	} `json:"KHR_materials_sheen"`
	Specular struct {
		SpecularFactor                        *float32
		SpecularColorFactor                   []float32
		SpecularTexture, SpecularColorTexture *mapJSON
	} `json:"KHR_materials_specular"`
	IOR          struct{ IOR *float32 } `json:"KHR_materials_ior"`
	Transmission struct {
		TransmissionFactor  *float32
		TransmissionTexture *mapJSON
	} `json:"KHR_materials_transmission"`
	Volume struct {
		ThicknessFactor     *float32
		ThicknessTexture    *mapJSON
		AttenuationDistance float64 // Some exporters write the greatest double for infinity.
		AttenuationColor    []float32
	} `json:"KHR_materials_volume"`
	Dispersion  struct{ Dispersion *float32 } `json:"KHR_materials_dispersion"`
	Iridescence struct {
		IridescenceFactor, IridescenceIOR                        *float32
		IridescenceThicknessMinimum, IridescenceThicknessMaximum *float32
		IridescenceTexture, IridescenceThicknessTexture          *mapJSON
	} `json:"KHR_materials_iridescence"`
	Anisotropy struct {
		AnisotropyStrength *float32
		AnisotropyRotation float32
		AnisotropyTexture  *mapJSON
	} `json:"KHR_materials_anisotropy"`
}

const layerField = "extensions.KHR_materials_"

// addMaps gives the extensions' maps their places among a material's.
func (j *layersJSON) addMaps(uses *[asset.MapCount]mapUse) {
	uses[asset.ClearcoatMap] = mapUse{layerField + "clearcoat.clearcoatTexture", j.Clearcoat.ClearcoatTexture}
	uses[asset.ClearcoatRoughnessMap] = mapUse{layerField + "clearcoat.clearcoatRoughnessTexture", j.Clearcoat.ClearcoatRoughnessTexture}
	uses[asset.ClearcoatNormalMap] = mapUse{layerField + "clearcoat.clearcoatNormalTexture", j.Clearcoat.ClearcoatNormalTexture}
	uses[asset.SheenColorMap] = mapUse{layerField + "sheen.sheenColorTexture", j.Sheen.SheenColorTexture}
	uses[asset.SheenRoughnessMap] = mapUse{layerField + "sheen.sheenRoughnessTexture", j.Sheen.SheenRoughnessTexture}
	uses[asset.SpecularMap] = mapUse{layerField + "specular.specularTexture", j.Specular.SpecularTexture}
	uses[asset.SpecularColorMap] = mapUse{layerField + "specular.specularColorTexture", j.Specular.SpecularColorTexture}
	uses[asset.TransmissionMap] = mapUse{layerField + "transmission.transmissionTexture", j.Transmission.TransmissionTexture}
	uses[asset.ThicknessMap] = mapUse{layerField + "volume.thicknessTexture", j.Volume.ThicknessTexture}
	uses[asset.IridescenceMap] = mapUse{layerField + "iridescence.iridescenceTexture", j.Iridescence.IridescenceTexture}
	uses[asset.IridescenceThicknessMap] = mapUse{layerField + "iridescence.iridescenceThicknessTexture", j.Iridescence.IridescenceThicknessTexture}
	uses[asset.AnisotropyMap] = mapUse{layerField + "anisotropy.anisotropyTexture", j.Anisotropy.AnisotropyTexture}
}

// readLayers reads the extensions' factors into a material whose maps are planned.
func (r *reader) readLayers(at place, from *materialJSON, m *asset.Material) error {
	if m.Unlit || m.SpecularGlossiness {
		return nil
	}
	const unbounded = math.MaxFloat32
	j := &from.Extensions.layersJSON
	for _, f := range [...]struct {
		field    string
		src, dst *float32
		most     float32
	}{
		{"clearcoat.clearcoatFactor", j.Clearcoat.ClearcoatFactor, &m.Clearcoat, 1},
		{"clearcoat.clearcoatRoughnessFactor", j.Clearcoat.ClearcoatRoughnessFactor, &m.ClearcoatRoughness, 1},
		{"sheen.sheenRoughnessFactor", j.Sheen.SheenRoughnessFactor, &m.SheenRoughness, 1},
		{"specular.specularFactor", j.Specular.SpecularFactor, &m.SpecularStrength, 1},
		{"ior.ior", j.IOR.IOR, &m.IOR, unbounded},
		{"transmission.transmissionFactor", j.Transmission.TransmissionFactor, &m.Transmission, 1},
		{"volume.thicknessFactor", j.Volume.ThicknessFactor, &m.Thickness, unbounded},
		{"dispersion.dispersion", j.Dispersion.Dispersion, &m.Dispersion, unbounded},
		{"iridescence.iridescenceFactor", j.Iridescence.IridescenceFactor, &m.Iridescence, 1},
		{"iridescence.iridescenceIor", j.Iridescence.IridescenceIOR, &m.IridescenceIOR, unbounded},
		{"iridescence.iridescenceThicknessMinimum", j.Iridescence.IridescenceThicknessMinimum, &m.IridescenceThicknessMin, unbounded},
		{"iridescence.iridescenceThicknessMaximum", j.Iridescence.IridescenceThicknessMaximum, &m.IridescenceThicknessMax, unbounded},
		{"anisotropy.anisotropyStrength", j.Anisotropy.AnisotropyStrength, &m.Anisotropy, 1},
	} {
		if f.src != nil {
			*f.dst = r.clamped(at, layerField+f.field, *f.src, f.most)
		}
	}
	if m.IOR > 0 && m.IOR < 1 {
		r.repair(at.dot(layerField+"ior.ior"), "took %g, which is out of range, as 1", m.IOR)
		m.IOR = 1
	}
	if distance := j.Volume.AttenuationDistance; distance > 0 && distance < unbounded {
		m.AttenuationDistance = float32(distance)
	}
	if normals := j.Clearcoat.ClearcoatNormalTexture; normals != nil {
		m.ClearcoatNormalScale = valueOr(normals.Scale, 1)
	}
	m.AnisotropyRadians = j.Anisotropy.AnisotropyRotation
	r.dropExtraMaps(at, from, m)
	return cmp.Or(
		r.color(at, layerField+"sheen.sheenColorFactor", m.SheenColor[:], j.Sheen.SheenColorFactor),
		r.color(at, layerField+"specular.specularColorFactor", m.SpecularColor[:], j.Specular.SpecularColorFactor),
		r.color(at, layerField+"volume.attenuationColor", m.AttenuationColor[:], j.Volume.AttenuationColor),
	)
}

// dropExtraMaps leaves out the maps that a shader has no room for.
func (r *reader) dropExtraMaps(at place, j *materialJSON, m *asset.Material) {
	type binding struct {
		given, srgb bool
		image       int
		sampler     asset.Sampler
	}
	var keys [asset.MapCount]binding
	for i, use := range m.Maps {
		if use.Image >= 0 {
			keys[i] = binding{true, m.IsSRGB(i), use.Image, use.Sampler}
		}
	}
	// The last slot is kept for the cut-out mips of a base colour map.
	taken := [asset.SlotCount]bool{asset.SlotCount - 1: m.Alpha != asset.Opaque && keys[asset.BaseColorMap].given}
	for i, slot := range asset.AssignSlots(&keys, taken, true) {
		if slot < 0 && keys[i].given {
			r.note(at.dot(j.maps()[i].field), "left out a map, since the material has too many different textures; pack maps into the channels of one image")
			m.Maps[i].Image = -1
		}
	}
}
