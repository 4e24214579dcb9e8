package model_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

// hue has the colours that the tests draw.
var hue = struct{ black, white, red, green, blue mgl32.Vec3 }{
	white: mgl32.Vec3{1, 1, 1}, red: mgl32.Vec3{1, 0, 0}, green: mgl32.Vec3{0, 1, 0}, blue: mgl32.Vec3{0, 0, 1},
}

func drawFile(t *testing.T, r *render3d.Renderer, frame render3d.Frame, f *gltfbuild.File) rt.Picture {
	t.Helper()
	scope := r.NewScope("file")
	defer scope.Release()
	rt.Place(scope, rt.Must(model.Loader{Strict: true}.Load(scope, folderOf(f), "test.glb")), 0, 0, 0)
	return rt.Capture(t, r, &frame)
}

// cornersMap is red and green above blue and white.
func cornersMap(f *gltfbuild.File) *gltfbuild.Map {
	m := f.AddPNG(&image.NRGBA{Pix: []byte{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 2)})
	f.Samplers = []gltfbuild.Sampler{{MagFilter: 9728}}
	f.Textures[m.Texture].Sampler = new(0)
	return m
}

func TestAFilesMaterialsAreDrawnAsSpecified(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	sunny := rt.Flat()
	sunny.Sun = render3d.Sun{Towards: mgl32.Vec3{0.3, 0.2, 1}, Color: hue.white, Lux: 1.5}

	t.Run("UV sets and transforms", func(t *testing.T) {
		red, green, blue, white := hue.red, hue.green, hue.blue, hue.white
		for name, c := range map[string]struct {
			set       int
			transform *gltfbuild.UVTransform
			want      [4]mgl32.Vec3
		}{
			"the first set":       {0, nil, [4]mgl32.Vec3{red, green, blue, white}},
			"the second":          {1, nil, [4]mgl32.Vec3{white, blue, green, red}},
			"a transform's set":   {0, &gltfbuild.UVTransform{TexCoord: new(1)}, [4]mgl32.Vec3{white, blue, green, red}},
			"offset":              {0, &gltfbuild.UVTransform{Offset: mgl32.Vec2{0.5, 0}}, [4]mgl32.Vec3{green, red, white, blue}},
			"scale, then offset":  {0, &gltfbuild.UVTransform{Scale: mgl32.Vec2{1, 0.5}, Offset: mgl32.Vec2{0, 0.5}}, [4]mgl32.Vec3{blue, white, blue, white}},
			"u' = v and v' = -u":  {0, &gltfbuild.UVTransform{Radians: math.Pi / 2}, [4]mgl32.Vec3{blue, red, white, green}},
			"scale, then turning": {0, &gltfbuild.UVTransform{Radians: math.Pi / 2, Scale: mgl32.Vec2{0.5, 1}}, [4]mgl32.Vec3{blue, blue, white, white}},
		} {
			t.Run(name, func(t *testing.T) {
				var f gltfbuild.File
				quad, m := f.Quad(), cornersMap(&f)
				quad.Attributes["TEXCOORD_1"] = f.AddFloats("VEC2", 1, 0, 0, 0, 0, 1, 1, 1)
				m.TexCoord, m.Extensions.Transform = c.set, c.transform
				p := drawFile(t, r, rt.Flat(), fileOf(&f, quad, unlitMap(m)))
				for i, want := range c.want {
					p.Want(16+i%2*32, 16+i/2*32, want)
				}
			})
		}
	})
	t.Run("two maps of one material use a set each", func(t *testing.T) {
		var f gltfbuild.File
		quad, material := f.Quad(), gltfbuild.Matte(1, 1, 1)
		quad.Attributes["TEXCOORD_1"] = f.AddFloats("VEC2", 1, 0, 0, 0, 0, 1, 1, 1)
		material.PBR.BaseColorMap, material.EmissiveMap, material.Emissive = cornersMap(&f), cornersMap(&f), mgl32.Vec3{0.25, 0.25, 0.25}
		material.EmissiveMap.TexCoord, material.Extensions.Emission = 1, &gltfbuild.Emission{Strength: 2}
		fileOf(&f, quad, material)
		dark := rt.Flat()
		dark.ExposureStops = -10 // which emission ignores
		drawFile(t, r, dark, &f).Want(48, 16, hue.blue.Mul(0.5))
		dark.Unlit = true
		drawFile(t, r, dark, &f).Want(48, 16, hue.green)
	})
	t.Run("factor, map and vertex colour multiply, and alpha follows its mode", func(t *testing.T) {
		product := mgl32.Vec3{0.5, 0.2158, 0.25}
		for _, c := range []struct {
			mode   string
			cutoff float32
			want   mgl32.Vec3
		}{{"OPAQUE", 0.9, product}, {"MASK", 0.19, product}, {"MASK", 0.21, hue.black}, {"BLEND", 0.9, product.Mul(0.2)}} {
			var f gltfbuild.File
			quad, material := f.Quad(), unlitMap(solidMap(&f, 1, color.NRGBA{255, 128, 255, 204}))
			quad.Attributes["COLOR_0"] = f.AddFloats("VEC4", slices.Repeat([]float32{1, 1, 0.25, 0.5}, 4)...)
			material.PBR.BaseColor, material.AlphaMode, material.AlphaCutoff = mgl32.Vec4{0.5, 1, 1, 0.5}, c.mode, &c.cutoff
			drawFile(t, r, rt.Flat(), fileOf(&f, quad, material)).Want(32, 32, c.want)
		}
	})
	t.Run("blended nodes go from back to front", func(t *testing.T) {
		var f gltfbuild.File
		for i, z := range []float32{1, -1, 0} {
			material := gltfbuild.Unlit(0, 0, 0, 0.5)
			material.PBR.BaseColor[i], material.AlphaMode = 1, "BLEND"
			fileOf(&f, f.Quad(), material).Nodes[i].Translation[2] = z
		}
		drawFile(t, r, rt.Flat(), &f).Want(32, 32, mgl32.Vec3{0.5, 0.125, 0.25})
	})
	t.Run("a back face is culled, or lit as a front", func(t *testing.T) {
		quad := func(turn float32, doubleSided, normals bool) rt.Picture {
			var f gltfbuild.File
			p, material := f.Quad(), gltfbuild.Matte(1, 1, 1)
			if material.DoubleSided = doubleSided; !normals {
				delete(p.Attributes, "NORMAL")
			}
			fileOf(&f, p, material).Nodes[0].Rotation = gltfbuild.Turn(turn, hue.green)
			return drawFile(t, r, sunny, &f)
		}
		lambert := hue.white.Mul(0.97 * 1.5 / math.Pi / sunny.Sun.Towards.Len())
		for _, normals := range []bool{true, false} {
			quad(0, false, normals).Want(32, 32, lambert)
			quad(math.Pi, false, normals).Want(32, 32, hue.black)
			quad(math.Pi, true, normals).Want(32, 32, lambert)
		}
	})
	t.Run("specular-glossiness looks like its equivalent", func(t *testing.T) {
		lit := func(material func(*gltfbuild.File) gltfbuild.Material) color.RGBA {
			var f gltfbuild.File
			return drawFile(t, r, sunny, fileOf(&f, f.Quad(), material(&f))).RGBAAt(32, 32)
		}
		grey, dielectric := mgl32.Vec4{0, 0, 0, 1}, mgl32.Vec3{0.04, 0.04, 0.04}
		for name, c := range map[string]struct {
			glossy func(*gltfbuild.File) gltfbuild.SpecularGlossiness
			same   gltfbuild.PBR
		}{
			"plastic": {func(*gltfbuild.File) gltfbuild.SpecularGlossiness {
				return gltfbuild.SpecularGlossiness{Diffuse: mgl32.Vec4{0.1, 0.3, 0.8, 1}, Specular: &dielectric, Glossiness: new(float32(0.6))}
			}, gltfbuild.PBR{BaseColor: mgl32.Vec4{0.1, 0.3, 0.8, 1}, Metallic: new(float32(0)), Roughness: new(float32(0.4))}},
			"gold": {func(*gltfbuild.File) gltfbuild.SpecularGlossiness {
				return gltfbuild.SpecularGlossiness{Diffuse: grey, Specular: &mgl32.Vec3{1, 0.7, 0.3}, Glossiness: new(float32(0.2))}
			}, gltfbuild.PBR{BaseColor: mgl32.Vec4{1, 0.7, 0.3, 1}, Roughness: new(float32(0.8))}},
			"maps": {func(f *gltfbuild.File) gltfbuild.SpecularGlossiness {
				return gltfbuild.SpecularGlossiness{DiffuseMap: solidMap(f, 1, color.NRGBA{A: 255}), SpecularMap: solidMap(f, 1, color.NRGBA{255, 128, 255, 51})}
			}, gltfbuild.PBR{BaseColor: mgl32.Vec4{1, 0.2158, 1, 1}, Roughness: new(float32(0.8))}},
		} {
			got := lit(func(f *gltfbuild.File) gltfbuild.Material {
				return gltfbuild.Material{Extensions: gltfbuild.MaterialExtensions{SpecularGlossiness: new(c.glossy(f))}}
			})
			if want := lit(func(*gltfbuild.File) gltfbuild.Material { return gltfbuild.Material{PBR: c.same} }); rt.Distance(got, want) > 3 || want.G < 40 || want.G > 250 {
				t.Errorf("%s shows %v, want %v", name, got, want)
			}
		}
	})
	t.Run("one image is colour for one map and numbers for another", func(t *testing.T) {
		var mapped, plain gltfbuild.File
		m := solidMap(&mapped, 1, color.NRGBA{255, 188, 128, 255})
		got := drawFile(t, r, sunny, fileOf(&mapped, mapped.Quad(), gltfbuild.Material{PBR: gltfbuild.PBR{BaseColorMap: m, MetallicRoughnessMap: m}}))
		same := gltfbuild.PBR{BaseColor: mgl32.Vec4{1, 0.5029, 0.2158, 1}, Roughness: new(float32(188.0 / 255)), Metallic: new(float32(128.0 / 255))}
		if want := drawFile(t, r, sunny, fileOf(&plain, plain.Quad(), gltfbuild.Material{PBR: same})); got.Differing(want) > 0 {
			t.Errorf("it shows %v, want %v", got.RGBAAt(32, 32), want.RGBAAt(32, 32))
		}
	})
	t.Run("a float map with a sun in it keeps its brightness", func(t *testing.T) {
		var f gltfbuild.File
		radiance := "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x40\x00\x80\x00\x00\x80\x96"
		m := f.AddMap(gltfbuild.Image{BufferView: new(f.AddView([]byte(radiance)))})
		f.Samplers, f.Textures[0].Sampler = []gltfbuild.Sampler{{MagFilter: 9728}}, new(0)
		drawFile(t, r, rt.Flat(), fileOf(&f, f.Quad(), unlitMap(m))).Want(16, 32, mgl32.Vec3{0.5, 0.25, 0})
	})
}

func TestUpdatingAMaterialChangesAllOfItOrNothing(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	material := rt.Must(model.NewMaterial(r.Root(), model.MaterialConfig{Name: "glow", Unlit: true}))
	m := rt.Must(model.New(r.Root(), "", model.Part{Mesh: rt.Must(model.NewMesh(r.Root(), "", model.Quad(2, 2))), Material: material}))
	rt.Place(r.Root(), m, 0, 0, 0)
	frame := rt.Flat()
	frame.Background = hue.blue.Mul(0.5)
	rt.Capture(t, r, &frame).Want(32, 32, hue.white)
	rt.Check(t, material.Update(model.MaterialConfig{Unlit: true, Alpha: model.Additive, BaseColor: mgl32.Vec4{1, 0, 0, 0.25}}))
	for cause, config := range map[string]model.MaterialConfig{"alpha mode 9": {Alpha: 9}, "behind": {ReadsBehind: true}, "padding": {Padding: -1}} {
		if err := material.Update(config); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "glow") {
			t.Errorf("got %v, want the name and %q", err, cause)
		}
	}
	rt.Capture(t, r, &frame).Want(32, 32, mgl32.Vec3{0.25, 0, 0.5})
}

func TestAGlowWithAMapFadesRightOut(t *testing.T) {
	r, frame := rt.Open(t, render3d.Config{}), rt.Flat()
	config := model.MaterialConfig{EmissiveMap: rt.Must(tex.New(r.Root(), tex.Pixels{Width: 1, Height: 1, Data: []byte{255, 0, 255, 255}}, tex.Config{}))}
	lamp := rt.Must(model.NewMaterial(r.Root(), config))
	rt.Check(t, rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(1, 1), model.MaterialConfig{}), 0, 0, 0).SetMaterial(lamp))
	for _, glow := range []float32{0.5, 0} {
		config.Emissive = mgl32.Vec3{glow, glow, glow}
		rt.Check(t, lamp.Update(config))
		rt.Capture(t, r, &frame).Want(32, 32, mgl32.Vec3{glow, 0, glow})
	}
}
