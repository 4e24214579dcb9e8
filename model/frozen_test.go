package model_test

import (
	"context"
	"errors"
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// These tests hold the renderer to what only version 2's compiled shaders depend on. A change to the
// interface moves the standard shaders with it, and leaves the frozen ones behind.

// A testScene is drawn once with the standard shaders, and once with each set of frozen ones.
type testScene struct {
	r      *render3d.Renderer
	scope  vkmem.Scope
	frame  render3d.Frame
	shader model.Shader
	lit    bool // whether the shader has lit.frag
}

// The frozen stages that a scene is drawn with.
var frozenVertex, frozenFragment, frozenBoth = [2]string{"moved.vert", ""}, [2]string{"", "lit.frag"}, [2]string{"moved.vert", "lit.frag"}

// material gives a material the scene's shader, with parameters that ask for what the standard one draws.
func (s *testScene) material(config model.MaterialConfig) model.MaterialConfig {
	if config.Shader, config.Params[7][3] = s.shader, 1; s.lit {
		config.Params[4], config.Emissive = config.Emissive.Vec4(0), mgl32.Vec3{}
	}
	return config
}

func (s *testScene) place(g model.Geometry, config model.MaterialConfig, x, y, z float32) actor.Actor {
	return rt.Place(s.scope, rt.Shape(s.scope, g, s.material(config)), x, y, z)
}

// stream places one instance of a layer.
func (s *testScene) stream(t *testing.T, m model.Model, at mgl32.Vec3) {
	t.Helper()
	layer := rt.Must(stream.NewLayer(s.scope, stream.Config{
		Models: []model.Model{m}, Radius: 32, MaxInstances: 100, Sway: 1,
		Fill: func(_ context.Context, cell stream.Cell, out *stream.Batch) error {
			if cell == (stream.Cell{}) {
				out.Add(stream.Instance{Position: at, Tint: mgl32.Vec4{1, 0.6, 0.3, 1}})
			}
			return nil
		},
	}))
	rt.Check(t, errors.Join(layer.Update(mgl32.Vec3{}), layer.Wait(t.Context())))
}

// wantAsStandard builds a scene for each set of stages, and compares its picture with that of the standard shaders.
func wantAsStandard(t *testing.T, build func(*testScene), stages ...[2]string) {
	t.Helper()
	r := rt.Open(t, render3d.Config{LampAtlasSide: 1024, DecalAtlasSide: 256})
	draw := func(stages [2]string) rt.Picture {
		s := testScene{r: r, scope: r.NewScope("scene"), frame: rt.Flat(), lit: stages[1] != ""}
		defer s.scope.Release()
		if stages != [2]string{} {
			s.shader = v2.shader(s.scope, stages[0], stages[1])
		}
		build(&s)
		return rt.Capture(t, r, &s.frame)
	}
	want := draw([2]string{})
	if light := want.Mean(1); light < 0.05 || light > 0.7 {
		t.Fatalf("with a mean light of %g, the picture can show no difference", light)
	}
	for _, stages := range stages {
		// Rounding may tip a pixel on an edge.
		if n := draw(stages).Differing(want); n > 4 {
			t.Errorf("with %q, %d pixels differ from the standard shaders'", stages, n)
		}
	}
}

// fourTexels is a texture in which no two channels or texels agree. It also serves as a normal map.
func fourTexels(scope vkmem.Scope) tex.Texture {
	texels := []byte{90, 160, 250, 255, 170, 100, 220, 140, 200, 180, 190, 60, 110, 70, 235, 210}
	return rt.Must(tex.New(scope, tex.Pixels{Width: 2, Height: 2, Data: texels}, tex.Config{Space: tex.Linear, Nearest: true}))
}

func TestFrozenShadersAreLitAndBakedByEveryKindOfLight(t *testing.T) {
	wantAsStandard(t, func(s *testScene) {
		f := &s.frame
		f.Camera, f.ExposureStops = render3d.LookAt(mgl32.Vec3{0.3, 1.8, 2.6}, mgl32.Vec3{0, 0.3, 0}), -2
		f.Sun = render3d.Sun{Towards: mgl32.Vec3{2, 3, 1}, Color: rt.White, Lux: 2, Shadows: render3d.Shadows{Distance: 8, Cascades: 2, Resolution: 256}}
		f.Sky = render3d.Sky{Zenith: mgl32.Vec3{0.2, 0.3, 0.6}, Horizon: rt.Grey(0.3), Ground: mgl32.Vec3{0.2, 0.1, 0}}
		panorama := tex.PaintPanorama(32, func(d mgl32.Vec3) mgl32.Vec3 { return d.Add(rt.White).Mul(0.4) })
		sky := rt.Must(tex.NewEnvironment(s.scope, panorama, tex.EnvironmentConfig{Side: 16}))
		f.Sky.Environments = [2]render3d.SkyImage{{Environment: sky, Intensity: 0.5, TurnDegrees: 40}, {Environment: sky, Intensity: 0.7, TurnDegrees: 200}}
		f.Fog = render3d.Fog{Color: mgl32.Vec3{0.4, 0.5, 0.6}, Density: 0.08, Falloff: 0.5}
		f.Lights = []render3d.Light{
			{Position: mgl32.Vec3{1.2, 0.4, 1}, Color: rt.Blue, Intensity: 1, Range: 2},
			{Kind: model.DirectionalLight, Direction: mgl32.Vec3{0, -1, -1}, Color: rt.Green, Intensity: 0.5},
		}
		f.Effects.AmbientOcclusion.Radius = 1
		for _, light := range []model.Light{
			{Position: mgl32.Vec3{-0.1, 1, 0.6}, Color: mgl32.Vec3{1, 0.6, 0.3}, Intensity: 4, Range: 5},
			{Kind: model.SpotLight, Position: mgl32.Vec3{0.7, 2, -0.4}, Direction: mgl32.Vec3{0, -1, 0.3}, Color: rt.Green, Intensity: 9, Range: 5, InnerDegrees: 15, OuterDegrees: 30},
		} {
			rt.Must(lighting.NewLamp(s.scope, lighting.LampConfig{Light: light}))
		}

		plaster := model.MaterialConfig{BaseColor: mgl32.Vec4{0.8, 0.8, 0.8, 1}, Roughness: 0.6}
		s.place(model.Box(6, 0.2, 6), plaster, 0, -0.1, 0).SetMask(3)
		s.place(model.Box(0.5, 0.5, 0.5), plaster, -0.6, 0.25, 0.3) // It lacks the decal's mask.
		s.place(model.Box(0.2, 2, 3), model.MaterialConfig{Roughness: 0.6, Emissive: mgl32.Vec3{0.6, 0.1, 0}}, -1.5, 1, 0)
		s.place(model.Sphere(0.45, 12), model.MaterialConfig{Metallic: 1, Roughness: 0.2}, 0.6, 0.45, 0)
		texels := fourTexels(s.scope)
		rt.Must(lighting.NewDecal(s.scope, lighting.DecalConfig{
			BaseColor: mgl32.Vec4{1, 0.5, 1, 0.9}, Metallic: 0.7, Roughness: 0.8, Emissive: mgl32.Vec3{0, 0.3, 0.1}, Mask: 2,
			BaseColorMap: texels, MetallicRoughnessMap: texels, NormalMap: texels, EmissiveMap: texels,
			Channels: lighting.DecalColor | lighting.DecalNormal | lighting.DecalRoughness | lighting.DecalMetallic | lighting.DecalEmissive,
		}, lighting.DecalTransform(mgl32.Vec3{-0.4, 0, 0.6}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{1.2, 1.2, 2}, 20)))

		volume := rt.Must(lighting.NewProbeVolume(s.scope, lighting.ProbeVolumeConfig{Min: mgl32.Vec3{-1.4, 0, -1}, Max: mgl32.Vec3{-0.4, 1, 1}, Spacing: 0.7}))
		room := rt.Must(lighting.NewReflectionProbe(s.scope, lighting.ReflectionProbeConfig{Min: mgl32.Vec3{-1.4, 0, -1}, Max: mgl32.Vec3{0.6, 2, 1}, Blend: 0.4}))
		rt.Check(t, errors.Join(volume.Bake(lighting.BakeConfig{Bounces: 2}), room.Bake(lighting.BakeConfig{}), s.r.FinishBakes(f)))
	}, frozenBoth)
}

// light gives a scene a sun and a sky, and a backdrop of several colours in the standard shader.
func (s *testScene) light() {
	s.frame.Sun = render3d.Sun{Towards: mgl32.Vec3{1, 1, 2}, Color: rt.White, Lux: 2}
	s.frame.Sky = render3d.Sky{Zenith: mgl32.Vec3{0.2, 0.4, 0.8}, Horizon: rt.Grey(0.4), Ground: mgl32.Vec3{0.3, 0.1, 0}}
	rt.Place(s.scope, rt.Shape(s.scope, model.Quad(2, 2), model.MaterialConfig{BaseColorMap: fourTexels(s.scope), Unlit: true}), 0, 0, -1)
}

func TestFrozenShadersDrawEveryMapAndExtension(t *testing.T) {
	wantAsStandard(t, func(s *testScene) {
		s.light()
		m := fourTexels(s.scope)
		config := model.MaterialConfig{
			BaseColor: mgl32.Vec4{1, 0.8, 0.6, 1}, Metallic: 0.6, Roughness: 0.5, NormalScale: 0.7, IOR: 1.7,
			BaseColorMap: m, MetallicRoughnessMap: m, NormalMap: m, OcclusionMap: m, EmissiveMap: m,
			Clearcoat:    model.Clearcoat{Strength: 0.9, Roughness: 0.4, NormalScale: 0.5, StrengthMap: m, RoughnessMap: m, NormalMap: m},
			Sheen:        model.Sheen{Color: mgl32.Vec3{0.8, 0.2, 0.5}, Roughness: 0.6, ColorMap: m, RoughnessMap: m},
			Specular:     model.Specular{Strength: 0.8, Color: mgl32.Vec3{3, 1, 0.5}, StrengthMap: m, ColorMap: m},
			Iridescence:  model.Iridescence{Strength: 0.7, IOR: 1.8, MinNanometers: 200, MaxNanometers: 600, StrengthMap: m, ThicknessMap: m},
			Anisotropy:   model.Anisotropy{Strength: 0.85, TurnDegrees: 30, Map: m},
			Transmission: model.Transmission{Strength: 0.3, Thickness: 0.2, StrengthMap: m, ThicknessMap: m},
		}
		s.place(model.Sphere(0.6, 12), config, -0.4, 0.4, 0)
		config.Metallic, config.Roughness, config.Sheen.Color = 0, 0.1, rt.Grey(0.05)
		config.Transmission.Strength, config.Transmission.Thickness, config.Transmission.Dispersion = 1, 0.9, 8
		config.Transmission.AttenuationColor, config.Transmission.AttenuationDistance = mgl32.Vec3{0.9, 0.7, 0.4}, 1
		// The scale reaches the fragment stage as the length of the normal.
		s.place(model.Sphere(0.3, 12), config, 0, 0, 0).SetTransform(mgl32.Translate3D(0.4, -0.4, 0).Mul4(mgl32.Scale3D(2, 2, 2)))
	}, frozenVertex, frozenFragment)
}

func TestFrozenShadersFlashFadeBlendAndAreOutlined(t *testing.T) {
	wantAsStandard(t, func(s *testScene) {
		s.light()
		s.frame.ToneMap = render3d.Neutral
		texels := fourTexels(s.scope)
		for i, config := range []model.MaterialConfig{
			{Alpha: model.Masked, AlphaCutoff: 0.4}, {Alpha: model.Blended}, {Alpha: model.Additive}, {ExactColor: true},
		} {
			config.BaseColor, config.BaseColorMap, config.Unlit = mgl32.Vec4{0.9, 0.3, 0.1, 1}, texels, true
			a := s.place(model.Quad(0.75, 0.75), config, float32(i%2)-0.5, float32(i/2)-0.5, 0)
			a.SetFlash(mgl32.Vec3{0.1, 0.4, 0.2})
			if a.SetOpacity(0.7); i == 0 {
				a.SetOutline(actor.Outline{Color: rt.Green, Width: 2, Silhouette: mgl32.Vec4{1, 1, 0, 1}})
			}
		}
		rt.Place(s.scope, rt.Card(s.scope, 0.4, rt.Blue), -0.2, -0.2, 1) // It hides a corner of the outlined one.
	}, frozenVertex, frozenFragment)
}

// morphedSquare loads a square with two morph targets, whose weights are in both sets of a skin. It returns the second joint too.
func morphedSquare(scope vkmem.Scope) (model.Model, model.Joint) {
	var f gltfbuild.File
	each := func(numbers ...float32) []float32 { return slices.Repeat(numbers, 4) }
	p := f.Quad()
	p.Attributes["JOINTS_0"], p.Attributes["JOINTS_1"] = gltfbuild.AddNumbers(&f, "VEC4", make([]uint16, 16)...), gltfbuild.AddNumbers(&f, "VEC4", slices.Repeat([]uint16{1, 0, 0, 0}, 4)...)
	p.Attributes["WEIGHTS_0"], p.Attributes["WEIGHTS_1"] = f.AddFloats("VEC4", each(0.2, 0.2, 0.1, 0.1)...), f.AddFloats("VEC4", each(0.4, 0, 0, 0)...)
	for _, corners := range [][]float32{{0, 0, 0, 0.8, 0, 0, 0, 0, 0, 0, 0, 0}, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0}} {
		p.Targets = append(p.Targets, gltfbuild.Attributes{"POSITION": f.AddFloats("VEC3", corners...), "NORMAL": f.AddFloats("VEC3", corners...)})
	}
	skin := f.AddSkin(gltfbuild.Skin{Joints: []int{f.AddNode(gltfbuild.Node{Name: "first"}), f.AddNode(gltfbuild.Node{Name: "second"})}})
	f.AddNode(gltfbuild.Node{Name: "square", Mesh: new(f.AddMesh(p)), Skin: &skin, Weights: []float32{0.5, 0.25}})
	m := rt.Must(model.Load(scope, folderOf(&f), "test.glb"))
	second, _ := m.Joint("second")
	return m, second
}

// What pass.frag shows.
const (
	passColor = iota
	passUV
	passSize
	passDepth
	passPosition
	passTextures
	passParams
	passNormal
	passMotion
	passSun
)

func frozenPass(scope vkmem.Scope, shown float32) render3d.Pass {
	return render3d.Pass{Shader: rt.Must(render3d.NewPassShader(scope, "pass", v2.code("pass.frag"))), Params: [8]mgl32.Vec4{7: {3: shown}}}
}

func TestAFrozenVertexShaderHasTheMotionOfPosesAndLayers(t *testing.T) {
	wantAsStandard(t, func(s *testScene) {
		f, unlit := &s.frame, s.material(model.MaterialConfig{Unlit: true})
		square, joint := morphedSquare(s.scope)
		a := rt.Must(actor.New(s.scope, square, mgl32.Translate3D(-0.5, 0, 0).Mul4(mgl32.Scale3D(0.3, 0.3, 0.3))))
		rt.Check(t, a.SetMaterial(rt.Must(model.NewMaterial(s.scope, unlit))))
		s.stream(t, rt.Shape(s.scope, model.Quad(0.4, 1.6), unlit), mgl32.Vec3{0.5, 0, 0})
		f.History, f.Effects.Passes = rt.Must(render3d.NewHistory(s.scope, "view")), []render3d.Pass{frozenPass(s.scope, passMotion)}
		a.SetOverride(joint, actor.Override{Translation: &mgl32.Vec3{0, -1, 0}})
		rt.Check(t, s.r.Render(f))

		f.Seconds, f.Wind, f.Camera.Position = 1, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0.125, 0.0625, 10}
		a.SetOverride(joint, actor.Override{Translation: &mgl32.Vec3{0, 2, 0}})
		a.SetTransform(mgl32.Translate3D(0.2, 0, 0).Mul4(a.Transform()))
		body, _ := square.Joint("square")
		a.SetMorphWeight(body, 1, 1.5)
	}, frozenVertex)
}

func TestAFrozenVertexShaderHasTheMotionThatItMakes(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope, frame := r.Root(), rt.Flat()
	config := model.MaterialConfig{Shader: v2.shader(scope, "moved.vert", ""), Unlit: true, Params: [8]mgl32.Vec4{3: {0.25}}, Padding: 1}
	square := shadedQuad(scope, config, 1, 0, 0, 0)
	frame.History, frame.Effects.Passes = rt.Must(render3d.NewHistory(scope, "view")), []render3d.Pass{frozenPass(scope, passMotion)}
	frame.Seconds = -1
	square.SetParams(mgl32.Vec4{0, 0.5})
	rt.Check(t, r.Render(&frame))
	frame.Seconds = 0
	square.SetParams(mgl32.Vec4{})
	// The view is 2 m wide, and its v runs downwards.
	rt.Capture(t, r, &frame).Want(rt.Middle, rt.Middle, mgl32.Vec3{0.5 + 0.25/2, 0.5 + 0.5/2, 0})
}

func TestAFrozenPassSeesEachOfItsInputs(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope, frame, pass := r.Root(), rt.Flat(), frozenPass(r.Root(), 0)
	// The card fills the top right quarter of a view that is shaded at half its size, and is 9 m from the camera.
	rt.Place(scope, rt.Card(scope, 1, mgl32.Vec3{1.6, 0.4, 0.2}), 0.5, 0.5, 1)
	const x, y, u, v = 16 + 24, 24 + 8, 24.5 / 32, 8.5 / 32
	look := render3d.Look{ToneMap: render3d.NoToneMap, RenderScale: 0.5}
	camera := render3d.Camera{Position: mgl32.Vec3{0, 0, 10}, OrthoHeight: 2, Near: 1, Far: 21}
	frame.Views = []render3d.View{{Camera: camera, Area: image.Rect(16, 24, 48, 56), Look: &look, History: rt.Must(render3d.NewHistory(scope, "view"))}}
	frame.Seconds, frame.Sun = 7.5, render3d.Sun{Towards: mgl32.Vec3{0, 3, 4}, Color: mgl32.Vec3{1, 1, 0.5}, Lux: 1}
	pass.Params = [8]mgl32.Vec4{{0.5, 0.25, 0.125, 1}, {0.1}, {0.2}, {0, 0.1}, {0, 0.2}, {0, 0, 0.1}, {0, 0, 0.2}, {0, 0, 0.4}}
	pass.Textures = [4]tex.Texture{shaderTexels(scope, 255, 0, 0, 0), shaderTexels(scope, 0, 102, 0, 0), shaderTexels(scope, 0, 0, 51, 0), shaderTexels(scope, 0, 0, 0, 153)}
	both := map[float32]mgl32.Vec3{
		passDepth: {9.0 / 20, 0.6, 7.5 / 20}, passPosition: {0.25 + u/2, 0.75 - v/2, 0.75}, passTextures: {0.6, 0.24, 0.12},
		passParams: {0.8, 0.55, 0.825}, passNormal: {0.5, 0.5, 1}, passMotion: {0.5, 0.5, 0}, passSun: {0, 0.6, 0.4},
	}
	for after, own := range map[bool]map[float32]mgl32.Vec3{
		false: {passColor: {0.8, 0.1, 0.025}, passUV: {u, v, 0}, passSize: {0.125, 0.125, 0.75}},
		true:  {passColor: {0.5, 0.1, 0.025}, passUV: {u, v, 1}, passSize: {0.25, 0.25, 0.75}},
	} {
		for _, cases := range []map[float32]mgl32.Vec3{both, own} {
			for shown, want := range cases {
				pass.AfterToneMap, pass.Params[7][3] = after, shown
				look.Effects.Passes = []render3d.Pass{pass}
				if got := rt.Capture(t, r, &frame).RGBAAt(x, y); rt.Distance(got, rt.Encode(want)) > 3 {
					t.Errorf("case %g with AfterToneMap %v is %v, want %v", shown, after, got, rt.Encode(want))
				}
			}
		}
	}

	// A pass hands on the mark of an exact colour, most of which Neutral would take away.
	dark := mgl32.Vec3{0.033, 0.033, 0.045}
	shadedQuad(scope, model.MaterialConfig{BaseColor: dark.Vec4(1), Unlit: true, ExactColor: true}, 2, 0, 0, 2)
	look.ToneMap, look.Effects.Passes = render3d.Neutral, []render3d.Pass{{Shader: pass.Shader, Params: [8]mgl32.Vec4{{1, 1, 1, 1}}}}
	rt.Capture(t, r, &frame).Want(x, y, dark)
}
