package shadow_test

import (
	"image"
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

func lit(p rendertest.Picture, x, y int) bool  { return p.RGBAAt(x, y).G > 200 }
func dark(p rendertest.Picture, x, y int) bool { return p.RGBAAt(x, y).G < 10 }

func TestShadows(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Quad(400, 400), model.MaterialConfig{}), 0, 0, 0)
	// The sun is 45° to the right, so what is at (z, 0, z), out of view, shades the middle of the wall.
	sunny := func() render3d.Frame {
		frame := rendertest.Flat()
		frame.Camera.Position, frame.Camera.Far = mgl32.Vec3{0, 0, 2}, 3
		frame.Sun = render3d.Sun{Towards: mgl32.Vec3{1, 0, 1}, Color: rendertest.White, Lux: math.Pi, Shadows: render3d.Shadows{Distance: 5, Resolution: 256}}
		return frame
	}

	t.Run("fall from casters out of view, at any quality", func(t *testing.T) {
		caster := rendertest.Place(r.Root(), rendertest.Card(r.Root(), 1, rendertest.Red), 5, 0, 5)
		defer caster.Release()
		frame := sunny()
		for _, frame.Sun.Shadows = range []render3d.Shadows{{Distance: 5, Resolution: 256}, {Distance: 5, Cascades: 1, Resolution: 128}} {
			p := rendertest.Capture(t, r, &frame)
			if shaded := p.Count(rendertest.Black); !dark(p, rendertest.Middle, rendertest.Middle) || !lit(p, 8, rendertest.Middle) || shaded < 26*26 || shaded > 33*33 {
				t.Errorf("%+v: %d pixels are shaded, want about 32×32 in the middle", frame.Sun.Shadows, shaded)
			}
		}
		frame.Sun.Shadows = render3d.Shadows{}
		if !lit(rendertest.Capture(t, r, &frame), rendertest.Middle, rendertest.Middle) {
			t.Error("there is a shadow with shadows off")
		}
	})

	// The wall cuts through each box, so only the faces towards the sun can shade it.
	t.Run("fall from the near side of a closed mesh", func(t *testing.T) {
		insideOut := model.Box(1, 1, 1)
		slices.Reverse(insideOut.Indices)
		for name, g := range map[string]model.Geometry{"solid": model.Box(1, 1, 1), "inside out": insideOut} {
			for _, mirror := range []float32{1, -1} {
				box := rendertest.Must(actor.New(r.Root(), rendertest.Shape(r.Root(), g, model.MaterialConfig{}), mgl32.Scale3D(8*mirror, 8, 8)))
				frame := sunny()
				frame.Camera.Far = 2.5
				if p := rendertest.Capture(t, r, &frame); !dark(p, rendertest.Middle, rendertest.Middle) {
					t.Errorf("%s, scaled by %v: the wall inside it is %v", name, mirror, p.RGBAAt(rendertest.Middle, rendertest.Middle))
				}
				box.Release()
			}
		}
	})

	t.Run("hold still as the camera moves", func(t *testing.T) {
		caster := rendertest.Must(actor.New(r.Root(), rendertest.Card(r.Root(), 1, rendertest.Red), mgl32.Translate3D(5, 0, 5).Mul4(mgl32.HomogRotate3DZ(0.3))))
		defer caster.Release()
		frame := sunny()
		frame.Sun.Shadows.Resolution = 48 // texels far larger than pixels, which would crawl
		before := rendertest.Capture(t, r, &frame)
		frame.Camera.Position = frame.Camera.Position.Add(mgl32.Vec3{3.0 / rendertest.Middle, -1.0 / rendertest.Middle, 0})
		after := rendertest.Capture(t, r, &frame)
		for i := range 60 * 60 {
			if x, y := i%60, i/60; rendertest.Distance(after.RGBAAt(x, y), before.RGBAAt(x+3, y+1)) > 3 {
				t.Fatalf("the shadow at (%d, %d) went from %v to %v", x, y, before.RGBAAt(x+3, y+1), after.RGBAAt(x, y))
			}
		}
	})

	t.Run("have holes where a masked material does", func(t *testing.T) {
		holed := rendertest.Must(tex.New(r.Root(), tex.Pixels{Width: 2, Height: 1, Data: []byte{255, 255, 255, 255, 0, 0, 0, 0}}, tex.Config{Nearest: true, NoMips: true}))
		leaf := rendertest.Shape(r.Root(), model.Quad(1, 1), model.MaterialConfig{BaseColorMap: holed, Alpha: model.Masked})
		defer rendertest.Place(r.Root(), leaf, 5, 0, 5).Release()
		frame := sunny()
		if p := rendertest.Capture(t, r, &frame); !dark(p, 24, rendertest.Middle) || !lit(p, 40, rendertest.Middle) {
			t.Errorf("the two halves are %v and %v", p.RGBAAt(24, rendertest.Middle), p.RGBAAt(40, rendertest.Middle))
		}
	})

	t.Run("follow a skin", func(t *testing.T) {
		column := rendertest.Must(model.Load(r.Root(), fstest.MapFS{"c.glb": {Data: gltfbuild.Character(4, 2)}}, "c.glb"))
		figure := rendertest.Place(r.Root(), column, 5, -1.1, 5)
		defer figure.Release()
		frame := sunny()
		upright := rendertest.Capture(t, r, &frame)
		bend, _ := column.Clip("Bend")
		figure.Pose(actor.Track{Clip: bend, Seconds: 1, Weight: 1})
		if bent := rendertest.Capture(t, r, &frame); !dark(upright, rendertest.Middle, 8) || !lit(bent, rendertest.Middle, 8) || !dark(bent, rendertest.Middle, 62) {
			t.Errorf("the top of the shadow went from %v to %v", upright.RGBAAt(rendertest.Middle, 8), bent.RGBAAt(rendertest.Middle, 8))
		}
	})

	t.Run("reach through every cascade of a perspective view without acne", func(t *testing.T) {
		frame, whole := sunny(), image.Rectangle{Max: r.Size()}
		frame.Camera = render3d.Camera{Position: mgl32.Vec3{0, 0, 6}, Direction: mgl32.Vec3{0, 1, -0.6}, Up: mgl32.Vec3{0, 0, 1}, FovDegrees: 70}
		frame.Sun.Shadows = render3d.Shadows{Distance: 100, Resolution: 256}
		if p := rendertest.Capture(t, r, &frame); p.RGBAAt(rendertest.Middle, 60).G < 200 || p.RGBAAt(rendertest.Middle, 20).G < 200 || p.RGBAAt(rendertest.Middle, 9).G < 200 {
			t.Error("the ground shades itself")
		}
		// A long roof, high above the ground to the right.
		roof := rendertest.Shape(r.Root(), model.Quad(16, 400), model.MaterialConfig{})
		defer rendertest.Place(r.Root(), roof, 50, 0, 50).Release()
		p := rendertest.Capture(t, r, &frame)
		for _, distance := range []float32{4, 12, 25, 55} {
			if at, _ := frame.Camera.Project(whole, mgl32.Vec3{0, distance, 0}); !dark(p, int(at.X()), int(at.Y())) {
				t.Errorf("there is no shadow %g m away, at %v", distance, at)
			}
		}
	})
}
