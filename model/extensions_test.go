package model_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/alloctest"
	gb "github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

const furnaceLight = 0.5

// lampFurnace has directional lights from all around, which add up to the light of an even sky.
func lampFurnace() render3d.Frame {
	const lights = 256
	frame := rt.Flat()
	for i := range lights {
		z := 1 - (2*float64(i)+1)/lights
		sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5)))
		across := math.Sqrt(1 - z*z)
		frame.Lights = append(frame.Lights, model.Light{
			Kind: model.DirectionalLight, Direction: mgl32.Vec3{float32(across * cos), float32(across * sin), float32(z)},
			Color: hue.white, Intensity: furnaceLight * 4 * math.Pi / lights,
		})
	}
	return frame
}

func skyFurnace() render3d.Frame {
	frame, even := rt.Flat(), rt.Grey(furnaceLight)
	frame.Sky = render3d.Sky{Zenith: even, Horizon: even, Ground: even, Drawn: true}
	return frame
}

// albedoRange returns the least and the greatest share of a furnace's light that a ball gives back, over
// its three colours and four rings around its middle.
func albedoRange(t *testing.T, r *render3d.Renderer, frame render3d.Frame, config model.MaterialConfig) (least, most float64) {
	t.Helper()
	scope := r.NewScope("ball")
	defer scope.Release()
	rt.Place(scope, rt.Shape(scope, model.Sphere(1, 48), config), 0, 0, 0)
	p := rt.Capture(t, r, &frame)
	var sums [4][4]float64
	for y := range rt.Side {
		for x := range rt.Side {
			if ring := int(math.Hypot(float64(x-rt.Middle)+0.5, float64(y-rt.Middle)+0.5) / 7.75); ring < len(sums) {
				c := p.RGBAAt(x, y)
				for i, v := range [...]float64{rt.Decode(c.R), rt.Decode(c.G), rt.Decode(c.B), furnaceLight} {
					sums[ring][i] += v
				}
			}
		}
	}
	least = math.Inf(1)
	for _, ring := range sums {
		for _, sum := range ring[:3] {
			least, most = min(least, sum/ring[3]), max(most, sum/ring[3])
		}
	}
	return least, most
}

func TestWhiteMetalKeepsAllTheLightOfAFurnace(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	for _, c := range []struct {
		name        string
		frame       render3d.Frame
		roughnesses []float32
	}{{"sky", skyFurnace(), []float32{0.05, 0.3, 0.6, 1}}, {"lights", lampFurnace(), []float32{0.4, 0.6, 0.8, 1}}} {
		for _, roughness := range c.roughnesses {
			least, most := albedoRange(t, r, c.frame, model.MaterialConfig{Metallic: 1, Roughness: roughness})
			if t.Logf("%s, roughness %g: %.3f to %.3f", c.name, roughness, least, most); least < 0.98 || most > 1.02 {
				t.Error("that is not within 2%")
			}
		}
	}
}

func TestNoExtensionAddsEnergy(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	for light, frame := range map[string]render3d.Frame{"sky": skyFurnace(), "lights": lampFurnace()} {
		// glTF's own dielectric gives back a little more than it gets of a light, at a slant.
		_, plain := albedoRange(t, r, frame, model.MaterialConfig{Roughness: 0.5})
		for name, config := range map[string]model.MaterialConfig{
			"clearcoat":          {Clearcoat: model.Clearcoat{Strength: 1, Roughness: 0.5}},
			"clearcoat on metal": {Metallic: 1, Clearcoat: model.Clearcoat{Strength: 1, Roughness: 0.4}},
			"smooth sheen":       {Sheen: model.Sheen{Color: hue.white, Roughness: 0.3}},
			"rough sheen":        {Sheen: model.Sheen{Color: hue.white, Roughness: 1}},
			"specular":           {Specular: model.Specular{Color: mgl32.Vec3{20, 5, 1}}},
			"ior":                {IOR: 2.4},
			"transmission":       {Transmission: model.Transmission{Strength: 1, Thickness: 1, Dispersion: 1}},
			"iridescence":        {Iridescence: model.Iridescence{Strength: 1, IOR: 2}},
			"iridescent metal":   {Metallic: 1, Iridescence: model.Iridescence{Strength: 1}},
			"anisotropy":         {Metallic: 1, Anisotropy: model.Anisotropy{Strength: 0.7}},
		} {
			config.Roughness = 0.5
			least, most := albedoRange(t, r, frame, config)
			if t.Logf("%s under %s: %.3f to %.3f, and %.3f without", name, light, least, most, plain); most > max(plain, 1)+0.02 || most < 0.7 {
				t.Errorf("%s under %s gives back %.3f", name, light, most)
			}
		}
	}
}

// clearGlass reflects nothing, so that it shows only what is behind it.
func clearGlass() model.MaterialConfig {
	return model.MaterialConfig{Roughness: 0.001, Specular: model.Specular{Off: true}, Transmission: model.Transmission{Strength: 1}}
}

func TestTransmissionShowsWhatIsBehind(t *testing.T) {
	r := rt.Open(t, render3d.Config{Samples: 4})
	run, frame := inScopes(t, r), rt.Flat()
	frame.Background = hue.green
	// The left half is red, and the right half is the background.
	behind := func(scope vkmem.Scope) { rt.Place(scope, rt.Card(scope, 4, hue.red), -2, 0, -3) }

	run("tinted, and behind what blends", func(t *testing.T, scope vkmem.Scope) {
		behind(scope)
		for _, alpha := range []model.AlphaMode{model.Opaque, model.Masked, model.Blended} {
			config := clearGlass()
			config.BaseColor, config.Alpha = mgl32.Vec4{0.5, 0.25, 1, 1}, alpha
			pane := shadedQuad(scope, config, 2, 0, 0, 0)
			smoke := shadedQuad(scope, model.MaterialConfig{Unlit: true, Alpha: model.Additive, BaseColor: mgl32.Vec4{0, 0, 1, 1}}, 1, 0, 0.5, 1)
			p := rt.Capture(t, r, &frame)
			p.Want(31, 48, hue.red.Mul(0.5))
			p.Want(32, 48, hue.green.Mul(0.25))
			p.Want(24, 16, mgl32.Vec3{0.5, 0, 1})
			pane.Release()
			smoke.Release()
		}
	})
	run("blurred by roughness", func(t *testing.T, scope vkmem.Scope) {
		behind(scope)
		config := clearGlass()
		config.Roughness = 0.5
		shadedQuad(scope, config, 2, 0, 0, 0)
		p := rt.Capture(t, r, &frame)
		if near := rt.Decode(p.RGBAAt(35, 32).R); near < 0.1 || near > 0.4 {
			t.Errorf("%.2f of the red reaches three pixels past its edge", near)
		}
		p.Want(0, 0, hue.red)
		p.Want(63, 63, hue.green)
	})
	run("absorbed over the scaled thickness", func(t *testing.T, scope vkmem.Scope) {
		config := clearGlass()
		config.Transmission.Thickness, config.Transmission.AttenuationDistance, config.Transmission.AttenuationColor = 0.5, 1, mgl32.Vec3{1, 0.5, 1}
		shadedQuad(scope, config, 2, 0, 0, 0).SetTransform(mgl32.Scale3D(1, 1, 4))
		rt.Capture(t, r, &frame).Want(32, 32, hue.green.Mul(0.25))
	})
	run("refracted, and each colour by its own amount", func(t *testing.T, scope vkmem.Scope) {
		rt.Place(scope, rt.Card(scope, 4, hue.white), -2, 0, -3)
		config, dark := clearGlass(), rt.Flat()
		config.Transmission.Thickness, config.Transmission.Dispersion = 1, 20
		shadedQuad(scope, config, 3, 0, 0, 0).SetTransform(mgl32.HomogRotate3DY(math.Pi / 4))
		p := rt.Capture(t, r, &dark)
		for channel, ior := range [...]float64{1.25, 1.5, 1.75} {
			shift := math.Sin(math.Pi/4 - math.Asin(math.Sin(math.Pi/4)/ior))
			if got, want := p.Mean(channel), 0.5+shift/2; math.Abs(got-want) > 0.01 {
				t.Errorf("colour %d covers %.3f of the picture, want %.3f", channel, got, want)
			}
		}
	})
}

func TestOnlyTheClearPartsOfAMaterialLetTheSunThrough(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope, config, frame := r.Root(), clearGlass(), rt.Flat()
	config.Transmission.StrengthMap = rt.Must(tex.New(scope, tex.Pixels{Width: 2, Height: 1, Data: []byte{255, 0, 0, 0, 0, 0, 0, 0}}, tex.Config{Space: tex.Linear}))
	shadedQuad(scope, config, 2, 0, 3, 3)
	shadedQuad(scope, model.MaterialConfig{Specular: model.Specular{Off: true}}, 2, 0, 0, 0)
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{0, 1, 1}, Color: hue.white, Lux: math.Pi * math.Sqrt2 / 2, Shadows: render3d.Shadows{Distance: 20, Cascades: 1, Resolution: 512}}
	p := rt.Capture(t, r, &frame)
	p.Want(16, 32, rt.Grey(0.5))
	p.Want(48, 32, hue.black)
}

// Each case gives a factor as a map that is read through the second UV set and a transform, or as the number that the map holds there.
func TestEachExtensionMapScalesItsFactor(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	frame := skyFurnace()
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{0.9, 0.4, 1}, Color: hue.white, Lux: 4}
	const red, green, blue, alpha = 0.2, 0.4, 0.6, 0.8
	tint := mgl32.Vec3{float32(rt.Decode(red * 255)), float32(rt.Decode(green * 255)), float32(rt.Decode(blue * 255))}
	draw := func(build func(m *gb.Map, e *gb.MaterialExtensions)) rt.Picture {
		var f gb.File
		quad, material := f.Quad(), gb.Matte(0.1, 0.1, 0.1)
		quad.Attributes["TEXCOORD_1"] = f.AddFloats("VEC2", 0.25, 0.25, 0.25, 0.25, 0.25, 0.25, 0.25, 0.25)
		picture := image.NewNRGBA(image.Rect(0, 0, 2, 2))
		picture.SetNRGBA(1, 0, color.NRGBA{red * 255, green * 255, blue * 255, alpha * 255})
		m := f.AddPNG(picture)
		m.TexCoord, m.Extensions.Transform = 1, &gb.UVTransform{Offset: mgl32.Vec2{0.5, 0}}
		material.PBR.Roughness = new(float32(0.5))
		build(m, &material.Extensions)
		fileOf(&f, quad, material)
		return drawFile(t, r, frame, &f)
	}
	// With a map the factor is whole, and without one it is the map's share.
	for name, set := range map[string]func(m *gb.Map, share func(float32) float32, e *gb.MaterialExtensions){
		"clearcoat": func(m *gb.Map, share func(float32) float32, e *gb.MaterialExtensions) {
			e.Clearcoat = &gb.Clearcoat{Factor: share(red), Map: m, Roughness: share(green), RoughnessMap: m}
		},
		"sheen": func(m *gb.Map, share func(float32) float32, e *gb.MaterialExtensions) {
			e.Sheen = &gb.Sheen{Color: &mgl32.Vec3{share(tint[0]), share(tint[1]), share(tint[2])}, ColorMap: m, Roughness: share(alpha), RoughnessMap: m}
		},
		"specular": func(m *gb.Map, share func(float32) float32, e *gb.MaterialExtensions) {
			e.Specular = &gb.Specular{Factor: new(share(alpha)), Map: m, Color: &mgl32.Vec3{20 * share(tint[0]), 20 * share(tint[1]), 20 * share(tint[2])}, ColorMap: m}
		},
		"transmission": func(m *gb.Map, share func(float32) float32, e *gb.MaterialExtensions) {
			e.Transmission = &gb.Transmission{Factor: share(red), Map: m}
			e.Volume = &gb.Volume{Thickness: share(green), ThicknessMap: m, AttenuationDistance: 0.5, AttenuationColor: &mgl32.Vec3{0.1, 0.3, 1}}
		},
		"iridescence": func(m *gb.Map, share func(float32) float32, e *gb.MaterialExtensions) {
			e.Iridescence = &gb.Iridescence{Factor: share(red), Map: m, IOR: 2.5, ThicknessMax: new(100 + 300*share(green)), ThicknessMap: m}
		},
	} {
		t.Run(name, func(t *testing.T) {
			whole, part := func(float32) float32 { return 1 }, func(v float32) float32 { return v }
			middle := func(p rt.Picture) color.RGBA { return p.RGBAAt(rt.Middle, rt.Middle) }
			got := middle(draw(func(m *gb.Map, e *gb.MaterialExtensions) { set(m, whole, e) }))
			want := middle(draw(func(_ *gb.Map, e *gb.MaterialExtensions) { set(nil, part, e) }))
			ignored := middle(draw(func(_ *gb.Map, e *gb.MaterialExtensions) { set(nil, whole, e) }))
			if rt.Distance(got, want) > 1 || rt.Distance(ignored, want) < 3 {
				t.Errorf("the map gives %v, its numbers %v, and neither %v", got, want, ignored)
			}
		})
	}
}

func TestExtensionMapsTakeEveryFreeSlotAndNoMore(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope, frame := r.Root(), skyFurnace()
	// Each map is white in the channel that it is read by, and black in those that its slot's own map is.
	inRed := func() tex.Texture { return shaderTexels(scope, 255, 0, 0, 0) }
	inGreen := func() tex.Texture { return shaderTexels(scope, 0, 255, 0, 0) }
	inAlpha := func() tex.Texture { return shaderTexels(scope, 0, 0, 0, 255) }
	config := model.MaterialConfig{
		BaseColor: mgl32.Vec4{0.8, 0.4, 0.2, 1}, Metallic: 0.5, Roughness: 0.4, Emissive: rt.Grey(0.1),
		Clearcoat: model.Clearcoat{Strength: 1, Roughness: 0.5}, Sheen: model.Sheen{Color: hue.blue, Roughness: 0.8},
		Specular: model.Specular{Strength: 0.9}, Iridescence: model.Iridescence{Strength: 1},
		Transmission: model.Transmission{Strength: 0.5, Thickness: 1, AttenuationColor: hue.green, AttenuationDistance: 50},
	}
	material := rt.Must(model.NewMaterial(scope, config))
	rt.Check(t, rt.Place(scope, rt.Shape(scope, model.Sphere(0.9, 16), config), 0, 0, 0).SetMaterial(material))
	want := rt.Capture(t, r, &frame)

	config.Clearcoat.StrengthMap, config.Clearcoat.RoughnessMap, config.Sheen.RoughnessMap = inRed(), inGreen(), inAlpha()
	config.Iridescence.StrengthMap, config.Iridescence.ThicknessMap, config.Specular.StrengthMap = inRed(), inGreen(), inAlpha()
	config.Transmission.StrengthMap, config.Transmission.ThicknessMap = inRed(), inGreen()
	config.Sheen.ColorMap = shaderTexels(scope, 0, 0, 255, 0)
	rt.Check(t, material.Update(config))
	if n := rt.Capture(t, r, &frame).Differing(want); n > 10 {
		t.Errorf("nine maps that change nothing changed %d pixels", n)
	}
	alloctest.None(t, 10, 10, func() { rt.Check(t, r.Render(&frame)) })

	config.Specular.ColorMap = inRed()
	if err := material.Update(config); err == nil || !strings.Contains(err.Error(), "does not fit") {
		t.Errorf("a tenth texture gave %v", err)
	}
	config.Specular.ColorMap = config.Sheen.ColorMap
	rt.Check(t, material.Update(config))
}

func TestBadExtensionsAreRefused(t *testing.T) {
	scope := rt.Open(t, render3d.Config{}).Root()
	for cause, config := range map[string]model.MaterialConfig{
		"IOR is 0.5":            {IOR: 0.5},
		"Clearcoat.Strength":    {Clearcoat: model.Clearcoat{Strength: 2}},
		"Sheen.Color is NaN":    {Sheen: model.Sheen{Color: mgl32.Vec3{0, float32(math.NaN()), 0}}},
		"version 1 cannot draw": {Shader: v1.shader(scope, "", "behind.frag"), IOR: 2},
	} {
		if _, err := model.NewMaterial(scope, config); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestAGamesShaderCanChangeAnExtension(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope, config, frame := r.Root(), clearGlass(), rt.Flat()
	frame.Background = hue.white
	config.Shader, config.Textures[3] = latest.shader(scope, "", "frosted.frag"), shaderTexels(scope, 255, 102, 0, 0)
	config.Transmission.StrengthMap = shaderTexels(scope, 51, 0, 0, 0)
	shadedQuad(scope, config, 2, 0, 0, 0)
	rt.Capture(t, r, &frame).Want(32, 32, rt.Grey(0.2*0.4))
}

// Without tangents, the directions of both maps come from the UVs, and with them from the tangents.
func TestDirectionMapsAgreeWithAndWithoutTangentsAtEverySample(t *testing.T) {
	r := rt.Open(t, render3d.Config{Samples: 4})
	frame := rt.Flat()
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{0.6, 0.3, 1}, Color: hue.white, Lux: 1.5}
	draw := func(tangents, maps bool) rt.Picture {
		var f gb.File
		quad, material := f.Quad(), gb.Matte(0.5, 0.5, 0.5)
		if tangents {
			quad.Attributes["TANGENT"] = f.AddFloats("VEC4", slices.Repeat([]float32{1, 0, 0, 1}, 4)...)
		}
		material.PBR.Roughness, material.PBR.Metallic = new(float32(0.4)), new(float32(0.5))
		material.Normal = solidMap(&f, 1, color.NRGBA{100, 160, 250, 255})
		e := &material.Extensions
		e.Clearcoat, e.Anisotropy = &gb.Clearcoat{Factor: 1, Roughness: 0.4}, &gb.Anisotropy{Strength: 1}
		if maps {
			e.Clearcoat.NormalMap, e.Anisotropy.Map = solidMap(&f, 1, color.NRGBA{160, 145, 250, 255}), solidMap(&f, 1, color.NRGBA{200, 230, 200, 255})
		}
		node := &fileOf(&f, quad, material).Nodes[0]
		node.Rotation, node.Scale = gb.Turn(0.3, mgl32.Vec3{0, 0, 1}), mgl32.Vec3{3, 3, 3}
		return drawFile(t, r, frame, &f)
	}
	with, without := draw(true, true), draw(false, true)
	worst := 0
	for y := range rt.Side {
		for x := range rt.Side {
			worst = max(worst, rt.Distance(with.RGBAAt(x, y), without.RGBAAt(x, y)))
		}
	}
	if worst > 1 {
		t.Errorf("the pictures are up to %d levels apart", worst)
	}
	if rt.Distance(with.RGBAAt(32, 32), draw(true, false).RGBAAt(32, 32)) < 10 {
		t.Error("the maps change nothing")
	}
}

func TestExtensionsHoldMemoryOnlyWhileAMaterialUsesThem(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope, frame := r.NewScope("pane"), rt.Flat()
	material := rt.Must(model.NewMaterial(scope, model.MaterialConfig{}))
	rt.Check(t, shadedQuad(scope, model.MaterialConfig{}, 1, 0, 0, 0).SetMaterial(material))
	images := func(config model.MaterialConfig, cameraX float32) int64 {
		rt.Check(t, material.Update(config))
		frame.Camera.Position[0] = cameraX
		rt.Check(t, r.Trim())
		rt.Capture(t, r, &frame)
		live, _ := rt.Objects(t, r, "VkImage")
		return live
	}
	plain, unseen, seen, after := images(model.MaterialConfig{}, 0), images(clearGlass(), 9), images(clearGlass(), 0), images(model.MaterialConfig{}, 0)
	if unseen != seen || seen <= plain || after != plain {
		t.Errorf("there are %d images at first, %d with glass out of sight, %d with it in sight, and %d after it", plain, unseen, seen, after)
	}
}
