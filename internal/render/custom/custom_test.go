package custom_test

import (
	"fmt"
	"image"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/alloctest"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

func code(name string) []byte { return rt.Must(os.ReadFile("testdata/" + name + ".frag.spv")) }

func newShader(scope vkmem.Scope, name string) render3d.PassShader {
	return rt.Must(render3d.NewPassShader(scope, name, code(name)))
}

// affine is a pass of affine.frag.
func affine(s render3d.PassShader, after bool, times, plus mgl32.Vec3) render3d.Pass {
	return render3d.Pass{Shader: s, AfterToneMap: after, Params: [8]mgl32.Vec4{times.Vec4(0), plus.Vec4(0)}}
}

// What probe.frag shows.
const (
	probeUV = iota
	probeSize
	probeDepth
	probePosition
	probeTextures
	probeNotFinite
)

func probe(s render3d.PassShader, after bool, input float32) render3d.Pass {
	return render3d.Pass{Shader: s, AfterToneMap: after, Params: [8]mgl32.Vec4{7: {input}}}
}

func texel(scope vkmem.Scope, r, g, b byte) tex.Texture {
	return rt.Must(tex.New(scope, tex.Pixels{Width: 1, Height: 1, Data: []byte{r, g, b, 255}}, tex.Config{Space: tex.Linear}))
}

// viewOf is a view of rt.Flat's camera, with passes.
func viewOf(area image.Rectangle, samples int, scale float32, passes ...render3d.Pass) render3d.View {
	look := render3d.Look{ToneMap: render3d.NoToneMap, Samples: samples, RenderScale: scale, Effects: render3d.Effects{Passes: passes}}
	return render3d.View{Camera: rt.Flat().Camera, Area: area, Look: &look}
}

func snapshot(t *testing.T, r *render3d.Renderer) (s vkmem.Snapshot) {
	t.Helper()
	rt.Check(t, r.Settle())
	r.Root().ReadSnapshot(&s)
	return s
}

func TestEachInputIsAddressedByTheViewsUV(t *testing.T) {
	for _, device := range []simulate.Device{{Name: "real"}, simulate.Least} {
		t.Run(device.Name, func(t *testing.T) {
			simulation := simulate.Start(device)
			defer simulation.Stop()
			r := rt.Open(t, render3d.Config{})
			// The card fills the top right quarter of the view, 9 m from the camera.
			rt.Place(r.Root(), rt.Card(r.Root(), 1, rt.Red), 0.5, 0.5, 1)
			prober, mixer := newShader(r.Root(), "probe"), newShader(r.Root(), "affine")
			textures := [4]tex.Texture{texel(r.Root(), 51, 0, 0), texel(r.Root(), 0, 102, 0), {}, texel(r.Root(), 0, 0, 204)}
			for _, c := range []struct {
				samples int
				scale   float32
			}{{1, 1}, {4, 1}, {1, 0.5}, {4, 2}} {
				for _, after := range []bool{false, true} {
					t.Run(fmt.Sprint(c, after), func(t *testing.T) {
						// The first view makes the images larger than the second needs, and leaves blue in them.
						show := func(pass render3d.Pass) rt.Picture {
							frame := render3d.Frame{Seconds: 0.25, Views: []render3d.View{
								viewOf(image.Rectangle{}, c.samples, c.scale, affine(mixer, after, rt.Black, rt.Blue)),
								viewOf(image.Rect(16, 24, 48, 56), c.samples, c.scale, pass),
							}}
							frame.Views[0].Background = rt.Blue
							p := rt.Capture(t, r, &frame)
							p.Want(15, 40, rt.Blue)
							p.Want(48, 56, rt.Blue)
							return p
						}
						const x, y, u, v = 16 + 24, 24 + 8, 24.5 / 32, 8.5 / 32
						side, stage := 32*c.scale, float32(0)
						if after {
							side, stage = 32, 1
						}
						show(probe(prober, after, probeUV)).Want(x, y, mgl32.Vec3{u, v, stage})
						show(probe(prober, after, probeSize)).Want(x, y, mgl32.Vec3{side / 128, side / 128, 0.25})
						depth := show(probe(prober, after, probeDepth))
						depth.Want(x, y, mgl32.Vec3{9.0 / 20, 0, 0})
						depth.Want(16+8, y, mgl32.Vec3{1, 1, 0})
						depth.Want(x, 24+24, mgl32.Vec3{1, 1, 0})
						show(probe(prober, after, probePosition)).Want(x, y, mgl32.Vec3{0.25 + u/2, 0.75 - v/2, 0.75})
						textured := probe(prober, after, probeTextures)
						textured.Textures = textures
						show(textured).Want(x, y, mgl32.Vec3{0.2, 0.4, 0.8})
						show(probe(prober, after, probeNotFinite)).Want(x, y, rt.Green)

						// Reading from beyond the right edge gives the view's own last column.
						moved := affine(mixer, after, rt.White, rt.Black)
						moved.Params[2] = mgl32.Vec4{2, 0}
						colors := show(moved)
						colors.Want(16+2, y, rt.Red)
						colors.Want(16+2, 24+24, rt.Black)
					})
				}
			}
			rt.Check(t, simulation.Mistakes())
		})
	}
}

func TestAPositionIsFoundInPerspective(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	rt.Place(r.Root(), rt.Card(r.Root(), 12, rt.Red), 0, 0, -1)
	frame, at := rt.Flat(), mgl32.Vec3{0.8, -0.6, -1}
	frame.Camera = render3d.LookAt(mgl32.Vec3{1, 1, 2}, rt.Black)
	frame.Effects.Passes = []render3d.Pass{probe(newShader(r.Root(), "probe"), true, probePosition)}
	point, _ := frame.Camera.Project(image.Rect(0, 0, rt.Side, rt.Side), at)
	rt.Capture(t, r, &frame).Want(int(point.X()), int(point.Y()), at.Mul(0.25).Add(rt.Grey(0.5)))
}

func TestPassesRunInOrderOnEachSideOfTheToneMap(t *testing.T) {
	r := rt.Open(t, render3d.Config{Samples: 4})
	rt.Place(r.Root(), rt.Card(r.Root(), 1, mgl32.Vec3{0.1, 0.2, 0.8}), 0, 0, 0)
	s, frame := newShader(r.Root(), "affine"), rt.Flat()
	frame.Background = rt.Grey(0.4)
	frame.Effects.Passes = []render3d.Pass{
		affine(s, true, rt.Grey(0.5), rt.Black),
		affine(s, false, rt.White, rt.Grey(0.1)),
		{},
		affine(s, true, rt.White, mgl32.Vec3{0.1, 0, 0}),
		affine(s, false, rt.Grey(8), rt.Black),
		affine(s, false, rt.Grey(0.25), rt.Black),
	}
	p := rt.Capture(t, r, &frame)
	p.Want(rt.Middle, rt.Middle, mgl32.Vec3{0.3, 0.3, 0.5}) // Blue is 1.8 when the tone map clamps it.
	p.Want(2, 2, mgl32.Vec3{0.3, 0.2, 0.2})                 // Only the passes after the tone map see the background.
}

func TestAPassThatChangesNothingKeepsThePicture(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Box(1, 1, 1), model.MaterialConfig{Emissive: rt.Red.Mul(4)}), 0, 0, 0)
	s, frame := newShader(r.Root(), "affine"), render3d.Daylight()
	frame.Camera, frame.Effects.Bloom = render3d.LookAt(mgl32.Vec3{1, 1.3, 2}, rt.Black), 0.2
	for _, c := range []struct {
		samples int
		after   bool
	}{{1, false}, {1, true}, {4, true}} {
		r.SetSamples(c.samples)
		frame.Effects.Passes = nil
		plain := rt.Capture(t, r, &frame)
		frame.Effects.Passes = []render3d.Pass{affine(s, c.after, rt.White, rt.Black)}
		if n := rt.Capture(t, r, &frame).Differing(plain); n != 0 {
			t.Errorf("%+v: %d pixels differ", c, n)
		}
	}
}

func TestTransparentViewsAndTargetsKeepTheirAlpha(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	glass := model.MaterialConfig{BaseColor: mgl32.Vec4{0.8, 0, 0, 0.5}, Unlit: true, Alpha: model.Blended}
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(1, 1), glass), 0, 0, 0).SetMask(2)
	target, s := rt.Must(tex.NewTarget(r.Root(), "target", 32, 32)), newShader(r.Root(), "affine")
	screen := rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(2, 2), model.MaterialConfig{BaseColorMap: target, Unlit: true, Alpha: model.Blended}), 0, 0, 0)
	for _, after := range []bool{false, true} {
		over, under := viewOf(image.Rectangle{}, 1, 1, affine(s, after, rt.Grey(0.5), rt.Green)), viewOf(image.Rectangle{}, 1, 1)
		over.Mask, over.Transparent, under.Background = 2, true, rt.Blue
		into := over
		into.Target = target
		for i, views := range [][]render3d.View{{under, over}, {into, under}} {
			screen.SetMask(4 >> (2 * i))
			p := rt.Capture(t, r, &render3d.Frame{Views: views})
			p.Want(rt.Middle, rt.Middle, mgl32.Vec3{0.2, 0.5, 0.5})
			p.Want(2, 2, rt.Blue)
		}
	}
}

func TestAPassCanReadWhatItsViewDrewLastFrame(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	target := rt.Must(tex.NewTarget(r.Root(), "target", 16, 16))
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(2, 2), model.MaterialConfig{BaseColorMap: target, Unlit: true}), 0, 0, 0)
	frame := rt.Flat()
	frame.Views = []render3d.View{viewOf(image.Rectangle{}, 1, 1, render3d.Pass{Shader: newShader(r.Root(), "trail"), AfterToneMap: true, Textures: [4]tex.Texture{target}})}
	frame.Views[0].Target, frame.Views[0].Mask, frame.Views[0].Background = target, 2, rt.Red
	for _, red := range []float32{1, 0.5, 0.25} {
		rt.Capture(t, r, &frame).Want(rt.Middle, rt.Middle, rt.Red.Mul(red))
		frame.Views[0].Background = rt.Black
	}
}

func TestExactColoursAndHDRTargetsSurvivePasses(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	dark := mgl32.Vec3{0.033, 0.033, 0.045} // Neutral would take away most of it.
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(1, 1), model.MaterialConfig{BaseColor: dark.Vec4(1), Unlit: true, ExactColor: true}), 0, 0, 0).SetMask(2)
	target := rt.Must(tex.NewTargetWith(r.Root(), tex.TargetConfig{Width: 256, Height: 256, HDR: true, Mips: true}))
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(2, 2), model.MaterialConfig{BaseColorMap: target, Unlit: true}), 0, 0, 0)
	s, frame := newShader(r.Root(), "affine"), rt.Flat()
	passes := []render3d.Pass{affine(s, false, rt.Grey(100), rt.Black), affine(s, true, rt.Grey(0.02), rt.Black)}
	frame.ToneMap, frame.Views = render3d.Neutral, []render3d.View{viewOf(image.Rectangle{}, 1, 1, passes...)}
	frame.Views[0].Target, frame.Views[0].Mask = target, 2
	rt.Capture(t, r, &frame).Want(rt.Middle, rt.Middle, dark.Mul(2))
}

func TestAPassWaitsForItsTextures(t *testing.T) {
	r := rt.Open(t, render3d.Config{UploadBytesPerFrame: 4096})
	frame, pass := rt.Flat(), probe(newShader(r.Root(), "probe"), true, probeTextures)
	pass.Textures[1] = rt.Must(tex.Upload(r.Root(), rt.Must(tex.FromImage(image.NewRGBA(image.Rect(0, 0, 512, 512)))), tex.Config{}))
	frame.Background, frame.Effects.Passes = rt.Green, []render3d.Pass{pass}
	rt.Capture(t, r, &frame).Want(rt.Middle, rt.Middle, rt.Green)
	rt.Check(t, r.Settle())
	rt.Capture(t, r, &frame).Want(rt.Middle, rt.Middle, mgl32.Vec3{1, 0, 1})
}

func TestPassesArePreparedAndAllocateNothing(t *testing.T) {
	r := rt.OpenPlain(t, render3d.Config{Samples: 4})
	rt.Place(r.Root(), rt.Card(r.Root(), 1, rt.Red), 0, 0, 0)
	frame := rt.Flat()
	rt.Check(t, r.Render(&frame))
	plain, few := snapshot(t, r), pipelines(t, r)
	scope := r.NewScope("passes")
	s := newShader(scope, "probe")
	if frame.Effects.Passes = make([]render3d.Pass, 3); r.Render(&frame) != nil || snapshot(t, r).Device.ReservedBytes != plain.Device.ReservedBytes || pipelines(t, r) != few {
		t.Errorf("passes that are off take device memory or a pipeline")
	}

	frame.Effects.Passes = []render3d.Pass{probe(s, false, probeDepth), probe(s, true, probeUV), probe(s, true, probeTextures)}
	frame.Effects.Passes[2].Textures[0] = texel(scope, 1, 2, 3)
	rt.Check(t, r.Prepare(&frame))
	prepared := pipelines(t, r)
	alloctest.None(t, 20, 20, func() { rt.Check(t, r.Render(&frame)) })
	if drawn := pipelines(t, r); drawn != prepared {
		t.Errorf("there were %d pipelines after Prepare, and %d after drawing", prepared, drawn)
	}
	if scope.Release(); pipelines(t, r) != prepared-3 {
		t.Errorf("releasing the shader left %d of %d pipelines, want 3 fewer", pipelines(t, r), prepared)
	}
}

func pipelines(t *testing.T, r *render3d.Renderer) int64 {
	t.Helper()
	objects := snapshot(t, r).Objects
	return objects[slices.IndexFunc(objects[:], func(o vkmem.ObjectCount) bool { return o.Type == "VkPipeline" })].Live
}
