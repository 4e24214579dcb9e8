package resource

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/texfile"
	"github.com/plateau/plateau/internal/vk"
)

// extensionFeatures are the features of the extensions that make a difference to a material.
func (spec *MaterialSpec) extensionFeatures() shader.Features {
	if spec.Unlit {
		return 0
	}
	e, plain := &spec.Extensions, asset.DefaultExtensions()
	given := func(maps ...table.Ref) bool { return slices.Max(maps) != 0 }
	specular := e.SpecularStrength != plain.SpecularStrength || e.SpecularColor != plain.SpecularColor || e.IOR != plain.IOR
	return shader.If(e.Clearcoat > 0, shader.Clearcoat) |
		shader.If(e.SheenColor != mgl32.Vec3{}, shader.Sheen) |
		shader.If(specular || given(spec.Textures[asset.SpecularMap], spec.Textures[asset.SpecularColorMap]), shader.Specular) |
		shader.If(e.Transmission > 0, shader.Transmission) |
		shader.If(e.Iridescence > 0, shader.Iridescence) |
		shader.If(e.Anisotropy > 0, shader.Anisotropy) |
		shader.If(given(spec.Textures[asset.CoreMapCount:asset.MapCount]...), shader.ExtensionMaps)
}

// constantsBytes is the size of the constants of a material with some features.
func constantsBytes(f shader.Features) uint64 {
	if f&shader.ExtensionMaps != 0 {
		return shader.MaterialBytes
	}
	return shader.ShortMaterialBytes
}

// mapSlots returns the slot of each of a material's maps, or -1.
func (s *Store) mapSlots(spec *MaterialSpec) [asset.MapCount]int {
	type binding struct {
		texture table.Ref
		sampler asset.Sampler
	}
	var keys [asset.MapCount]binding
	for i, ref := range spec.Textures[:asset.MapCount] {
		if ref != 0 && (i < asset.CoreMapCount || !spec.Unlit) {
			keys[i] = binding{ref, spec.sampler(i, &s.Textures.Items[ref.Slot()])}
		}
	}
	var taken [asset.SlotCount]bool
	for i, ref := range spec.Textures[FirstCustomTexture:FirstArrayTexture] {
		taken[firstCustomSlot+i] = ref != 0
	}
	if spec.Alpha != asset.Opaque && spec.Textures[asset.BaseColorMap] != 0 {
		taken[cutoutSlot] = true
	}
	return asset.AssignSlots(&keys, taken, spec.Shader == 0)
}

// slotSources returns, for each slot of a material's set, the index of the texture in its spec, or -1.
func (s *Store) slotSources(spec *MaterialSpec) (sources [slotCount]int, err error) {
	if spec.Shader != 0 && s.Shaders.Items[spec.Shader.Slot()].Version == shader.V1 && spec.extensionFeatures() != 0 {
		return sources, errors.New("a shader of version 1 cannot draw material extensions: compile it against plateau/v2")
	}
	for slot := range sources {
		sources[slot] = -1
		if i := FirstCustomTexture + slot - firstCustomSlot; slot >= firstCustomSlot && spec.Textures[i] != 0 {
			sources[slot] = i
		}
	}
	for i, slot := range s.mapSlots(spec) {
		if slot >= 0 && sources[slot] < 0 {
			sources[slot] = i
		} else if ref := spec.Textures[i]; slot < 0 && ref != 0 && !spec.Unlit {
			return sources, fmt.Errorf("texture %q does not fit: a material can have %d, or one fewer if it masks or blends by a map; pack maps into the channels of one texture",
				s.Textures.Name(ref.Slot()), asset.SlotCount)
		}
	}
	return sources, nil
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
		c.Flags |= shader.FlagCoatNormalMap
		switch s.Textures.Items[ref.Slot()].Texels {
		case texfile.RG8, texfile.BC5:
			c.Flags |= shader.FlagCoatNormalsXY
		case texfile.BC5Signed:
			c.Flags |= shader.FlagCoatNormalsXY | shader.FlagCoatNormalsSigned
		}
	}
}
