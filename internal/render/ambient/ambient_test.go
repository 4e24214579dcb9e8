package ambient_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

var matte = model.MaterialConfig{BaseColor: mgl32.Vec4{0.8, 0.8, 0.8, 1}, Roughness: 1}

// underSky is a frame that looks down -Z, lit evenly from all sides.
func underSky(radius float32) render3d.Frame {
	f := rt.Flat()
	f.Sky = render3d.Sky{Zenith: rt.White, Horizon: rt.White, Ground: rt.White}
	f.Effects.AmbientOcclusion.Radius = radius
	return f
}

func placeFloor(scope vkmem.Scope) {
	rt.Place(scope, rt.Shape(scope, model.Quad(40, 40), matte), 0, 0, 0)
}

// placeWall stands a wall on the floor, which covers all that is left of x = 0. No corner of it is
// exactly in the plane of intoCorner, where SwiftShader gets a triangle's depth wrong.
func placeWall(scope vkmem.Scope, config model.MaterialConfig) actor.Actor {
	return rt.Place(scope, rt.Shape(scope, model.Box(4, 20, 5), config), -2, 0, 2.5)
}

// intoCorner looks at the foot of the wall.
var intoCorner = render3d.Camera{Position: mgl32.Vec3{2, 0, 2}, Direction: mgl32.Vec3{-1, 0, -1}, Up: mgl32.Vec3{0, 1, 0}}

// withAndWithout draws a frame with its occlusion, and with none.
func withAndWithout(t *testing.T, r *render3d.Renderer, f render3d.Frame) (with, without rt.Picture) {
	t.Helper()
	with = rt.Capture(t, r, &f)
	f.Effects.AmbientOcclusion.Radius = 0
	return with, rt.Capture(t, r, &f)
}

// openShare is the share of its light that a column of pixels keeps.
func openShare(with, without rt.Picture, x, y int) float64 {
	var kept, all float64
	for dy := -4; dy < 5; dy++ {
		kept, all = kept+rt.Decode(with.RGBAAt(x, y+dy).G), all+rt.Decode(without.RGBAAt(x, y+dy).G)
	}
	return kept / all
}

func TestAnOpenPlaneIsNotDimmedAndAWallHidesHalfTheSky(t *testing.T) {
	for _, device := range []simulate.Device{{Name: "real"}, simulate.Least, simulate.MoltenVK, simulate.Discrete} {
		t.Run(device.Name, func(t *testing.T) {
			simulation := simulate.Start(device)
			defer simulation.Stop()
			r := rt.Open(t, render3d.Config{Samples: 4})
			placeFloor(r.Root())
			f := underSky(1.5)
			for _, eye := range []mgl32.Vec3{{0, 0, 3}, {2, 1, 2}, {5, 0, 0.3}} {
				for _, height := range []float32{0, 2} {
					f.Camera = render3d.Camera{Position: eye, Direction: eye.Mul(-1), OrthoHeight: height}
					if with, without := withAndWithout(t, r, f); with.Differing(without) > 0 {
						t.Errorf("from %v, with an orthographic height of %g, %d pixels of a plane are dimmed", eye, height, with.Differing(without))
					}
				}
			}
			placeWall(r.Root(), matte)
			f.Camera = intoCorner
			with, without := withAndWithout(t, r, f)
			if foot, far := openShare(with, without, rt.Middle+1, rt.Middle), openShare(with, without, rt.Side-2, rt.Middle); math.Abs(foot-0.55) > 0.1 || far < 0.9 {
				t.Errorf("the floor keeps %.2f of its light at the wall's foot and %.2f away from it", foot, far)
			}
			rt.Check(t, simulation.Mistakes())
		})
	}
}

func TestEveryKindOfViewIsDimmedAlike(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	placeFloor(r.Root())
	placeWall(r.Root(), matte)
	ortho := intoCorner
	ortho.OrthoHeight = 3
	for name, c := range map[string]struct {
		camera render3d.Camera
		area   image.Rectangle
		scale  float32
	}{
		"orthographic": {ortho, image.Rect(0, 0, rt.Side, rt.Side), 1},
		"in an area":   {intoCorner, image.Rect(20, 14, 64, 60), 1},
		"scaled":       {intoCorner, image.Rect(0, 0, rt.Side, rt.Side), 0.75},
	} {
		draw := func(radius float32) rt.Picture {
			f := underSky(radius)
			look := f.Look()
			look.RenderScale, f.Effects = c.scale, render3d.Effects{}
			f.Views = []render3d.View{{Camera: c.camera, Area: c.area, Look: &look}}
			return rt.Capture(t, r, &f)
		}
		middle := c.area.Min.Add(c.area.Max).Div(2)
		if foot := openShare(draw(1.5), draw(0), middle.X+1, middle.Y); math.Abs(foot-0.55) > 0.12 {
			t.Errorf("%s: the floor keeps %.2f of its light at the wall's foot", name, foot)
		}
	}
}

func TestOnlyIndirectLightIsDimmed(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	glowing := matte
	glowing.Emissive = rt.Grey(0.1)
	placeFloor(r.Root())
	placeWall(r.Root(), glowing)
	f := underSky(1.5)
	f.Camera, f.Sky, f.Sun = intoCorner, render3d.Sky{}, render3d.Sun{Towards: mgl32.Vec3{1, 0, 1}, Color: rt.White, Lux: 1}
	f.Lights = []render3d.Light{{Position: mgl32.Vec3{1, 0, 1}, Color: rt.White, Intensity: 1}}
	if with, without := withAndWithout(t, r, f); with.Differing(without) > 0 || with.Mean(1) < 0.1 {
		t.Errorf("%d pixels are dimmed, in a picture whose mean is %.2f", with.Differing(without), with.Mean(1))
	}
}

func TestWhatIsDrawnOpaqueOccludes(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	placeFloor(r.Root())
	f, faint := underSky(1.5), mgl32.Vec4{1, 1, 1, 0.1}
	f.Camera = intoCorner
	for name, c := range map[string]struct {
		config   model.MaterialConfig
		occludes bool
	}{
		"without a shadow": {model.MaterialConfig{NoShadows: true}, true},
		"masked":           {model.MaterialConfig{Alpha: model.Masked, BaseColor: matte.BaseColor}, true},
		"masked away":      {model.MaterialConfig{Alpha: model.Masked, BaseColor: faint}, false},
		"blended":          {model.MaterialConfig{Alpha: model.Blended, BaseColor: faint}, false},
	} {
		scope := r.NewScope(name)
		placeWall(scope, c.config)
		with, without := withAndWithout(t, r, f)
		if foot := openShare(with, without, rt.Middle+1, rt.Middle); c.occludes && foot > 0.7 || !c.occludes && foot < 0.99 {
			t.Errorf("%s: the floor keeps %.2f of its light at the wall's foot", name, foot)
		}
		scope.Release()
	}
}

func TestSamplesOfAnEdgeTakeTheirOwnSurfacesOcclusion(t *testing.T) {
	r := rt.Open(t, render3d.Config{Samples: 4})
	// A red card hangs in the open, far in front of a green corner.
	red, green := matte, matte
	red.BaseColor, green.BaseColor = mgl32.Vec4{1, 0, 0, 1}, mgl32.Vec4{0, 1, 0, 1}
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(40, 40), green), 0, 0, 0)
	placeWall(r.Root(), green)
	card := rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(0.8, 0.8), red), 0, 0, 0)
	card.SetTransform(mgl32.Translate3D(5, 0, 5).Mul4(mgl32.HomogRotate3DY(math.Pi / 4)).Mul4(mgl32.HomogRotate3DZ(0.4)))
	f := underSky(2)
	f.Camera = render3d.Camera{Position: mgl32.Vec3{6, 0, 6}, Direction: intoCorner.Direction, OrthoHeight: 1.5}
	with, without := withAndWithout(t, r, f)
	for y := range rt.Side {
		for x := range rt.Side {
			// The corner's own reflection has a little red.
			if lost := rt.Decode(without.RGBAAt(x, y).R) - rt.Decode(with.RGBAAt(x, y).R); lost > 0.04 {
				t.Fatalf("the card lost %.2f of its light at %d, %d", lost, x, y)
			}
		}
	}
	if with.Mean(1) > 0.85*without.Mean(1) {
		t.Error("the corner is not dimmed")
	}
}

func TestItHoldsStillUnderTemporalAntiAliasing(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	placeFloor(r.Root())
	placeWall(r.Root(), matte)
	f := underSky(1.5)
	f.Camera = intoCorner
	plain := rt.Capture(t, r, &f)
	f.Effects.TemporalAA, f.History = true, rt.Must(render3d.NewHistory(r.Root(), "view"))
	for range 24 {
		rt.Check(t, r.Render(&f))
	}
	first, second := rt.Capture(t, r, &f), rt.Capture(t, r, &f)
	for y := range rt.Side {
		for x := range rt.Side {
			if step := rt.Distance(first.RGBAAt(x, y), second.RGBAAt(x, y)); step > 2 {
				t.Fatalf("pixel %d, %d changes by %d levels in a frame", x, y, step)
			}
		}
	}
	if math.Abs(first.Mean(1)-plain.Mean(1)) > 0.01 {
		t.Errorf("the mean light is %.3f, and %.3f without anti-aliasing", first.Mean(1), plain.Mean(1))
	}
}

func TestABadRadiusIsRefused(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	for _, radius := range []float64{-1, math.NaN(), math.Inf(1)} {
		f := underSky(float32(radius))
		if err := r.Render(&f); err == nil || !strings.Contains(err.Error(), "ambient occlusion") {
			t.Errorf("a radius of %g gave %v", radius, err)
		}
	}
}
