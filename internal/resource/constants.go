package resource

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/texfile"
	"github.com/plateau/plateau/internal/vk"
)

// constantsBytes is the size of the constants of a material with some features.
func constantsBytes(f shader.Features) uint64 {
	if f&shader.ExtensionMaps != 0 {
		return shader.MaterialBytes
	}
	return shader.ShortMaterialBytes
}

// stageConstants sends a material's constants to its buffer.
func (s *Store) stageConstants(m *Material, spec *MaterialSpec) error {
	staged, err := s.Device.Uploader.Stage(&m.constants, 0, int(constantsBytes(m.Features)))
	if err != nil {
		return err
	}
	c := s.constantsOf(spec)
	s.addExtensions(&c, spec)
	if m.Features&(shader.Transmission|shader.Masked) == shader.Transmission {
		c.AlphaCutoff = 0 // Its shadow is drawn as a mask's.
	}
	copy(staged, vk.BytesOf(&c))
	return nil
}

func (s *Store) constantsOf(spec *MaterialSpec) shader.Material {
	c := shader.Material{
		BaseColor: spec.BaseColor, Emissive: spec.Emissive, AlphaCutoff: spec.AlphaCutoff,
		Metallic: spec.Metallic, Roughness: spec.Roughness, NormalScale: spec.NormalScale, OcclusionStrength: spec.OcclusionStrength,
		Params: spec.Params,
	}
	for i := range asset.CoreMapCount {
		t, set := &spec.Maps[i].Transform, float32(spec.Maps[i].UVSet)
		c.UVRows[2*i], c.UVRows[2*i+1] = mgl32.Vec4{t[0], t[1], t[2], set}, mgl32.Vec4{t[3], t[4], t[5], set}
	}
	if spec.SpecularGlossiness {
		c.Flags, c.Specular, c.Roughness = shader.FlagSpecularGlossiness, spec.Specular, 1-spec.Glossiness
	}
	c.Flags |= s.alphaFlags(spec)
	if spec.Alpha == asset.Additive {
		c.Flags |= shader.FlagAdditive
	}
	if ref := spec.Textures[asset.NormalMap]; ref != 0 {
		c.Flags |= shader.FlagNormalMap | normalFlags(s.Textures.Items[ref.Slot()].Texels, shader.FlagNormalsXY, shader.FlagNormalsSigned)
	}
	return c
}

func (s *Store) addExtensions(c *shader.Material, spec *MaterialSpec) {
	const endlessIOR = 1e6
	e := &spec.Extensions
	c.Clearcoat, c.ClearcoatRoughness, c.ClearcoatNormalScale = e.Clearcoat, e.ClearcoatRoughness, e.ClearcoatNormalScale
	c.SheenColor, c.SheenRoughness = e.SheenColor, e.SheenRoughness
	c.SpecularColor, c.SpecularStrength, c.Ior = e.SpecularColor, e.SpecularStrength, min(e.IOR, endlessIOR)
	if e.IOR == 0 {
		c.Ior = endlessIOR
	}
	// The bounds keep the shader's products finite.
	c.Transmission, c.Thickness, c.Dispersion = e.Transmission, min(e.Thickness, 1e12), min(e.Dispersion, 1e6)
	for i, share := range e.AttenuationColor {
		if e.AttenuationDistance > 0 {
			c.Absorption[i] = float32(min(-math.Log(float64(mgl32.Clamp(share, 1e-30, 1)))/float64(e.AttenuationDistance), 1e12))
		}
	}
	c.Iridescence, c.IridescenceIOR = e.Iridescence, min(e.IridescenceIOR, endlessIOR)
	c.IridescenceThickness = mgl32.Vec2{min(e.IridescenceThicknessMin, 1e6), min(e.IridescenceThicknessMax, 1e6)}
	sin, cos := math.Sincos(float64(e.AnisotropyRadians))
	c.Anisotropy, c.AnisotropyTurn = e.Anisotropy, mgl32.Vec2{float32(cos), float32(sin)}

	if spec.extensionFeatures()&shader.ExtensionMaps == 0 {
		return
	}
	for i, slot := range s.mapSlots(spec) {
		if slot < 0 || slot == i && i < asset.CoreMapCount {
			continue
		}
		if i >= asset.CoreMapCount && slot < asset.CoreMapCount && spec.Textures[slot] == 0 {
			c.BorrowedSlots |= 1 << slot
		} else if i < asset.CoreMapCount {
			c.BorrowedSlots |= 1 << i
		}
		t, rows := &spec.Maps[i].Transform, c.MapRows[2*c.ListedMaps:]
		rows[0], rows[1] = mgl32.Vec4{t[0], t[1], t[2], float32(spec.Maps[i].UVSet)}, mgl32.Vec4{t[3], t[4], t[5], float32(16*i + slot)}
		c.ListedMaps++
	}
	if ref := spec.Textures[asset.ClearcoatNormalMap]; ref != 0 {
		c.Flags |= shader.FlagCoatNormalMap | normalFlags(s.Textures.Items[ref.Slot()].Texels, shader.FlagCoatNormalsXY, shader.FlagCoatNormalsSigned)
	}
}

// normalFlags chooses the flags that say how a normal map of a format is read: xy if it lacks Z, and
// signed if its numbers run from -1.
func normalFlags(format texfile.Format, xy, signed uint32) uint32 {
	switch format {
	case texfile.RG8, texfile.BC5:
		return xy
	case texfile.BC5Signed:
		return xy | signed
	}
	return 0
}
