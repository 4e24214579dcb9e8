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
		{Position: mgl32.Vec3{0.5, 0, 0}, Size: mgl32.Vec2{0.1, 1}, TurnDegrees: 17, Color: rendertest.White.Vec4(1), Area: mgl32.Vec4{0.35, 0, 0.65, 1}},
	}}}
	picture := rendertest.Capture(t, r, &frame)
	picture.Want(16, rendertest.Middle, rendertest.Blue)
	picture.Want(48, rendertest.Middle, rendertest.Blue)
	for i := 0; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] > 0 {
			t.Fatalf("pixel (%d, %d) has red in it", i/4%rendertest.Side, i/4/rendertest.Side)
		}
	}
}

func TestASurfaceWithZeroNormalsFacesTheCamera(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	frame := rendertest.Flat()
	frame.Sky = render3d.Sky{Zenith: rendertest.Grey(0.3), Horizon: rendertest.Grey(0.3), Ground: rendertest.Grey(0.3)}
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{1, 0, 1}, Color: rendertest.White, Lux: 1}
	damaged := model.Quad(1, 1)
	clear(damaged.Normals)
	for _, material := range []model.MaterialConfig{{}, {Metallic: 1, Roughness: 1}} {
		good := rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Quad(1, 1), material), -0.5, 0, 0)
		bad := rendertest.Place(r.Root(), rendertest.Shape(r.Root(), damaged, material), 0.5, 0, 0)
		if p := rendertest.Capture(t, r, &frame); p.RGBAAt(16, rendertest.Middle).G < 100 || rendertest.Distance(p.RGBAAt(16, rendertest.Middle), p.RGBAAt(48, rendertest.Middle)) > 1 {
			t.Errorf("got %v, and %v with good normals", p.RGBAAt(48, rendertest.Middle), p.RGBAAt(16, rendertest.Middle))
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
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{0, 0, 1}, Color: rendertest.White, Lux: 1e38}
	rendertest.Capture(t, r, &frame).Want(rendertest.Middle, rendertest.Middle, rendertest.White)
	frame.Billboards = slices.Repeat([]render3d.BillboardBatch{puff(true, rendertest.Grey(1e9), 1)}, 100)
	rendertest.Capture(t, r, &frame).Want(rendertest.Middle, rendertest.Middle, rendertest.White)
}

func TestAViewOnPartOfTheOutputLeavesTheRest(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{Samples: 4})
	frame := rendertest.Flat()
	frame.Views = []render3d.View{
		{Area: image.Rect(rendertest.Middle, 0, 2*rendertest.Middle, 2*rendertest.Middle), Background: rendertest.Red},
		{Area: image.Rect(0, 0, rendertest.Middle, rendertest.Middle), Background: rendertest.Green},
	}
	if p := rendertest.Capture(t, r, &frame); p.Count(rendertest.Red) != 2*rendertest.Middle*rendertest.Middle || p.Count(rendertest.Green) != rendertest.Middle*rendertest.Middle || p.Count(rendertest.Black) != rendertest.Middle*rendertest.Middle {
		t.Errorf("%d red, %d green and %d black pixels", p.Count(rendertest.Red), p.Count(rendertest.Green), p.Count(rendertest.Black))
	}
}

func TestShadowsFallFromAnyDistance(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Quad(4, 4), model.MaterialConfig{}), 0, 0, 0)
	frame := rendertest.Flat()
	frame.Camera.Position, frame.Camera.Far = mgl32.Vec3{0, 0, 2}, 3
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{1, 0, 1}, Color: rendertest.White, Lux: math.Pi, Shadows: render3d.Shadows{Distance: 5, Resolution: 256}}
	shade := rendertest.Card(r.Root(), 1, rendertest.Red)
	for _, metres := range []float32{50, 100_000} {
		caster := rendertest.Place(r.Root(), shade, metres, 0, metres)
		if p := rendertest.Capture(t, r, &frame); p.RGBAAt(rendertest.Middle, rendertest.Middle).G >= 10 || p.RGBAAt(8, rendertest.Middle).G <= 200 {
			t.Errorf("from %g m, the shadow is %v and the ground beside it %v", metres, p.RGBAAt(rendertest.Middle, rendertest.Middle), p.RGBAAt(8, rendertest.Middle))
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
				frame.Sun = render3d.Sun{Color: rendertest.White, Lux: math.Pi}
				frame.Sun.Towards[axis] = by
				got, want := rendertest.Capture(t, r, &frame).RGBAAt(rendertest.Middle, rendertest.Middle), rendertest.Encode(rendertest.White.Mul(max(by, -by)))
				if rendertest.Distance(got, want) > 6 {
					t.Errorf("%+v, tangents %t, axis %d: got %v, want %v", transform, tangents, axis, got, want)
				}
			}
			a.Release()
		}
	}
}
