package gltf

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	gb "github.com/plateau/plateau/internal/gltfbuild"
)

// fiveMaps gives a quad's material an image of its own in every map.
func fiveMaps() (*gb.File, *gb.Material) {
	f, p := quadFile()
	image := func() *gb.Map { return f.AddPNG(gb.Checker(1, 1, red, red)) }
	p.Material = new(f.AddMaterial(gb.Material{
		PBR: gb.PBR{BaseColorMap: image(), MetallicRoughnessMap: image()}, Normal: image(), Occlusion: image(), EmissiveMap: image(),
	}))
	return f, &f.Materials[0]
}

func TestMaterialsKeepEveryFactorAndDefault(t *testing.T) {
	f, m := fiveMaps()
	want := asset.DefaultMaterial()
	for i := range asset.CoreMapCount {
		want.Maps[i].Image = i
	}
	equal(t, clean(t, f).Materials[0], want)

	m.Name, m.DoubleSided, m.AlphaMode, m.AlphaCutoff = "steel", true, "MASK", new(float32(0))
	want.Name, want.DoubleSided, want.Alpha, want.AlphaCutoff = "steel", true, asset.Mask, 0
	m.PBR.BaseColor, m.PBR.Metallic, m.PBR.Roughness = mgl32.Vec4{0.1, 0.2, 0.3, 0.4}, new(float32(0)), new(float32(0.5))
	want.BaseColor, want.Metallic, want.Roughness = m.PBR.BaseColor, 0, 0.5
	m.Normal.Scale, m.Occlusion.Strength, m.Emissive, m.Extensions.Emission = new(float32(-2)), new(float32(0.25)), mgl32.Vec3{1, 0.5, 0}, &gb.Emission{Strength: 8}
	want.NormalScale, want.OcclusionStrength, want.Emissive = -2, 0.25, mgl32.Vec3{8, 4, 0}
	equal(t, clean(t, f).Materials[0], want)

	m.AlphaMode, m.PBR.Roughness = "BLEND", new(float32(3))
	want.Alpha, want.Roughness = asset.Blend, 1
	equal(t, repaired(t, f, "roughnessFactor: took 3").Materials[0], want)
}

func TestAShadingExtensionLeavesItsFallbackUnread(t *testing.T) {
	f, m := fiveMaps()
	m.Extensions.SpecularGlossiness = &gb.SpecularGlossiness{
		Diffuse: mgl32.Vec4{1, 0, 0, 1}, Specular: &mgl32.Vec3{0, 1, 0}, Glossiness: new(float32(0.5)), SpecularMap: m.Normal,
	}
	doc := clean(t, f)
	got := doc.Materials[0]
	near(t, slices.Concat(got.BaseColor[:], got.Specular[:], []float32{got.Glossiness}), 1, 0, 0, 1, 0, 1, 0, 0.5)
	equal(t, got.SpecularGlossiness && got.Maps[asset.BaseColorMap].Image == -1 && len(doc.Images) == 3, true)
	equal(t, doc.Images[got.Maps[asset.MetallicRoughnessMap].Image].Name, "images[2]")

	m.Extensions = gb.Unlit(1, 1, 1, 1).Extensions
	doc = clean(t, f)
	equal(t, doc.Materials[0].Unlit && len(doc.Images) == 1, true)
}

func TestMapsCarryTheirTransformAndSampler(t *testing.T) {
	f, m := fiveMaps()
	f.Meshes[0].Primitives[0].Attributes["TEXCOORD_1"] = 2
	m.Normal.Extensions.Transform = &gb.UVTransform{Offset: mgl32.Vec2{5, 7}, Radians: math.Pi / 2, Scale: mgl32.Vec2{2, 3}, TexCoord: new(1)}
	f.Samplers, f.Textures[2].Sampler = []gb.Sampler{{MagFilter: 9728, MinFilter: 9985, WrapS: 33071, WrapT: 33648}}, new(0)
	got := clean(t, f).Materials[0].Maps[asset.NormalMap]
	near(t, got.Transform[:], 0, 3, 5, -2, 0, 7)
	equal(t, got.UVSet, 1)
	equal(t, got.Sampler, asset.Sampler{NearestMag: true, Mip: asset.MipNearest, WrapU: asset.Clamp, WrapV: asset.Mirror})

	f.Samplers[0] = gb.Sampler{MagFilter: 9987, MinFilter: 9728}
	equal(t, repaired(t, f, "samplers[0]").Materials[0].Maps[asset.NormalMap].Sampler, asset.Sampler{NearestMin: true, Mip: asset.MipNone})
}

func TestHigherUVSetsTakeAFreeSlot(t *testing.T) {
	for _, c := range []struct{ asked, sampled [asset.CoreMapCount]int }{
		{[...]int{0, 0, 0, 3, 0}, [...]int{0, 0, 0, 3, 0}},
		{[...]int{2, 2, 1, 1, 2}, [...]int{2, 2, 1, 1, 2}},
		{[...]int{3, 2, 3, 2, 3}, [...]int{3, 2, 3, 2, 3}},
		{[...]int{2, 1, 0, 0, 0}, [...]int{0, 1, 0, 0, 0}},
	} {
		f, m := fiveMaps()
		for set, name := range []string{"TEXCOORD_0", "TEXCOORD_1", "TEXCOORD_2", "TEXCOORD_3"} {
			f.Meshes[0].Primitives[0].Attributes[name] = f.AddFloats("VEC2", slices.Repeat([]float32{float32(set)}, 8)...)
		}
		for i, use := range []*gb.Map{m.PBR.BaseColorMap, m.PBR.MetallicRoughnessMap, m.Normal, m.Occlusion, m.EmissiveMap} {
			use.TexCoord = c.asked[i]
		}
		doc := clean(t, f)
		for i, use := range doc.Materials[0].Maps[:asset.CoreMapCount] {
			equal(t, int(doc.Geometries[0].UVs[use.UVSet][0][0]), c.sampled[i])
		}
		equal(t, len(doc.Warnings) > 0, c.asked != c.sampled)
	}
}
