package model

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/tex"
)

// A Clearcoat is a layer of varnish over a material, as on a car. The material's normal map does not bend it.
type Clearcoat struct {
	Strength    float32 // from 0, which is none, to 1
	Roughness   float32 // 0, a mirror, which also cancels RoughnessMap
	NormalScale float32 // 1

	StrengthMap  tex.Texture // in red
	RoughnessMap tex.Texture // in green
	NormalMap    tex.Texture
}

// Sheen is the light that the fibres of a cloth catch at a slant.
type Sheen struct {
	Color     mgl32.Vec3 // linear; black, which is none
	Roughness float32    // 0, which keeps it to the very rim; velvet has about 0.5

	ColorMap     tex.Texture
	RoughnessMap tex.Texture // in alpha
}

// Specular weighs and tints the reflection of what is not metal.
type Specular struct {
	Off      bool       // there is no such reflection
	Strength float32    // up to 1; 1
	Color    mgl32.Vec3 // of the reflection head on, and may pass 1; white

	StrengthMap tex.Texture // in alpha
	ColorMap    tex.Texture
}

// Transmission shows the opaque scene and the sky through what is not metal, tinted by the base colour
// and blurred by the roughness. The material needs no blending. Where it lets at least half of the
// light in, it casts no shadow.
type Transmission struct {
	Strength float32 // from 0, which is none, to 1

	// Thickness is in the mesh's own units. With 0 the surface is a thin wall, which bends and absorbs no light.
	Thickness float32
	// White light has AttenuationColor after AttenuationDistance metres inside. With 0 for either, none is absorbed.
	AttenuationColor    mgl32.Vec3
	AttenuationDistance float32
	Dispersion          float32 // 20 over the Abbe number: 0.36 for a diamond

	StrengthMap  tex.Texture // in red
	ThicknessMap tex.Texture // in green
}

// Iridescence is a thin film, as of soap or oil, whose colour changes with its thickness and the angle.
type Iridescence struct {
	Strength float32 // from 0, which is none, to 1
	IOR      float32 // of the film, from 1; 1.3
	// The film has the greater thickness, unless ThicknessMap chooses between the two. If both are 0, they are 100 and 400.
	MinNanometers, MaxNanometers float32

	StrengthMap  tex.Texture // in red
	ThicknessMap tex.Texture // in green
}

// Anisotropy stretches reflections along a direction, as brushing a metal does. The mesh needs tangents or UVs.
type Anisotropy struct {
	Strength    float32     // from 0, which is none, to 1
	TurnDegrees float32     // of the direction, anticlockwise from the tangent
	Map         tex.Texture // the direction in red and green, as in a normal map, and the strength in blue
}

func (c *MaterialConfig) extensionMaps(t *[resource.TextureCount]tex.Texture) {
	t[asset.ClearcoatMap], t[asset.ClearcoatRoughnessMap], t[asset.ClearcoatNormalMap] = c.Clearcoat.StrengthMap, c.Clearcoat.RoughnessMap, c.Clearcoat.NormalMap
	t[asset.SheenColorMap], t[asset.SheenRoughnessMap] = c.Sheen.ColorMap, c.Sheen.RoughnessMap
	t[asset.SpecularMap], t[asset.SpecularColorMap] = c.Specular.StrengthMap, c.Specular.ColorMap
	t[asset.TransmissionMap], t[asset.ThicknessMap] = c.Transmission.StrengthMap, c.Transmission.ThicknessMap
	t[asset.IridescenceMap], t[asset.IridescenceThicknessMap] = c.Iridescence.StrengthMap, c.Iridescence.ThicknessMap
	t[asset.AnisotropyMap] = c.Anisotropy.Map
}

// extensions fills in the defaults, and refuses a factor that is out of range.
func (c *MaterialConfig) extensions() (e asset.Extensions, err error) {
	const most = math.MaxFloat32
	within := func(field string, v, least, most float32) float32 {
		if !(v >= least && v <= most) && err == nil {
			err = fmt.Errorf("its %s is %g, which is out of range", field, v)
		}
		return v
	}
	color := func(field string, v mgl32.Vec3, most float32) mgl32.Vec3 {
		return mgl32.Vec3{within(field, v[0], 0, most), within(field, v[1], 0, most), within(field, v[2], 0, most)}
	}
	e = asset.DefaultExtensions()
	e.Clearcoat = within("Clearcoat.Strength", c.Clearcoat.Strength, 0, 1)
	e.ClearcoatRoughness = within("Clearcoat.Roughness", c.Clearcoat.Roughness, 0, 1)
	e.ClearcoatNormalScale = within("Clearcoat.NormalScale", cmp.Or(c.Clearcoat.NormalScale, e.ClearcoatNormalScale), -most, most)
	e.SheenColor = color("Sheen.Color", c.Sheen.Color, 1)
	e.SheenRoughness = within("Sheen.Roughness", c.Sheen.Roughness, 0, 1)
	e.SpecularColor = color("Specular.Color", cmp.Or(c.Specular.Color, e.SpecularColor), most)
	if e.SpecularStrength = within("Specular.Strength", cmp.Or(c.Specular.Strength, e.SpecularStrength), 0, 1); c.Specular.Off {
		e.SpecularStrength = 0
	}
	e.IOR = within("IOR", cmp.Or(c.IOR, e.IOR), 1, most)

	t := &c.Transmission
	e.Transmission = within("Transmission.Strength", t.Strength, 0, 1)
	e.Thickness = within("Transmission.Thickness", t.Thickness, 0, most)
	e.AttenuationColor = color("Transmission.AttenuationColor", cmp.Or(t.AttenuationColor, e.AttenuationColor), 1)
	e.AttenuationDistance = within("Transmission.AttenuationDistance", t.AttenuationDistance, 0, most)
	e.Dispersion = within("Transmission.Dispersion", t.Dispersion, 0, most)

	film := &c.Iridescence
	e.Iridescence = within("Iridescence.Strength", film.Strength, 0, 1)
	e.IridescenceIOR = within("Iridescence.IOR", cmp.Or(film.IOR, e.IridescenceIOR), 1, most)
	if film.MinNanometers != 0 || film.MaxNanometers != 0 {
		e.IridescenceThicknessMin = within("Iridescence.MinNanometers", film.MinNanometers, 0, most)
		e.IridescenceThicknessMax = within("Iridescence.MaxNanometers", film.MaxNanometers, 0, most)
	}
	e.Anisotropy = within("Anisotropy.Strength", c.Anisotropy.Strength, 0, 1)
	e.AnisotropyRadians = within("Anisotropy.TurnDegrees", c.Anisotropy.TurnDegrees, -most, most) * (math.Pi / 180)
	return e, err
}
