package render3d_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

func TestSamplesReadNothingFromBeyondATriangle(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{Samples: 4})
	// Only the blue texel in the middle is shown, so any red has come from beyond an edge.
	texels := []byte{255, 0, 0, 255, 0, 0, 255, 255, 255, 0, 0, 255}
	atlas := rendertest.Must(tex.New(r.Root(), tex.Pixels{Width: 3, Height: 1, Data: texels}, tex.Config{Nearest: true, NoMips: true}))
	strip := model.Quad(0.1, 1)
	for i, uv := range strip.UVs {
		strip.UVs[i][0] = 0.35 + 0.3*uv.X()
	}
	tile := rendertest.Shape(r.Root(), strip, model.MaterialConfig{BaseColorMap: atlas, Unlit: true})
	rendertest.Must(actor.New(r.Root(), tile, mgl32.Translate3D(-0.5, 0, 0).Mul4(mgl32.HomogRotate3DZ(0.3))))
	frame := rendertest.Flat()
	frame.Billboards = []render3d.BillboardBatch{{Texture: atlas, Billboards: []render3d.Billboard{
		{Position: mgl32.Vec3{0.5, 0, 0}, Size: mgl32.Vec2{0.1, 1}, TurnDegrees: 17, Color: white.Vec4(1), Area: mgl32.Vec4{0.35, 0, 0.65, 1}},
	}}}
	picture := rendertest.Capture(t, r, &frame)
	picture.Want(16, middle, blue)
	picture.Want(48, middle, blue)
	for i := 0; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] > 0 {
			t.Fatalf("pixel (%d, %d) has red in it", i/4%rendertest.Side, i/4/rendertest.Side)
		}
	}
}

func TestASurfaceWithZeroNormalsFacesTheCamera(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	frame := rendertest.Flat()
	frame.Sky = render3d.Sky{Zenith: grey(0.3), Horizon: grey(0.3), Ground: grey(0.3)}
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{1, 0, 1}, Color: white, Lux: 1}
	damaged := model.Quad(1, 1)
	clear(damaged.Normals)
	for _, material := range []model.MaterialConfig{{}, {Metallic: 1, Roughness: 1}} {
		good := rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Quad(1, 1), material), -0.5, 0, 0)
		bad := rendertest.Place(r.Root(), rendertest.Shape(r.Root(), damaged, material), 0.5, 0, 0)
		if p := rendertest.Capture(t, r, &frame); p.RGBAAt(16, middle).G < 100 || rendertest.Distance(p.RGBAAt(16, middle), p.RGBAAt(48, middle)) > 1 {
			t.Errorf("got %v, and %v with good normals", p.RGBAAt(48, middle), p.RGBAAt(16, middle))
		}
		good.Release()
		bad.Release()
	}
}

func TestLightBeyondAHalfFloatIsWhite(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Quad(2, 2), model.MaterialConfig{Roughness: 0.05}), 0, 0, 0)
	frame := rendertest.Flat()
	frame.ToneMap = render3d.Neutral
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{0, 0, 1}, Color: white, Lux: 1e38}
	rendertest.Capture(t, r, &frame).Want(middle, middle, white)
	frame.Billboards = []render3d.BillboardBatch{puffs(true, grey(1e9), slices.Repeat([]float32{1}, 100)...)}
	rendertest.Capture(t, r, &frame).Want(middle, middle, white)
}

func TestAViewOnPartOfTheOutputLeavesTheRest(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{Samples: 4})
	frame := rendertest.Flat()
	frame.Views = []render3d.View{
		{Area: image.Rect(middle, 0, 2*middle, 2*middle), Background: red},
		{Area: image.Rect(0, 0, middle, middle), Background: green},
	}
	if p := rendertest.Capture(t, r, &frame); p.Count(red) != 2*middle*middle || p.Count(green) != middle*middle || p.Count(black) != middle*middle {
		t.Errorf("%d red, %d green and %d black pixels", p.Count(red), p.Count(green), p.Count(black))
	}
}

func TestShadowsFallFromAnyDistance(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Quad(4, 4), model.MaterialConfig{}), 0, 0, 0)
	frame := rendertest.Flat()
	frame.Camera.Position, frame.Camera.Far = mgl32.Vec3{0, 0, 2}, 3
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{1, 0, 1}, Color: white, Lux: math.Pi, Shadows: render3d.Shadows{Distance: 5, Resolution: 256}}
	shade := card(r.Root(), 1, red)
	for _, metres := range []float32{50, 100_000} {
		caster := rendertest.Place(r.Root(), shade, metres, 0, metres)
		if p := rendertest.Capture(t, r, &frame); !dark(p, middle, middle) || !lit(p, 8, middle) {
			t.Errorf("from %g m, the shadow is %v and the ground beside it %v", metres, p.RGBAAt(middle, middle), p.RGBAAt(8, middle))
		}
		caster.Release()
	}
}

func TestATextureTransformTurnsAndMirrorsNormals(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	leaning := color.NRGBA{179, 153, 241, 255} // by 0.4 to the right and 0.2 up
	for transform, lean := range map[gltfbuild.UVTransform]mgl32.Vec2{
		{Radians: math.Pi / 2}:                           {0.2, -0.4},
		{Scale: mgl32.Vec2{-3, 1}}:                       {-0.4, 0.2},
		{Radians: math.Pi / 2, Scale: mgl32.Vec2{2, -2}}: {0.2, 0.4},
	} {
		for _, tangents := range []bool{false, true} {
			var f gltfbuild.File
			quad, material := f.Quad(), gltfbuild.Matte(1, 1, 1)
			material.Normal = f.AddPNG(gltfbuild.Checker(2, 1, leaning, leaning))
			material.Normal.Extensions.Transform = &transform
			if quad.Material = new(f.AddMaterial(material)); tangents {
				quad.Attributes["TANGENT"] = f.AddFloats("VEC4", slices.Repeat([]float32{1, 0, 0, 1}, 4)...)
			}
			f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(quad))})
			a := rendertest.Place(r.Root(), rendertest.Must(model.Load(r.Root(), fstest.MapFS{"q.glb": {Data: f.GLB()}}, "q.glb")), 0, 0, 0)
			// A sun in the plane of the quad lights it by as much as its normals lean that way.
			for axis, by := range lean {
				frame := rendertest.Flat()
				frame.Sun = render3d.Sun{Color: white, Lux: math.Pi}
				frame.Sun.Towards[axis] = by
				got, want := rendertest.Capture(t, r, &frame).RGBAAt(middle, middle), rendertest.Encode(white.Mul(max(by, -by)))
				if rendertest.Distance(got, want) > 6 {
					t.Errorf("%+v, tangents %t, axis %d: got %v, want %v", transform, tangents, axis, got, want)
				}
			}
			a.Release()
		}
	}
}
