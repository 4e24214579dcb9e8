package actor_test

import (
	"image"
	"image/color"
	"math"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

var (
	orange = mgl32.Vec3{1, 0.3, 0.02}
	inner  = image.Rect(24, 24, 40, 40)
)

// onDevices runs a test with four samples on the real device, and on the simulated ones.
func onDevices(t *testing.T, test func(t *testing.T, r *render3d.Renderer)) {
	for _, device := range []simulate.Device{{Name: "real"}, simulate.Least, simulate.MoltenVK, simulate.Discrete} {
		t.Run(device.Name, func(t *testing.T) {
			simulation := simulate.Start(device)
			defer simulation.Stop()
			test(t, rt.Open(t, render3d.Config{Samples: 4}))
			rt.Check(t, simulation.Mistakes())
		})
	}
}

// greenOver returns the mean of the linear green in an area, and its range.
func greenOver(p rt.Picture, area image.Rectangle) (mean, spread float64) {
	least, most := 1.0, 0.0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			g := rt.Decode(p.RGBAAt(x, y).G)
			mean, least, most = mean+g, min(least, g), max(most, g)
		}
	}
	return mean / float64(area.Dx()*area.Dy()), most - least
}

func withTAA(r *render3d.Renderer, f render3d.Frame) render3d.Frame {
	f.Effects.TemporalAA, f.History = true, rt.Must(render3d.NewHistory(r.Root(), "view"))
	return f
}

func captureAfter(t *testing.T, r *render3d.Renderer, f *render3d.Frame, frames int) rt.Picture {
	t.Helper()
	for range frames {
		rt.Check(t, r.Render(f))
	}
	return rt.Capture(t, r, f)
}

func TestAFadedActorShowsWhatIsBehindAndNotItsInsides(t *testing.T) {
	check := func(t *testing.T, r *render3d.Renderer, f render3d.Frame, frames int, mostSpread float64) {
		scope := r.Root()
		part := func(side float32, color mgl32.Vec3) model.Part {
			return model.Part{
				Mesh:     rt.Must(model.NewMesh(scope, "box", model.Box(side, side, side))),
				Material: rt.Must(model.NewMaterial(scope, model.MaterialConfig{BaseColor: color.Vec4(1), Unlit: true, DoubleSided: true})),
			}
		}
		// The wall is large enough to be an occluder of the card.
		rt.Place(scope, rt.Card(scope, 1, rt.Green), 0, 0, -5)
		wall := rt.Place(scope, rt.Must(model.New(scope, "wall", part(1, rt.Red), part(3, rt.Blue))), 0, 0, 0)
		wall.SetTint(mgl32.Vec4{1, 1, 1, 0})
		rt.Capture(t, r, &f).Want(rt.Middle, rt.Middle, rt.Blue)
		for _, opacity := range []float32{0.85, 0, 0.3} {
			wall.SetOpacity(opacity)
			p := captureAfter(t, r, &f, frames)
			if mean, spread := greenOver(p, inner); math.Abs(mean-float64(1-opacity)) > 0.04 || spread > mostSpread {
				t.Errorf("at an opacity of %g, %.3f of the card shows, and pixels differ by %.2f", opacity, mean, spread)
			}
			for i := range inner.Dx() * inner.Dy() {
				if red := p.RGBAAt(inner.Min.X+i%inner.Dx(), inner.Min.Y+i/inner.Dx()).R; red > 8 {
					t.Fatalf("at an opacity of %g, the inside shows with a red of %d", opacity, red)
				}
			}
		}
	}
	t.Run("plain", func(t *testing.T) { check(t, rt.Open(t, render3d.Config{}), rt.Flat(), 0, 1) })
	t.Run("temporal", func(t *testing.T) {
		r := rt.Open(t, render3d.Config{})
		check(t, r, withTAA(r, rt.Flat()), 20, 0.04)
	})
	onDevices(t, func(t *testing.T, r *render3d.Renderer) { check(t, r, rt.Flat(), 0, 0.27) })
}

func TestAFadedActorThatMovesIsSmoothUnderTemporalAA(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	f := withTAA(r, rt.Flat())
	rt.Place(r.Root(), rt.Card(r.Root(), 2, rt.Green), 0, 0, -5)
	wall := rt.Place(r.Root(), rt.Card(r.Root(), 4, rt.Blue), 0, 0, 0)
	wall.SetOpacity(0.4)
	for i := range 20 {
		wall.SetTransform(mgl32.Translate3D(float32(i)*0.04, 0, 0))
		rt.Check(t, r.Render(&f))
	}
	wall.SetTransform(mgl32.Translate3D(20*0.04, 0, 0))
	if mean, spread := greenOver(rt.Capture(t, r, &f), inner); math.Abs(mean-0.6) > 0.04 || spread > 0.04 {
		t.Errorf("%.3f of the card shows, and pixels differ by %.2f", mean, spread)
	}
}

func TestLooksAreInstancedPreparedAndMakeNoGarbage(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	card, f := rt.Card(r.Root(), 0.125, rt.Blue), rt.Flat()
	f.Sun = render3d.Sun{Towards: mgl32.Vec3{0, 0, 1}, Color: rt.White, Lux: 1, Shadows: render3d.Shadows{Distance: 20, Cascades: 1, Resolution: 64}}
	var cards [64]actor.Actor
	for i := range cards {
		cards[i] = rt.Place(r.Root(), card, float32(i%8)/4-0.875, 0.875-float32(i/8)/4, 0)
	}
	plain := rt.Capture(t, r, &f)
	draws := r.Stats().Draws
	cards[0].SetFlash(rt.Red)
	cards[0].SetOutline(actor.Outline{Width: 1})
	rt.Check(t, r.Prepare(&f))
	_, prepared := rt.Objects(t, r, "VkPipeline")

	mark := func() {
		for i, a := range cards {
			a.SetFlash(rt.Red.Mul(float32(i) / 64))
			a.SetOpacity(1 - float32(i+1)/1e4)
			a.SetOutline(actor.Outline{Color: rt.Green.Mul(float32(i) / 64), Width: 1})
		}
	}
	unmark := func() {
		for _, a := range cards {
			a.SetFlash(rt.Black)
			a.SetOpacity(1)
			a.SetOutline(actor.Outline{})
		}
	}
	mark()
	p := rt.Capture(t, r, &f)
	for i := range cards {
		p.Want(i%8*8+4, i/8*8+4, mgl32.Vec3{float32(i) / 64, 0, 1})
		p.Want(i%8*8+1, i/8*8+4, rt.Green.Mul(float32(i)/64))
	}
	if _, now := rt.Objects(t, r, "VkPipeline"); now != prepared || r.Stats().Draws != draws+1 {
		t.Errorf("%d pipelines were built in play, and %d draws became %d", now-prepared, draws, r.Stats().Draws)
	}
	cards[3].Release()
	cards[3] = rt.Place(r.Root(), card, -0.125, 0.875, 0)
	rt.Check(t, r.Trim())
	p = rt.Capture(t, r, &f)
	p.Want(28, 4, rt.Blue)
	p.Want(60, 60, mgl32.Vec3{63.0 / 64, 0, 1})
	if unmark(); rt.Capture(t, r, &f).Differing(plain) > 0 || r.Stats().Draws != draws {
		t.Error("the looks did not go away")
	}
	alloctest.None(t, 4, 8, func() {
		mark()
		rt.Check(t, r.Render(&f))
		unmark()
		rt.Check(t, r.Render(&f))
	})
}

func TestAFadedActorFadesItsShadowAndItsOcclusion(t *testing.T) {
	sun, lamp, sky := rt.Flat(), rt.Flat(), rt.Flat()
	sun.Sun = render3d.Sun{Towards: mgl32.Vec3{-1, 0, 1}, Color: rt.White, Lux: 3, Shadows: render3d.Shadows{Distance: 12, Cascades: 1, Resolution: 512}}
	sky.Sky, sky.Effects.AmbientOcclusion.Radius = render3d.Sky{Zenith: rt.White, Horizon: rt.White, Ground: rt.White}, 2
	sky.Camera = render3d.Camera{Position: mgl32.Vec3{1, 0, 2}, Direction: mgl32.Vec3{-1, 0, -1}, Up: mgl32.Vec3{0, 1, 0}}
	for name, f := range map[string]render3d.Frame{"sun": sun, "lamp": lamp, "sky": sky} {
		t.Run(name, func(t *testing.T) {
			r := rt.Open(t, render3d.Config{})
			rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(20, 20), model.MaterialConfig{}), 0, 0, 0)
			wall, area, wanted := rt.Place(r.Root(), rt.Shape(r.Root(), model.Box(1, 8, 3), model.MaterialConfig{}), -1.5, 0, 1.5), inner, 0.75
			switch name {
			case "lamp":
				rt.Must(lighting.NewLamp(r.Root(), lighting.LampConfig{Light: model.Light{Position: mgl32.Vec3{-4, 0, 4}, Color: rt.White, Intensity: 100}}))
			case "sky":
				area, wanted = image.Rect(34, 24, 40, 40), 1
			}
			lightAt := func(opacity float32) float64 {
				wall.SetOpacity(opacity)
				mean, _ := greenOver(rt.Capture(t, r, &f), area)
				return mean
			}
			dark, light, faded := lightAt(1), lightAt(0), lightAt(0.25)
			if share := (faded - dark) / (light - dark); light-dark < 0.1 || math.Abs(share-wanted) > 0.05 {
				t.Errorf("the floor has %.2f by a solid wall, %.2f by none and %.2f by a faded one", dark, light, faded)
			}
		})
	}
}

func TestAnOutlineHasItsWidthAndColourAndASilhouetteShowsBehindWalls(t *testing.T) {
	onDevices(t, func(t *testing.T, r *render3d.Renderer) {
		scope, f := r.Root(), rt.Flat()
		f.ToneMap = render3d.ACES
		hero := rt.Place(scope, rt.Card(scope, 1, rt.Black), 0, 0, 0)
		wall := rt.Place(scope, rt.Card(scope, 4, rt.Black), 2, 0, 1)
		wantRow := func(colors map[int]mgl32.Vec3) {
			t.Helper()
			p := rt.Capture(t, r, &f)
			for x, color := range colors {
				p.Want(x, rt.Middle, color)
			}
		}
		hero.SetOutline(actor.Outline{Color: orange, Width: 3})
		wantRow(map[int]mgl32.Vec3{12: rt.Black, 13: orange, 15: orange, 16: rt.Black, 32: rt.Black, 48: rt.Black})
		wall.SetOpacity(0.3)
		wantRow(map[int]mgl32.Vec3{47: rt.Black, 48: orange, 50: orange, 51: rt.Black})
		wall.SetOpacity(1)
		hero.SetOutline(actor.Outline{Silhouette: rt.Green.Vec4(0.5)})
		wantRow(map[int]mgl32.Vec3{15: rt.Black, 31: rt.Black, 32: rt.Green.Mul(0.5), 47: rt.Green.Mul(0.5), 48: rt.Black})
		hero.SetOutline(actor.Outline{Color: orange, Width: 1e9, ThroughWalls: true, Silhouette: rt.Green.Vec4(1)})
		wantRow(map[int]mgl32.Vec3{0: rt.Black, 1: orange, 31: rt.Black, 40: rt.Green, 62: orange, 63: rt.Black})

		// A wall that hides all of the actor has it culled, and not its silhouette. The view is a part of the output.
		wall.SetTransform(mgl32.Translate3D(0, 0, 1))
		hero.SetOutline(actor.Outline{Color: orange, Width: 2, ThroughWalls: true, Silhouette: rt.Green.Vec4(1)})
		f.Views = []render3d.View{{Camera: f.Camera, Area: image.Rect(32, 16, 64, 48)}}
		wantRow(map[int]mgl32.Vec3{37: rt.Black, 38: orange, 40: rt.Green, 55: rt.Green, 57: orange, 58: rt.Black})
		_, images := rt.Objects(t, r, "VkImage")
		hero.SetHidden(true)
		wantRow(map[int]mgl32.Vec3{38: rt.Black, 40: rt.Black})
		if _, now := rt.Objects(t, r, "VkImage"); now != images {
			t.Errorf("%d images were made when the outline went out of sight", now-images)
		}
	})
}

func TestAnOutlineFollowsPosesMasksAndShaders(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope, f := r.Root(), rt.Flat()
	f.Sky = render3d.Sky{Zenith: rt.White, Horizon: rt.White, Ground: rt.White}
	shader := func(vertex, fragment string) model.Shader {
		config := model.ShaderConfig{Fragment: rt.Must(os.ReadFile(fragment))}
		if vertex != "" {
			config.Vertex = rt.Must(os.ReadFile(vertex))
		}
		return rt.Must(model.NewShader(scope, config))
	}
	holes := rt.Must(tex.Upload(scope, rt.Must(tex.FromImage(gltfbuild.Checker(64, 2, color.NRGBA{255, 255, 255, 255}, color.NRGBA{}))), tex.Config{}))
	own := model.MaterialConfig{Shader: shader("testdata/shifted.vert.spv", "testdata/lower.frag.spv"), Unlit: true, Params: [8]mgl32.Vec4{{0.25}}, Padding: 0.25}
	old := model.MaterialConfig{Shader: shader("", "../model/testdata/frozen/v1/lit.frag.spv"), Params: [8]mgl32.Vec4{{1, 1, 1}, {0, 1}}}
	reed := rt.Must(model.Load(scope, assets, "reed.glb"))
	bend, _ := reed.Clip("Bend")
	wall := rt.Place(scope, rt.Card(scope, 4, rt.Black), 0, 0, 5)
	for name, m := range map[string]model.Model{
		"skinned": reed, "version 2": rt.Shape(scope, model.Quad(1, 1), own), "version 1": rt.Shape(scope, model.Quad(1, 1), old),
		"masked":  rt.Shape(scope, model.Quad(1, 1), model.MaterialConfig{BaseColorMap: holes, Alpha: model.Masked}),
		"blended": rt.Shape(scope, model.Quad(1, 1), model.MaterialConfig{BaseColorMap: holes, Alpha: model.Blended}),
	} {
		a := rt.Place(scope, m, 0, 0, 0)
		if m == reed {
			a.Pose(actor.Track{Clip: bend, Seconds: 1, Weight: 1})
		}
		wall.SetHidden(true)
		a.SetFlash(rt.White)
		shown := rt.Capture(t, r, &f)
		a.SetFlash(rt.Black)
		a.SetOpacity(0)
		if faded := rt.Capture(t, r, &f); name != "version 1" && (faded.Count(rt.Black) != rt.Side*rt.Side || shown.Count(rt.White) < 200) {
			t.Errorf("%s: the actor did not flash or did not fade", name)
		}
		wall.SetHidden(false)
		a.SetOutline(actor.Outline{Silhouette: rt.White.Vec4(1)})
		p, wrong := rt.Capture(t, r, &f), 0
		for i := 0; i < len(p.Pix); i += 4 {
			if p.Pix[i] > 0 != (shown.Pix[i] > 0) {
				wrong++
			}
		}
		if wrong > 0 || p.Count(rt.White) < 200 {
			t.Errorf("%s: the silhouette has %d pixels, and differs from the actor in %d", name, p.Count(rt.White), wrong)
		}
		a.Release()
	}
}

func TestAnOutlineHoldsStillUnderTemporalAA(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope, f := r.Root(), rt.Flat()
	hero := rt.Place(scope, rt.Shape(scope, model.Sphere(0.6, 12), model.MaterialConfig{}), 0, 0, 0)
	rt.Must(actor.New(scope, rt.Card(scope, 2, rt.Black), mgl32.Translate3D(1, 0, 1).Mul4(mgl32.HomogRotate3DZ(0.3))))
	hero.SetOutline(actor.Outline{Color: orange, Width: 2, Silhouette: rt.Green.Vec4(1)})
	plain := rt.Capture(t, r, &f)
	f = withTAA(r, f)
	for i := range 8 {
		if differing := rt.Capture(t, r, &f).Differing(plain); differing > 0 || plain.Count(orange) < 50 {
			t.Fatalf("in frame %d, %d pixels differ, of a line of %d", i, differing, plain.Count(orange))
		}
	}
}

func TestAMaterialCanCullFrontFaces(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope, f := r.Root(), rt.Flat()
	f.Sun = render3d.Sun{Towards: mgl32.Vec3{0, 0, 1}, Color: rt.White, Lux: 3}
	rt.Place(scope, rt.Shape(scope, model.Box(1.8, 1.8, 1.8), model.MaterialConfig{CullFront: true}), 0, 0, 0)
	rt.Place(scope, rt.Card(scope, 0.5, rt.Red), 0, 0, 0)
	p := rt.Capture(t, r, &f)
	if p.Want(rt.Middle, rt.Middle, rt.Red); p.RGBAAt(10, 10).G < 128 {
		t.Errorf("the far wall is %v, and should be lit", p.RGBAAt(10, 10))
	}
	if _, err := model.NewMaterial(scope, model.MaterialConfig{CullFront: true, DoubleSided: true}); err == nil {
		t.Error("a double-sided material could cull its front faces")
	}
}
