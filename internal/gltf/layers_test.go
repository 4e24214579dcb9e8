package gltf

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	gb "github.com/plateau/plateau/internal/gltfbuild"
)

func TestExtensionsKeepEveryFactor(t *testing.T) {
	f, m := fiveMaps()
	e := &m.Extensions
	e.Clearcoat = &gb.Clearcoat{Factor: 0.1, Roughness: 0.2, NormalMap: &gb.Map{Scale: new(float32(3))}}
	e.Sheen = &gb.Sheen{Color: &mgl32.Vec3{1, 0, 1}, Roughness: 0.3}
	e.Specular, e.IOR = &gb.Specular{Factor: new(float32(0)), Color: &mgl32.Vec3{2, 1, 0}}, &gb.IOR{IOR: new(float32(0))}
	e.Transmission, e.Dispersion = &gb.Transmission{Factor: 0.4}, &gb.Dispersion{Dispersion: 5}
	e.Volume = &gb.Volume{Thickness: 6, AttenuationDistance: 7, AttenuationColor: &mgl32.Vec3{0, 1, 0}}
	e.Iridescence = &gb.Iridescence{Factor: 0.5, IOR: 2, ThicknessMin: new(float32(8)), ThicknessMax: new(float32(9))}
	e.Anisotropy = &gb.Anisotropy{Strength: 0.6, Radians: -1}
	equal(t, clean(t, f).Materials[0].Extensions, asset.Extensions{
		Clearcoat: 0.1, ClearcoatRoughness: 0.2, ClearcoatNormalScale: 3, SheenColor: *e.Sheen.Color, SheenRoughness: 0.3,
		SpecularColor: *e.Specular.Color, Transmission: 0.4, Dispersion: 5,
		Thickness: 6, AttenuationDistance: 7, AttenuationColor: *e.Volume.AttenuationColor,
		Iridescence: 0.5, IridescenceIOR: 2, IridescenceThicknessMin: 8, IridescenceThicknessMax: 9, Anisotropy: 0.6, AnisotropyRadians: -1,
	})
	e.IOR.IOR = new(float32(0.5))
	equal(t, repaired(t, f, "ior: took 0.5").Materials[0].IOR, 1)
}

func TestAMaterialWithTooManyTexturesLosesItsLeastMaps(t *testing.T) {
	f, m := fiveMaps()
	image := func() *gb.Map { return f.AddPNG(gb.Checker(1, 1, red, red)) }
	m.Extensions.Clearcoat = &gb.Clearcoat{Map: image(), RoughnessMap: image(), NormalMap: image()}
	m.Extensions.Transmission, m.Extensions.Anisotropy = &gb.Transmission{Map: image()}, &gb.Anisotropy{Map: image()}
	doc := clean(t, f)
	equal(t, len(doc.Warnings) == 1 && strings.Contains(doc.Warnings[0], "clearcoatRoughnessTexture: left out"), true)
	equal(t, doc.Materials[0].Maps[asset.ClearcoatRoughnessMap].Image, -1)

	m.Occlusion = m.PBR.MetallicRoughnessMap
	equal(t, len(clean(t, f).Warnings), 0)
}
