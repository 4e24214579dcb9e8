package resource

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/table"
)

func (s *Store) features(spec *MaterialSpec) shader.Features {
	extensions := spec.extensionFeatures()
	all := spec.SpecularGlossiness || extensions != 0
	for _, ref := range spec.Textures[asset.BaseColorMap+1 : asset.CoreMapCount] {
		all = all || ref != 0
	}
	all = all && !spec.Unlit
	base, blended := spec.Textures[asset.BaseColorMap], spec.Alpha == asset.Blend || spec.Alpha == asset.Additive
	return extensions | shader.If(all, shader.AllMaps) |
		shader.If(all && extensions == 0 || base != 0, shader.BaseMap) |
		shader.If(spec.Shader != 0 || spec.Terrain, shader.Custom) |
		shader.If(spec.Unlit, shader.Unlit) |
		shader.If(!all && spec.Roughness >= 1 && spec.Metallic == 0, shader.Matte) |
		shader.If(spec.DoubleSided || spec.CullFront, shader.TwoSided) | // A back face turns its normal round.
		shader.If(spec.Alpha == asset.Mask, shader.Masked) |
		shader.If(spec.Exact, shader.Exact) |
		shader.If(spec.Unlit && !blended && base != 0 && s.Textures.Items[base.Slot()].IsHDRTarget(), shader.HDRMap) |
		shader.If(blended, shader.Blended)
}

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
