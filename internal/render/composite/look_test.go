package composite_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// litScene has every kind of light, on a box in front of the sky.
func litScene(r *render3d.Renderer) render3d.Frame {
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Box(1, 1, 1), model.MaterialConfig{BaseColor: mgl32.Vec4{0.8, 0.4, 0.2, 1}}), 0, 0, 0)
	f := render3d.Daylight()
	f.Camera, f.Fog = render3d.LookAt(mgl32.Vec3{1, 1, 2}, rt.Black), render3d.Fog{Color: f.Sky.Horizon, Density: 0.05}
	f.Lights = []render3d.Light{{Position: mgl32.Vec3{0, 0, 1}, Color: rt.Blue, Intensity: 20_000}}
	dusk := tex.PaintPanorama(8, func(mgl32.Vec3) mgl32.Vec3 { return rt.Green })
	f.Sky.Environments[0] = render3d.SkyImage{Environment: rt.Must(tex.NewEnvironment(r.Root(), dusk, tex.EnvironmentConfig{})), Intensity: 4000}
	return f
}

// farthest is the most levels by which a picture differs from another, once that is changed.
func farthest(got, from rt.Picture, change func(color.RGBA) color.RGBA) (most int) {
	for i := range rt.Side * rt.Side {
		most = max(most, rt.Distance(got.RGBAAt(i%rt.Side, i/rt.Side), change(from.RGBAAt(i%rt.Side, i/rt.Side))))
	}
	return most
}

func same(c color.RGBA) color.RGBA { return c }

func TestAViewWithALookTakesNothingFromTheFrames(t *testing.T) {
	r := rt.Open(t, render3d.Config{Samples: 4})
	f := litScene(r)
	f.ToneMap = render3d.ACES
	r.SetRenderScale(0.5)
	want, own := rt.Capture(t, r, &f), f.Look()
	own.Samples, own.RenderScale = 4, 0.5

	r.SetSamples(1)
	r.SetRenderScale(1)
	f.ExposureStops, f.ToneMap, f.Effects = -9, render3d.AgX, render3d.Effects{Bloom: 0.5, Vignette: 1}
	f.Views = []render3d.View{{Camera: f.Camera}}
	if levels := farthest(rt.Capture(t, r, &f), want, same); levels < 50 {
		t.Errorf("the frame's look changes the picture by only %d levels", levels)
	}
	f.Views = append(f.Views, render3d.View{Camera: f.Camera, Look: &own})
	if levels := farthest(rt.Capture(t, r, &f), want, same); levels > 0 {
		t.Errorf("the view's own look is %d levels from the same look on a frame", levels)
	}
	if counts := r.Info().SampleCounts(); counts[0] != 1 || !slices.Contains(counts, 4) || slices.Contains(counts, 3) {
		t.Errorf("the sample counts are %v", counts)
	}
}

func TestGradingFollowsItsTables(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	f := litScene(r)
	paint := func(side int, grade func(c mgl32.Vec3) mgl32.Vec3) tex.LUT {
		return rt.Must(tex.NewLUT(r.Root(), "table", tex.PaintLUT(side, grade)))
	}
	identity := paint(33, func(c mgl32.Vec3) mgl32.Vec3 { return c })
	turned := paint(3, func(c mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{c[1], c[2], c[0]} })
	negative := paint(2, rt.White.Sub)
	files := fstest.MapFS{"wide.cube": {Data: []byte("LUT_3D_SIZE 2\nDOMAIN_MIN -1 0 0\nDOMAIN_MAX 1 2 1\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1")}}
	wide := rt.Must(tex.NewLUT(r.Root(), "", rt.Must(tex.DecodeLUT(t.Context(), files, "wide.cube"))))
	mean := func(a, b uint8) uint8 { return uint8((int(a) + int(b) + 1) / 2) }
	for _, samples := range []int{1, 4} {
		r.SetSamples(samples)
		f.Effects.Grading = render3d.Grading{}
		plain := rt.Capture(t, r, &f)
		for grading, want := range map[render3d.Grading]func(c color.RGBA) color.RGBA{
			{LUT: identity}:                       same,
			{LUT: turned, Next: negative}:         func(c color.RGBA) color.RGBA { return color.RGBA{c.G, c.B, c.R, 255} },
			{LUT: turned, Next: negative, Mix: 1}: func(c color.RGBA) color.RGBA { return color.RGBA{^c.R, ^c.G, ^c.B, 255} },
			{Next: negative, Mix: 0.5}:            func(color.RGBA) color.RGBA { return color.RGBA{128, 128, 128, 255} },
			{LUT: wide}:                           func(c color.RGBA) color.RGBA { return color.RGBA{mean(c.R, 255), c.G / 2, c.B, 255} },
			{LUT: identity, Next: turned, Mix: 0.5}: func(c color.RGBA) color.RGBA {
				return color.RGBA{mean(c.R, c.G), mean(c.G, c.B), mean(c.B, c.R), 255}
			},
		} {
			f.Effects.Grading = grading
			if levels := farthest(rt.Capture(t, r, &f), plain, want); levels > 1 {
				t.Errorf("%d samples, %+v: a pixel is %d levels off", samples, grading, levels)
			}
		}
	}
	f.Effects.Grading.LUT = wide
	if wide.Release(); !errors.Is(r.Render(&f), vkmem.ErrStale) {
		t.Error("a released table is no error")
	}
}

func TestAgXKeepsMidGreyAndFadesBrightColoursToWhite(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	f := rt.Flat()
	f.ToneMap, f.Sky.Drawn = render3d.AgX, true
	show := func(light mgl32.Vec3) color.RGBA {
		f.Sky.Zenith, f.Sky.Horizon, f.Sky.Ground = light, light, light
		return rt.Capture(t, r, &f).RGBAAt(5, 5)
	}
	for light, want := range map[mgl32.Vec3]uint8{rt.Black: 0, rt.Grey(0.18): 128, rt.Grey(17): 255, rt.Red.Mul(1000): 255} {
		if got := show(light); rt.Distance(got, color.RGBA{want, want, want, 255}) > 1 {
			t.Errorf("%v is shown as %v, want a grey of %d", light, got, want)
		}
	}
	if got := show(rt.Red.Mul(4)); got.R < 230 || got.G < 100 || got.G > 200 || max(got.G, got.B)-min(got.G, got.B) > 2 {
		t.Errorf("a bright red is shown as %v", got)
	}
}

func TestAVignetteDarkensTheCornersOfItsView(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	look := render3d.Look{Effects: render3d.Effects{Vignette: 0.5}}
	p := rt.Capture(t, r, &render3d.Frame{Views: []render3d.View{{Area: image.Rect(0, 0, 48, 64), Background: rt.White, Look: &look}}})
	p.Want(24, 32, rt.White)
	p.Want(0, 0, rt.Grey(0.505))
	p.Want(47, 63, rt.Grey(0.505))
}

func TestDitherKeepsAColourBetweenTwoLevels(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	f := render3d.Frame{Effects: render3d.Effects{Dither: true}}
	for _, level := range []float64{0, 40.25, 40.5, 255} {
		below := uint8(level)
		f.Background = rt.Grey(rt.Decode(below) + (level-float64(below))*(rt.Decode(below+1)-rt.Decode(below)))
		p, sum := rt.Capture(t, r, &f), 0.0
		for i := 0; i < len(p.Pix); i += 4 {
			if sum += float64(p.Pix[i]); math.Abs(float64(p.Pix[i])-level) > 1.75 {
				t.Fatalf("level %g is shown as %d", level, p.Pix[i])
			}
		}
		if mean := sum / (rt.Side * rt.Side); math.Abs(mean-level) > 0.12 {
			t.Errorf("level %g is shown as %.2f on average", level, mean)
		}
	}
}
