package composite_test

import (
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

// farApart counts the pixels that differ by more than some levels.
func farApart(a, b rt.Picture, levels int) (n int) {
	for i := range a.Rect.Dx() * a.Rect.Dy() {
		if x, y := i%a.Rect.Dx(), i/a.Rect.Dx(); rt.Distance(a.RGBAAt(x, y), b.RGBAAt(x, y)) > levels {
			n++
		}
	}
	return n
}

// showOnScreen fills the flat camera's picture with a texture, for the views of mask 2.
func showOnScreen(r *render3d.Renderer, target tex.Texture, alpha model.AlphaMode) (release func()) {
	scope := r.NewScope("screen")
	rt.Place(scope, rt.Shape(scope, model.Quad(2, 2), model.MaterialConfig{BaseColorMap: target, Unlit: true, Alpha: alpha}), 0, 0, 0).SetMask(2)
	return scope.Release
}

func TestASceneThroughAnHDRTargetEqualsTheSceneSeenDirectly(t *testing.T) {
	const side = 128
	r := rt.Open(t, render3d.Config{Width: side, Height: side})
	root := r.Root()
	rt.Place(root, rt.Shape(root, model.Box(6, 0.1, 6), model.MaterialConfig{BaseColor: mgl32.Vec4{0.3, 0.4, 0.2, 1}}), 0, -0.6, 0)
	rt.Place(root, rt.Shape(root, model.Box(1, 1, 1), model.MaterialConfig{Emissive: mgl32.Vec3{6, 2, 0.5}}), -0.9, 0.5, 0)
	rt.Place(root, rt.Shape(root, model.Box(1, 1, 1), model.MaterialConfig{BaseColor: mgl32.Vec4{0.1, 0.2, 0.9, 1}}), 0.9, 0, 0)
	rt.Place(root, rt.Shape(root, model.Quad(0.6, 0.6), model.MaterialConfig{BaseColor: rt.Red.Vec4(1), Unlit: true, ExactColor: true}), 0.6, 1.2, 0)
	frame := render3d.Daylight()
	scene := render3d.View{Camera: render3d.LookAt(mgl32.Vec3{1, 1, 4}, mgl32.Vec3{0, 0.4, 0}), Background: mgl32.Vec3{0.03, 0.05, 1}}

	// compare counts the pixels that a target changes by more than some levels.
	compare := func(hdr bool, levels int) int {
		frame.Views = []render3d.View{scene}
		direct := rt.Capture(t, r, &frame)
		target := rt.Must(tex.NewTargetWith(root, tex.TargetConfig{Width: side, Height: side, HDR: hdr, Mips: true}))
		defer target.Release()
		defer showOnScreen(r, target, model.Opaque)()
		frame.Views = []render3d.View{scene, {Camera: rt.Flat().Camera, Mask: 2}}
		frame.Views[0].Target = target
		return farApart(direct, rt.Capture(t, r, &frame), levels)
	}
	if n := compare(false, 1); n < side*side/2 {
		t.Errorf("an sRGB target is tone mapped twice, and yet only %d pixels differ", n)
	}
	for _, frame.ToneMap = range []render3d.ToneMap{render3d.AgX, render3d.ACES, render3d.Neutral} {
		for _, scene.NoSky = range []bool{false, true} {
			if n := compare(true, 1); n > 0 {
				t.Errorf("tone map %d, no sky %t: %d pixels differ", frame.ToneMap, scene.NoSky, n)
			}
		}
	}
	// A target averages its samples before the tone map, so the hue of edges differs.
	r.SetSamples(4)
	if n := compare(true, 1); n > 2*side {
		t.Errorf("with MSAA %d pixels differ, which is more than the edges", n)
	}
}

func TestABrightEdgeStaysSmoothInAnHDRTarget(t *testing.T) {
	r, frame := rt.Open(t, render3d.Config{Samples: 4}), rt.Flat()
	rt.Must(actor.New(r.Root(), rt.Card(r.Root(), 1, rt.Grey(50)), mgl32.HomogRotate3DZ(0.2)))
	direct := rt.Capture(t, r, &frame)
	target := rt.Must(tex.NewTargetWith(r.Root(), tex.TargetConfig{Width: rt.Side, Height: rt.Side, HDR: true}))
	showOnScreen(r, target, model.Opaque)
	// Under MSAA the screen would be sampled off the centres of its texels, along its own diagonal.
	oneSample := &render3d.Look{ToneMap: frame.ToneMap, Samples: 1}
	frame.Views = []render3d.View{{Camera: frame.Camera, Target: target}, {Camera: frame.Camera, Mask: 2, Look: oneSample}}
	if n := farApart(direct, rt.Capture(t, r, &frame), 1); n > 0 || direct.Count(rt.Grey(0.5)) == 0 {
		t.Errorf("%d pixels differ, and %d are half covered", n, direct.Count(rt.Grey(0.5)))
	}
}

func TestATargetsMipsFollowEachViewAndDarkenNoEdge(t *testing.T) {
	r := rt.Open(t, render3d.Config{Width: 1, Height: 1})
	rt.Place(r.Root(), rt.Card(r.Root(), 1, rt.Green), 0, 0, 0)
	frame := rt.Flat()
	for _, hdr := range []bool{false, true} {
		target := rt.Must(tex.NewTargetWith(r.Root(), tex.TargetConfig{Width: 60, Height: 44, HDR: hdr, Mips: true}))
		screen := render3d.View{Camera: frame.Camera, Mask: 2}
		release := showOnScreen(r, target, model.Opaque)
		frame.Views = []render3d.View{{Target: target, Mask: 4, Background: rt.Red}, screen}
		rt.Capture(t, r, &frame).Want(0, 0, rt.Red)
		frame.Views[0] = render3d.View{Target: target, Mask: 4, Background: rt.Blue, Area: image.Rect(45, 0, 60, 44)}
		rt.Capture(t, r, &frame).Want(0, 0, mgl32.Vec3{0.75, 0, 0.25})
		release()

		// The card covers 22×22 of the 60×44 texels, and the rest are transparent black.
		release = showOnScreen(r, target, model.Blended)
		frame.Views[0] = render3d.View{Camera: frame.Camera, Target: target, Transparent: true}
		rt.Capture(t, r, &frame).Want(0, 0, rt.Green.Mul(22.0*22/(60*44)))
		release()
	}
}

func TestAnExactColourIsKeptUnderEveryToneMap(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	slate := mgl32.Vec3{0.0331, 0.0331, 0.0452}
	place := func(c mgl32.Vec3, exact bool, alpha model.AlphaMode, x, y float32) {
		config := model.MaterialConfig{BaseColor: c.Vec4(1), Unlit: true, ExactColor: exact, Alpha: alpha}
		rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(0.4, 0.4), config), x, y, 0)
	}
	colors, frame := []mgl32.Vec3{slate, rt.Red, rt.White}, rt.Flat()
	for i, c := range colors {
		place(c, true, model.Opaque, float32(i-1)/2, 0.5)
	}
	place(slate, false, model.Opaque, 0, 0)
	check := func(rows ...int) {
		t.Helper()
		for _, frame.ToneMap = range []render3d.ToneMap{render3d.Neutral, render3d.ACES, render3d.AgX} {
			for _, samples := range []int{1, 4} {
				r.SetSamples(samples)
				p := rt.Capture(t, r, &frame)
				for i, c := range colors {
					for _, y := range rows {
						if got, want := p.RGBAAt(16+16*i, y), rt.Encode(c); got != want {
							t.Errorf("tone map %d, %d samples, row %d: got %v, want %v", frame.ToneMap, samples, y, got, want)
						}
					}
				}
				if got := p.RGBAAt(32, 32); rt.Distance(got, color.RGBA{51, 51, 60, 255}) < 3 {
					t.Errorf("tone map %d left a plain unlit colour at %v", frame.ToneMap, got)
				}
			}
		}
	}
	check(16)
	// A material that blends makes every view HDR.
	for i, c := range colors {
		place(c, true, model.Blended, float32(i-1)/2, -0.5)
	}
	frame.Fog = render3d.Fog{Color: rt.Green, Density: 0.05}
	check(16, 48)
}

func TestAMaterialThatCannotBeExactIsRefused(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	version1 := rt.Must(model.NewShader(r.Root(), model.ShaderConfig{Fragment: rt.Must(os.ReadFile("../../pipeline/standard/v1.frag.spv"))}))
	for i, config := range []model.MaterialConfig{
		{ExactColor: true}, {ExactColor: true, Unlit: true, Alpha: model.Additive}, {ExactColor: true, Unlit: true, Shader: version1},
	} {
		if _, err := model.NewMaterial(r.Root(), config); err == nil || !strings.Contains(err.Error(), "exact colour") {
			t.Errorf("material %d gave %v", i, err)
		}
	}
}
