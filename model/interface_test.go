package model_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// The frozen shaders stand for those that games have shipped. They were compiled with "glslc -O"
// against the include that their version was released with, and between them use every name that it
// documents. If one draws wrongly, the renderer must be mended, and never the file.
func TestTheFrozenShadersAreNeverCompiledAgain(t *testing.T) {
	for v, hashes := range map[version]map[string]string{
		v1: {
			"behind.frag":  "95814f973f62275208da609ebbe1e6842d0f7c8157eb893e624369ede2d2dcdd",
			"carried.frag": "a9f023805da6348dc62d40aad31d28d051c078e53446aee706f464ec97f34241",
			"lit.frag":     "7cc7826bdafb5ce980e4eca74e05a5ee5a516a7ec1090c7cdcdee93d3f15e633",
			"moved.vert":   "2ff89efdfe53f5bbba1de2e690b6f76f2235a66cd4d3bbfbfc4227f7ef7c601d",
			"names.frag":   "c090b56e7631d954e6e7aa0f87913570351346302beaaaeba1351627ceb5e3ca",
			"names.vert":   "21ba4c5a291c1937ebad69e0a34dadd2db8786ebe41748c841b12ca60b971ca5",
			"painted.frag": "d19eb629b4d374d08a7389c7ef74475fcef668a2b84769e9c5a397243649854b",
			"probe.frag":   "487e6999b109a1dbd8a5a9203c071753d3d08a1f3c0dceada899465abbddfcd5",
		},
		v2: {
			"behind.frag":  "89a78edef82308f1dbd9ded4b18ecb884b2bf6c7521b7a4721b0ab84e6a0ed34",
			"carried.frag": "1ed5f8146c6ca4271dc85b989ea6be8a52758e88a19af6c5fc1ced22afb4bbaa",
			"lit.frag":     "8851bacbf3c2db6c2edce2c83904e138315f4e4fe92ff24e4dce37d993b95545",
			"moved.vert":   "ac99322a7f25d0fe9c4963c64f400d3b3c6bd8ac72e56a2e431a3d8e927eec06",
			"names.frag":   "cd3a9882cccd4839ef144c79cd62160e91e16044e6a4cc4ccc4a41419bd23e16",
			"names.vert":   "58af0bf024e314304a99d11b981e5fb00c2065a45107a5dee952af59492538ee",
			"painted.frag": "6d5b8fa60dc6e82febc54cb94b4bad728c49bd107991a1e699a551612d1d5de5",
			"pass.frag":    "d6f5b126db2f43a0a7bb7eeade8aa84177411a98c9300b95948ccbda3cc6ee92",
			"probe.frag":   "216f7ef1cafd22bfb0ce098c5685d2231d62de6523fe3f5c64f50bc49b886057",
		},
	} {
		for name, want := range hashes {
			if got := fmt.Sprintf("%x", sha256.Sum256(v.code(name))); got != want {
				t.Errorf("%s%s.spv has changed: restore it", v, name)
			}
		}
		if files := rt.Must(filepath.Glob(string(v) + "*.spv")); len(files) != len(hashes) {
			t.Errorf("%d hashes cover the files %v", len(hashes), files)
		}
	}
}

func TestEachDocumentedNameHasItsValue(t *testing.T) { inEachVersion(t, showEachName) }

// showEachName has names.vert and names.frag show each of their cases, in a scene where no two names share a value.
func showEachName(t *testing.T, v version) {
	r := rt.Open(t, render3d.Config{})
	scope, frame := r.Root(), rt.Flat()
	// The pixel that is judged lies at (0.5, 0.25, 0.125) in the world, and a quarter of the way across the square.
	const x, y = 40, 20
	area := image.Rect(4, 8, 64, 48)
	camera := render3d.Camera{Position: mgl32.Vec3{0.5 - 6.5/20, 0.25 - 7.5/20, 8.125}, OrthoHeight: 2}
	frame.Views = []render3d.View{{Camera: camera, Area: area}}
	frame.Seconds, frame.Wind, frame.ExposureStops = 7.5, mgl32.Vec3{0.4, 1, 1.6}, -1
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{0, 3, 4}, Color: mgl32.Vec3{1, 0.5, 0.25}, Lux: 1.6, Shadows: render3d.Shadows{Distance: 20, Cascades: 1, Resolution: 256}}
	frame.Sky = render3d.Sky{Zenith: mgl32.Vec3{0.4, 0.8, 1.2}, Horizon: mgl32.Vec3{0.4, 0.8, 0.6}, Ground: mgl32.Vec3{0.4, 0.8, 0}}
	frame.Fog.Density = 0.05

	quad := model.Quad(2, 2)
	quad.Colors = slices.Repeat([]mgl32.Vec4{{1, 0.6, 0.2, 1}}, 4)
	quad.UVs2, quad.Tangents = slices.Repeat([]mgl32.Vec2{{0.5, 0.75}}, 4), slices.Repeat([]mgl32.Vec4{{0, 1, 0, 1}}, 4)
	square := rt.Place(scope, rt.Shape(scope, quad, model.MaterialConfig{}), 1, 0.25, 0.125)
	square.SetParams(mgl32.Vec4{0.3, 0.1, 0.7, 0})
	config := model.MaterialConfig{
		BaseColor: mgl32.Vec4{1, 0.9, 1, 0.75}, Metallic: 0.5, Roughness: 0.25, Emissive: mgl32.Vec3{0.1, 0.5, 0.3}, Alpha: model.Masked,
		BaseColorMap: shaderTexels(scope, 204, 255, 255, 255), MetallicRoughnessMap: shaderTexels(scope, 0, 102, 153, 255),
		NormalMap: shaderTexels(scope, 128, 128, 255, 255), OcclusionMap: shaderTexels(scope, 51, 0, 0, 255), EmissiveMap: shaderTexels(scope, 255, 153, 255, 255),
		Textures: [4]tex.Texture{shaderTexels(scope, 255, 0, 0, 0), shaderTexels(scope, 0, 102, 0, 0), shaderTexels(scope, 0, 0, 51, 0), shaderTexels(scope, 0, 0, 0, 153)},
		Arrays:   [2]tex.Texture{shaderTexels(scope, 0, 0, 0, 0, 255, 102, 255, 255), shaderTexels(scope, 0, 0, 0, 0, 51, 255, 255, 255)},
		Params:   [8]mgl32.Vec4{{0.1}, {0.2}, {0.4}, {0, 0.1}, {0, 0.2}, {0, 0, 0.1}, {0, 0, 0.3}, {0, 0, 0.5}},
	}
	if v == v2 {
		config.Arrays[1] = tex.Texture{}
	}
	material := rt.Must(model.NewMaterial(scope, config))
	rt.Check(t, square.SetMaterial(material))

	both := map[float32]mgl32.Vec3{
		1: {0.2, 0.5, 0.8}, 2: camera.Position.Mul(1.0 / 16), 3: {0.9, 0.7, 0.4}, 4: {36.5 / 60, 12.5 / 40, 0}, 5: {4.0 / 64, 8.0 / 64, 20.0 / 64},
		6: {0, 0.6, 0.8}, 7: {0.8, 0.4, 0.2}, 8: rt.Grey(0.5), 9: {0.5, 0.25, 0.625}, 10: {0.7, 0.3, 0.9}, 11: {0.6, 0.24, 0.12},
		12: map[version]mgl32.Vec3{v1: {0.2, 0.4, 1}, v2: {1, 0.4, 1}}[v], 13: {0.9, 0.5, 0.25}, 14: config.Emissive, 15: {0.8, 0.4, 1}, 16: {0.2, 0.6, 0},
		17: {0, 1, 0}, 18: {1, 1, 0}, 20: {0, 0, 1}, 21: {1, 0.6, 0.2}, 22: {0.3, 0.1, 0.7}, 23: {0.25, 0.5, 0.75},
	}
	inFragment := map[float32]mgl32.Vec3{
		40: {0.5, 0.25, 0.625}, 41: {0.6, 0.405, 0.15}, 42: {0.3, 0.1, 0.2}, 43: {0.1, 0.3, 0.3}, 44: {0, 0.6, 0.8},
		45: {1, float32(math.Exp(-0.05 * math.Hypot(8, 0.5))), 0}, 46: {0.2, 0.4, 0.273}, 47: {0.2, 0.4, 0.6},
	}
	if v == v2 {
		both[19] = mgl32.Vec3{0.75, 0, math.Pi / 4}
		maps.Copy(inFragment, map[float32]mgl32.Vec3{48: {0.75, 0.65, 0.5}, 49: rt.White, 50: {}, 51: {}})
	}
	for _, stage := range []struct {
		vertex, fragment string
		own              map[float32]mgl32.Vec3
	}{
		{"names.vert", "carried.frag", map[float32]mgl32.Vec3{30: {0, 1, 1}, 31: {0, 0.5, 0.5}, 32: {1, 0.25, 0.125}}},
		{"", "names.frag", inFragment},
	} {
		config.Shader = v.shader(scope, stage.vertex, stage.fragment)
		for _, cases := range []map[float32]mgl32.Vec3{both, stage.own} {
			for which, want := range cases {
				config.Params[7][3] = which
				rt.Check(t, material.Update(config))
				// The normal map cannot be quite flat, and sRGB magnifies what that leaves in a dark channel.
				got, apart := rt.Capture(t, r, &frame).RGBAAt(x, y), float64(0)
				for i, level := range []uint8{got.R, got.G, got.B} {
					apart = max(apart, math.Abs(rt.Decode(level)-float64(want[i])))
				}
				if apart > 0.01 {
					t.Errorf("case %g of %s %s is %v, want %v", which, stage.vertex, stage.fragment, got, rt.Encode(want))
				}
			}
		}
	}
}

// Each stage of either version, alone or with the other, must draw as the standard shaders do.
func TestShadersFollowSkinsAndLayersAndCastTheirShadows(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	frame := rt.Flat()
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{1, 0, 1}, Color: rt.White, Lux: 3, Shadows: render3d.Shadows{Distance: 20, Cascades: 1, Resolution: 256}}
	shadedQuad(r.Root(), model.MaterialConfig{}, 4, 0, 0, -0.5)
	column := rt.Must(model.Load(r.Root(), fstest.MapFS{"column.glb": {Data: gltfbuild.Character(4, 8)}}, "column.glb"))
	bend, _ := column.Clip("Bend")
	// draw shows a bent column and a streamed square. The shaders move them by shift, from that far off.
	draw := func(shader model.Shader, shift mgl32.Vec3) rt.Picture {
		scope := r.NewScope("drawn")
		defer scope.Release()
		config := model.MaterialConfig{Shader: shader, BaseColor: mgl32.Vec4{1, 0, 0, 1}, Params: [8]mgl32.Vec4{{1}, {0, 1}, shift.Vec4(0)}, Padding: 1}
		bent := rt.Place(scope, column, 0.7-shift[0], -1-shift[1], 0)
		bent.Pose(actor.Track{Clip: bend, Seconds: 1, Weight: 1})
		rt.Check(t, bent.SetMaterial(rt.Must(model.NewMaterial(scope, config))))
		layer := rt.Must(stream.NewLayer(scope, stream.Config{
			Models: []model.Model{rt.Shape(scope, model.Quad(0.25, 0.25), config)}, Radius: 32, MaxInstances: 100,
			Fill: func(_ context.Context, cell stream.Cell, out *stream.Batch) error {
				if cell == (stream.Cell{}) {
					out.Add(stream.Instance{Position: mgl32.Vec3{0.75, 0.75, 0}.Sub(shift)})
				}
				return nil
			},
		}))
		rt.Check(t, errors.Join(layer.Update(mgl32.Vec3{}), layer.Wait(t.Context())))
		return rt.Capture(t, r, &frame)
	}
	want := draw(model.Shader{}, mgl32.Vec3{})
	if square, shadow := want.RGBAAt(56, 8), want.Count(rt.Black); square.R < 180 || square.G > 60 || shadow < 200 {
		t.Fatalf("the streamed square is %v, and %d pixels are in shadow", square, shadow)
	}
	inEachVersion(t, func(t *testing.T, v version) {
		for stages, shift := range map[[2]string]mgl32.Vec3{{"moved.vert", ""}: {0.5, 0.25}, {"", "lit.frag"}: {}, {"moved.vert", "lit.frag"}: {0.25, 0.5}} {
			// Rounding may tip a pixel on an edge.
			if n := draw(v.shader(r.Root(), stages[0], stages[1]), shift).Differing(want); n > 4 {
				t.Errorf("with %q, %d pixels differ", stages, n)
			}
		}
	})
}

func TestMaterialsOfBothVersionsShareAFrame(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	inScopes(t, r)("interleaved", func(t *testing.T, scope vkmem.Scope) {
		shaders := []model.Shader{v1.shader(scope, "", "probe.frag"), v2.shader(scope, "", "probe.frag"), {}}
		want := rt.Black
		for i := range 6 {
			color := mgl32.Vec4{3: 0.5}
			color[i%3] = 1
			config := model.MaterialConfig{Shader: shaders[i%3], Alpha: model.Blended, Unlit: true, BaseColor: color, Params: [8]mgl32.Vec4{color}}
			shadedQuad(scope, config, 1, 0, 0, float32(i))
			want = want.Add(color.Vec3()).Mul(0.5)
		}
		rt.Capture(t, r, new(rt.Flat())).Want(32, 32, want)
	})
}
