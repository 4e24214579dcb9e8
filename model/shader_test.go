package model_test

import (
	"context"
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// A version of the shader interface is the folder of the test shaders that were compiled against it.
type version string

const v1, v2 version = "testdata/frozen/v1/", "testdata/frozen/v2/"

// latest is compiled again whenever the include is corrected.
const latest version = "testdata/shaders/"

func inEachVersion(t *testing.T, test func(*testing.T, version)) {
	t.Run("v1", func(t *testing.T) { test(t, v1) })
	t.Run("v2", func(t *testing.T) { test(t, v2) })
}

// code is the SPIR-V of a test shader, or nil for "".
func (v version) code(name string) []byte {
	if name == "" {
		return nil
	}
	return rt.Must(os.ReadFile(string(v) + name + ".spv"))
}

func (v version) shader(scope vkmem.Scope, vertex, fragment string) model.Shader {
	return rt.Must(model.NewShader(scope, model.ShaderConfig{Name: vertex + fragment, Vertex: v.code(vertex), Fragment: v.code(fragment)}))
}

// shaderTexels is a texture of one linear texel in each layer.
func shaderTexels(scope vkmem.Scope, texels ...byte) tex.Texture {
	return rt.Must(tex.New(scope, tex.Pixels{Width: 1, Height: 1, Layers: len(texels) / 4, Data: texels}, tex.Config{Space: tex.Linear}))
}

// shadedQuad places a square that faces the camera of rt.Flat.
func shadedQuad(scope vkmem.Scope, config model.MaterialConfig, side, x, y, z float32) actor.Actor {
	return rt.Place(scope, rt.Shape(scope, model.Quad(side, side), config), x, y, z)
}

// inScopes returns a function that runs a subtest with a scope of its own.
func inScopes(t *testing.T, r *render3d.Renderer) func(string, func(*testing.T, vkmem.Scope)) {
	return func(name string, test func(*testing.T, vkmem.Scope)) {
		t.Run(name, func(t *testing.T) {
			scope := r.NewScope(name)
			defer scope.Release()
			test(t, scope)
		})
	}
}

// What probe.frag shows.
const (
	probeMaterial = iota
	probeInstance
	probeTime
	probeEye
	probeForward
	probePosition
	probeTextures
	probeArrays
)

func TestAFragmentShaderSeesWhatTheIncludeOffers(t *testing.T) { inEachVersion(t, probeTheInclude) }

func probeTheInclude(t *testing.T, v version) {
	r := rt.Open(t, render3d.Config{})
	run, shader := inScopes(t, r), v.shader(r.Root(), "", "probe.frag")
	probe := func(what float32, first mgl32.Vec4) model.MaterialConfig {
		return model.MaterialConfig{Shader: shader, Params: [8]mgl32.Vec4{0: first, 7: {3: what}}}
	}

	run("material parameters", func(t *testing.T, scope vkmem.Scope) {
		frame, material := rt.Flat(), rt.Must(model.NewMaterial(scope, probe(probeMaterial, mgl32.Vec4{0.1, 0.4, 0.8})))
		rt.Check(t, shadedQuad(scope, model.MaterialConfig{}, 1, 0, 0, 0).SetMaterial(material))
		rt.Capture(t, r, &frame).Want(32, 32, mgl32.Vec3{0.1, 0.4, 0.8})
		rt.Check(t, material.Update(probe(probeMaterial, mgl32.Vec4{0.7, 0.2, 0})))
		rt.Capture(t, r, &frame).Want(32, 32, mgl32.Vec3{0.7, 0.2, 0})
	})

	run("actor parameters", func(t *testing.T, scope vkmem.Scope) {
		frame, m := rt.Flat(), rt.Shape(scope, model.Quad(0.5, 0.5), probe(probeInstance, mgl32.Vec4{}))
		frame.Background = mgl32.Vec3{1, 1, 1}
		first := rt.Place(scope, m, -0.75, 0, 0)
		first.SetParams(mgl32.Vec4{1, 0.5, 0, 0.5})
		rt.Place(scope, m, 0, 0, 0).SetParams(mgl32.Vec4{0, 0.3, 0.6, 1})
		rt.Place(scope, m, 0.75, 0, 0)
		picture := rt.Capture(t, r, &frame)
		picture.Want(8, 32, mgl32.Vec3{0.5, 0.25, 0})
		picture.Want(32, 32, mgl32.Vec3{0, 0.3, 0.6})
		picture.Want(56, 32, mgl32.Vec3{})
		first.SetParams(mgl32.Vec4{0, 1, 0, 1})
		rt.Capture(t, r, &frame).Want(8, 32, mgl32.Vec3{0, 1, 0})
	})

	run("streamed parameters", func(t *testing.T, scope vkmem.Scope) {
		layer := rt.Must(stream.NewLayer(scope, stream.Config{
			Models: []model.Model{rt.Shape(scope, model.Quad(0.5, 0.5), probe(probeInstance, mgl32.Vec4{}))}, Radius: 32, MaxInstances: 100,
			Fill: func(_ context.Context, cell stream.Cell, out *stream.Batch) error {
				if cell == (stream.Cell{}) {
					out.Add(stream.Instance{Position: mgl32.Vec3{-0.5, 0, 0}, Params: mgl32.Vec4{1, 0.5, 0, 0.5}})
					out.Add(stream.Instance{Position: mgl32.Vec3{0.5, 0, 0}, Params: mgl32.Vec4{0, 0.3, 0.6, 1}})
				}
				return nil
			},
		}))
		rt.Check(t, errors.Join(layer.Update(mgl32.Vec3{}), layer.Wait(t.Context())))
		frame := rt.Flat()
		picture := rt.Capture(t, r, &frame)
		picture.Want(16, 32, mgl32.Vec3{0.5, 0.25, 0})
		picture.Want(48, 32, mgl32.Vec3{0, 0.3, 0.6})
	})

	run("time", func(t *testing.T, scope vkmem.Scope) {
		shadedQuad(scope, probe(probeTime, mgl32.Vec4{}), 1, 0, 0, 0)
		frame := rt.Flat()
		for _, fraction := range []float32{0.25, 0.75} {
			frame.Seconds = 100 + float64(fraction)
			rt.Capture(t, r, &frame).Want(32, 32, mgl32.Vec3{fraction, fraction / 2, 0})
		}
	})

	run("camera", func(t *testing.T, scope vkmem.Scope) {
		frame := rt.Flat()
		frame.Camera = render3d.LookAt(mgl32.Vec3{7, 2, 12}, mgl32.Vec3{4, 2, 8})
		for what, want := range map[float32]mgl32.Vec3{
			probeEye: {7. / 16, 2. / 16, 12. / 16}, probeForward: {0.8, 0.5, 0.9}, probePosition: {4. / 16, 2. / 16, 8. / 16},
		} {
			quad := shadedQuad(scope, probe(what, mgl32.Vec4{}), 2, 4, 2, 8)
			rt.Capture(t, r, &frame).Want(32, 32, want)
			quad.Release()
		}
	})

	run("textures and arrays", func(t *testing.T, scope vkmem.Scope) {
		textures, arrays := probe(probeTextures, mgl32.Vec4{}), probe(probeArrays, mgl32.Vec4{2, 1})
		shadedQuad(scope, textures, 1, -0.5, -0.5, 0)
		shadedQuad(scope, arrays, 1, 0.5, -0.5, 0)
		textures.Textures = [4]tex.Texture{
			shaderTexels(scope, 255, 0, 0, 0), shaderTexels(scope, 0, 102, 0, 0), shaderTexels(scope, 0, 0, 51, 0), shaderTexels(scope, 0, 0, 0, 153),
		}
		arrays.Arrays = [2]tex.Texture{
			shaderTexels(scope, 0, 0, 0, 0, 9, 9, 9, 9, 255, 102, 255, 255), shaderTexels(scope, 0, 0, 0, 0, 51, 255, 255, 255),
		}
		if v == v2 {
			arrays.Arrays[1] = tex.Texture{}
		}
		shadedQuad(scope, textures, 1, -0.5, 0.5, 0)
		shadedQuad(scope, arrays, 1, 0.5, 0.5, 0)
		frame := rt.Flat()
		picture := rt.Capture(t, r, &frame)
		picture.Want(16, 16, mgl32.Vec3{0.6, 0.24, 0.12})
		picture.Want(48, 16, map[version]mgl32.Vec3{v1: {0.2, 0.4, 1}, v2: {1, 0.4, 1}}[v]) // Only version 1 has array1.
		picture.Want(16, 48, mgl32.Vec3{1, 1, 1})                                           // those not given are white
		picture.Want(48, 48, mgl32.Vec3{1, 1, 1})
	})

	run("blending and order", func(t *testing.T, scope vkmem.Scope) {
		frame := rt.Flat()
		frame.Background = mgl32.Vec3{0, 0, 1}
		far, near := probe(probeMaterial, mgl32.Vec4{1, 0, 0, 0.5}), probe(probeMaterial, mgl32.Vec4{0, 1, 0, 0.5})
		for _, c := range []struct {
			nearAlpha model.AlphaMode
			farOrder  int
			want      mgl32.Vec3
		}{
			{model.Blended, 0, mgl32.Vec3{0.25, 0.5, 0.25}},
			{model.Blended, 1, mgl32.Vec3{0.5, 0.25, 0.25}},
			{model.Blended, math.MaxInt, mgl32.Vec3{0.5, 0.25, 0.25}},
			{model.Additive, 0, mgl32.Vec3{0.5, 0.5, 0.5}},
		} {
			far.Alpha, far.Order, near.Alpha = model.Blended, c.farOrder, c.nearAlpha
			pair := scope.NewScope("pair")
			shadedQuad(pair, near, 1, 0, 0, 1)
			shadedQuad(pair, far, 1, 0, 0, 0)
			rt.Capture(t, r, &frame).Want(32, 32, c.want)
			pair.Release()
		}
	})

	run("fog", func(t *testing.T, scope vkmem.Scope) {
		shadedQuad(scope, probe(probeMaterial, mgl32.Vec4{1, 0, 0, 1}), 1, 0, 0, 0)
		frame := rt.Flat()
		frame.Fog = render3d.Fog{Color: mgl32.Vec3{0, 1, 0}, Density: 0.1}
		rt.Capture(t, r, &frame).Want(32, 32, mgl32.Vec3{1 / math.E, 1 - 1/math.E, 0})
	})
}

func TestShadeLightsASurfaceAsTheStandardMaterialDoes(t *testing.T) {
	inEachVersion(t, shadeLikeTheStandard)
}

func shadeLikeTheStandard(t *testing.T, v version) {
	r := rt.Open(t, render3d.Config{})
	scope, frame := r.Root(), render3d.Daylight()
	frame.Camera, frame.Sky.Drawn = render3d.LookAt(mgl32.Vec3{0, 0, 3}, mgl32.Vec3{}), false
	frame.Lights = []render3d.Light{{Position: mgl32.Vec3{-2, -1, 2}, Color: mgl32.Vec3{0, 0, 1}, Intensity: 400_000, Range: 10}}
	color := mgl32.Vec4{0.8, 0.4, 0.2, 1}
	ball := rt.Place(scope, rt.Shape(scope, model.Sphere(1, 16), model.MaterialConfig{BaseColor: color, Metallic: 0.5, Roughness: 0.3}), 0, 0, 0)
	standard := rt.Capture(t, r, &frame)
	if n := standard.Count(mgl32.Vec3{}); n > rt.Side*rt.Side*3/4 {
		t.Fatalf("%d pixels are black", n)
	}
	config := model.MaterialConfig{Shader: v.shader(scope, "", "lit.frag"), Params: [8]mgl32.Vec4{color, {0.5, 0.3}}}
	rt.Check(t, ball.SetMaterial(rt.Must(model.NewMaterial(scope, config))))
	if n := rt.Capture(t, r, &frame).Differing(standard); n > 0 {
		t.Errorf("%d pixels differ", n)
	}
}

func TestAVertexShaderMovesAMeshAndItsShadow(t *testing.T) { inEachVersion(t, moveMeshAndShadow) }

func moveMeshAndShadow(t *testing.T, v version) {
	r := rt.Open(t, render3d.Config{})
	run, green := inScopes(t, r), mgl32.Vec3{0, 1, 0}
	moved := model.MaterialConfig{Shader: v.shader(r.Root(), "moved.vert", "painted.frag"), Textures: [4]tex.Texture{shaderTexels(r.Root(), 0, 255, 0, 255)}}

	run("padding keeps it from being culled", func(t *testing.T, scope vkmem.Scope) {
		frame, config := rt.Flat(), moved
		config.Params[2] = mgl32.Vec4{-20, 0, 0}
		material := rt.Must(model.NewMaterial(scope, config))
		mesh := rt.Must(model.NewMesh(scope, "quad", model.Quad(1, 1)))
		rt.Place(scope, rt.Must(model.New(scope, "quad", model.Part{Mesh: mesh, Material: material})), 20, 0, 0).SetParams(mgl32.Vec4{0.5, 0.5, 0})
		if n := rt.Capture(t, r, &frame).Count(green); n != 0 {
			t.Errorf("without padding it is not culled, and covers %d pixels", n)
		}
		config.Padding = 21
		rt.Check(t, material.Update(config))
		picture := rt.Capture(t, r, &frame)
		if picture.Want(48, 16, green); picture.Count(green) != 32*32 {
			t.Errorf("it covers %d pixels", picture.Count(green))
		}
	})

	// The sun is at 45° to the right, so what is a metre in front of the wall shades it a metre to the left.
	wall := model.MaterialConfig{Shader: v.shader(r.Root(), "", "lit.frag"), Params: [8]mgl32.Vec4{{1, 1, 1}, {0, 1}}}
	shadedQuad(r.Root(), wall, 4, 0, 0, 0)
	frame := rt.Flat()
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{1, 0, 1}, Color: mgl32.Vec3{1, 1, 1}, Lux: 3, Shadows: render3d.Shadows{Distance: 20, Cascades: 1, Resolution: 512}}
	for _, c := range []struct {
		name        string
		alpha       model.AlphaMode
		noShadow    bool
		left, right bool // whether each half of the square shades the wall
	}{
		{"opaque", model.Opaque, false, true, true},
		{"masked by the fragment shader", model.Masked, false, true, false},
		{"without a shadow", model.Opaque, true, false, false},
	} {
		run(c.name, func(t *testing.T, scope vkmem.Scope) {
			config := moved
			config.Alpha, config.NoShadows, config.Padding, config.Params[2] = c.alpha, c.noShadow, 1, mgl32.Vec4{0, 1, 0}
			shadedQuad(scope, config, 0.75, 0.5, -0.5, 1)
			picture := rt.Capture(t, r, &frame)
			picture.Want(42, 16, green)
			for at, want := range map[[2]int]bool{{10, 16}: c.left, {22, 16}: c.right, {16, 48}: false} {
				if got := picture.RGBAAt(at[0], at[1]); want && got.R > 10 || !want && got.R < 180 {
					t.Errorf("the wall at %v is %v, and its being in shadow should be %t", at, got, want)
				}
			}
		})
	}
}

func TestAShaderReadsTheOpaqueSceneBehindIt(t *testing.T) { inEachVersion(t, readBehind) }

func readBehind(t *testing.T, v version) {
	r := rt.Open(t, render3d.Config{})
	scope, frame := r.Root(), rt.Flat()
	frame.Background = mgl32.Vec3{0, 0.1, 0}
	shadedQuad(scope, model.MaterialConfig{Unlit: true, BaseColor: mgl32.Vec4{0, 0.8, 0, 1}}, 1, -0.5, 0.5, -2)
	shadedQuad(scope, model.MaterialConfig{Unlit: true, BaseColor: mgl32.Vec4{0, 0.4, 0, 1}}, 0.75, -0.5, -0.5, -4)
	shadedQuad(scope, model.MaterialConfig{Unlit: true, BaseColor: mgl32.Vec4{1, 1, 0, 1}}, 0.25, 0.5, -0.5, 1)
	// It takes its colour from half the picture lower down.
	glass := model.MaterialConfig{Shader: v.shader(scope, "", "behind.frag"), Alpha: model.Blended, ReadsBehind: true, Params: [8]mgl32.Vec4{{0, 32}}}
	shadedQuad(scope, glass, 1.5, 0, 0, 0)
	for _, samples := range []int{1, 4} {
		r.SetSamples(samples)
		for _, camera := range []render3d.Camera{rt.Flat().Camera, {Position: mgl32.Vec3{0, 0, 40}, FovDegrees: 2.864}} {
			frame.Camera = camera
			picture := rt.Capture(t, r, &frame)
			if got := r.Stats().Samples; got != samples {
				t.Fatalf("%d samples, want %d", got, samples)
			}
			picture.Want(16, 16, mgl32.Vec3{0.4, 0, 0.25})
			picture.Want(16, 48, mgl32.Vec3{0.1, 0, 0.5})
			picture.Want(36, 16, mgl32.Vec3{0.1, 0, 1}) // the background
			picture.Want(48, 48, mgl32.Vec3{1, 1, 0})   // what is in front still hides it
			picture.Want(5, 16, mgl32.Vec3{0, 0.8, 0})
		}
	}
}

func TestAShadersPipelinesAreCountedAndReleased(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	frame := rt.Flat()
	type counts struct{ shaders, modules, pipelines int64 }
	count := func() (c counts) {
		rt.Check(t, errors.Join(r.Render(&frame), r.Settle()))
		var s vkmem.Snapshot
		r.Root().ReadSnapshot(&s)
		live := map[string]int64{}
		for _, o := range s.Objects {
			live[o.Type] = o.Live
		}
		return counts{s.Records.Shaders.Live, live["VkShaderModule"], live["VkPipeline"]}
	}
	// The first actor makes the renderer build what it keeps for itself.
	warm := r.NewScope("warm")
	shadedQuad(warm, model.MaterialConfig{Unlit: true}, 1, 0, 0, 0)
	before := count()
	warm.Release()
	want := func(when string, shaders, modules, pipelines int64) {
		t.Helper()
		if got, want := count(), (counts{before.shaders + shaders, before.modules + modules, before.pipelines + pipelines}); got != want {
			t.Errorf("%s: %+v, want %+v", when, got, want)
		}
	}

	first, second := r.NewScope("first"), r.NewScope("second")
	shader := v2.shader(first, "moved.vert", "painted.frag")
	want("made", 1, 2, 0)
	retained := rt.Must(shader.Retain(second))
	if first.Release(); shader.Valid() || !retained.Valid() {
		t.Error("releasing a scope must end its own handle, and no other")
	}
	if _, err := model.NewMaterial(second, model.MaterialConfig{Shader: shader}); !errors.Is(err, vkmem.ErrStale) {
		t.Errorf("a material of a stale shader: %v", err)
	}
	shadedQuad(second, model.MaterialConfig{Shader: retained}, 1, 0, 0, 0)
	shadedQuad(second, model.MaterialConfig{Shader: retained, BaseColor: mgl32.Vec4{1, 0, 0, 1}}, 1, 0, 0, 0)
	want("drawn in two like materials", 1, 2, 1)
	shadedQuad(second, model.MaterialConfig{Shader: retained, Alpha: model.Masked}, 1, 0, 0, 0)
	retained.Release()
	want("masked too, and held only by materials", 1, 2, 2)
	rt.Check(t, r.Render(&frame)) // so that its pipelines are in flight
	second.Release()
	want("released", 0, 0, 0)

	source := rt.Must(os.ReadFile("testdata/shaders/lit.frag"))
	for words, config := range map[string]model.ShaderConfig{
		"the fragment shader: it is text":               {Fragment: source},
		"the fragment shader: it is cut short":          {Vertex: v2.code("moved.vert"), Fragment: v2.code("lit.frag")[:4001]},
		"the vertex shader: it is a fragment":           {Vertex: v2.code("painted.frag"), Fragment: v2.code("moved.vert")},
		"the fragment shader has the input location 10": {Fragment: v2.code("painted.frag")},
	} {
		config.Name = "water"
		shader, err := model.NewShader(r.Root(), config)
		if shader.Valid() || !errors.Is(err, model.ErrInvalid) || !strings.HasPrefix(err.Error(), `model: shader "water": `+words) {
			t.Errorf("got %v, want %s", err, words)
		}
	}
	want("refused", 0, 0, 0)
}
