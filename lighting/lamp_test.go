package lighting_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// A lampYard is a floor that is seen from straight above, from -4 to 4 units along X and Z. The camera
// sees mask 1, and the lamp has mask 3, so what has mask 2 shows only as a shadow.
type lampYard struct {
	*testing.T
	r     *render3d.Renderer
	scope vkmem.Scope
	frame render3d.Frame
	light model.Light
	lamp  lighting.Lamp
}

func newLampYard(t *testing.T, config render3d.Config) *lampYard {
	y := &lampYard{T: t, r: rt.Open(t, config)}
	y.fill(1)
	return y
}

// fill starts afresh, with a unit of so many metres.
func (y *lampYard) fill(unit float32) {
	y.scope.Release()
	y.scope = y.r.NewScope("yard")
	y.frame = render3d.Frame{ToneMap: render3d.NoToneMap, Camera: render3d.Camera{
		Position: mgl32.Vec3{0, 10 * unit, 0}, Direction: mgl32.Vec3{0, -1, 0}, Up: mgl32.Vec3{0, 0, -1}, OrthoHeight: 8 * unit, Near: unit, Far: 20 * unit,
	}}
	rt.Place(y.scope, rt.Shape(y.scope, model.Box(9*unit, unit, 9*unit), model.MaterialConfig{}), 0, -unit/2, 0)
	y.light = model.Light{
		Position: mgl32.Vec3{-2 * unit, 2 * unit, 0}, Direction: mgl32.Vec3{1, -0.8, 0}, Color: rt.White, Intensity: 12 * unit * unit, Range: 12 * unit, InnerDegrees: 40, OuterDegrees: 55, Mask: 3,
	}
	y.lamp = rt.Must(lighting.NewLamp(y.scope, lighting.LampConfig{Name: "torch", Light: y.light}))
}

// caster places a model that the camera does not see.
func (y *lampYard) caster(m model.Model, x, height, z float32) actor.Actor {
	a := rt.Place(y.scope, m, x, height, z)
	a.SetMask(2)
	return a
}

func (y *lampYard) crate(config model.MaterialConfig) model.Model {
	return rt.Shape(y.scope, model.Box(1, 1, 1), config)
}

func (y *lampYard) capture() rt.Picture { return rt.Capture(y.T, y.r, &y.frame) }

// unshadowed takes the picture that a plain light gives.
func (y *lampYard) unshadowed() rt.Picture {
	black := y.light
	black.Intensity, y.frame.Lights = 0, []model.Light{y.light}
	rt.Check(y, y.lamp.SetLight(black))
	p := y.capture()
	y.frame.Lights = nil
	rt.Check(y, y.lamp.SetLight(y.light))
	return p
}

// wantShadow checks the floor at (1, 0), behind a crate at the origin, and that the next frame draws no face.
func (y *lampYard) wantShadow(after string, want bool) {
	y.Helper()
	if got := y.capture().RGBAAt(40, 32).G; got == 0 != want {
		y.Errorf("after %s the floor is %d, want a shadow: %v", after, got, want)
	}
	y.wantFaces("resting after "+after, 0)
}

func (y *lampYard) wantFaces(after string, want int) {
	y.Helper()
	rt.Check(y, y.r.Render(&y.frame))
	if s := y.r.Stats(); s.LampFaces != want || want == 0 && s.LampDraws != 0 {
		y.Errorf("%s drew %d faces in %d draws, want %d faces", after, s.LampFaces, s.LampDraws, want)
	}
}

func wantAlike(t *testing.T, what string, got, want rt.Picture, area image.Rectangle) {
	t.Helper()
	for i := range area.Dx() * area.Dy() {
		if x, y := area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx(); rt.Distance(got.RGBAAt(x, y), want.RGBAAt(x, y)) > 1 {
			t.Errorf("%s: pixel (%d, %d) is %v, want %v", what, x, y, got.RGBAAt(x, y), want.RGBAAt(x, y))
			return
		}
	}
}

func TestLampsLeaveNoAcneGapSeamOrLeakOnAnyDevice(t *testing.T) {
	for _, device := range []simulate.Device{{Name: "real"}, simulate.Least, simulate.MoltenVK, simulate.Discrete} {
		t.Run(device.Name, func(t *testing.T) {
			simulation := simulate.Start(device)
			defer simulation.Stop()
			y := newLampYard(t, render3d.Config{LampAtlasSide: 1024})
			for _, unit := range []float32{0.02, 1, 25} { // a candle, a torch and a floodlight
				for _, kind := range []model.LightKind{model.PointLight, model.SpotLight, model.DirectionalLight} {
					y.fill(unit)
					if y.light.Kind = kind; kind == model.DirectionalLight {
						y.light.Intensity, y.light.Range, y.light.Direction = 2, 8*unit, mgl32.Vec3{1, -0.1, 0}
					}
					what, plain := fmt.Sprintf("kind %d at %g m", kind, unit), y.unshadowed()
					wantAlike(t, "acne or a seam, "+what, y.capture(), plain, plain.Rect)

					// The wall ends at x = 0, and the first pixel behind it is a sixteenth of a unit from its foot.
					thickness := min(0.25, 0.25*unit)
					y.caster(rt.Shape(y.scope, model.Box(thickness, 3*unit, 9*unit), model.MaterialConfig{}), -thickness/2, 1.5*unit, 0)
					p := y.capture()
					wantAlike(t, "before the wall, "+what, p, plain, image.Rect(0, 0, 28, rt.Side))
					wantAlike(t, "a gap or a leak, "+what, p, rt.Picture{RGBA: blackPicture()}, image.Rect(32, 0, rt.Side, rt.Side))
					if plain.RGBAAt(33, 32).G < 40 {
						t.Errorf("%s gives no light to block", what)
					}
				}
			}
			rt.Check(t, simulation.Mistakes())
		})
	}
}

func blackPicture() *image.RGBA {
	p := image.NewRGBA(image.Rect(0, 0, rt.Side, rt.Side))
	for i := 3; i < len(p.Pix); i += 4 {
		p.Pix[i] = 255
	}
	return p
}

func TestLampInsideABallShadesNoPartOfItUnderMSAA(t *testing.T) {
	y := newLampYard(t, render3d.Config{Samples: 4})
	y.frame.Camera = render3d.LookAt(mgl32.Vec3{1, 3, 2}, mgl32.Vec3{-4, 4, -1})
	y.frame.Camera.FovDegrees = 110
	ball := model.Sphere(3, 12)
	for i := range ball.Normals {
		ball.Normals[i] = ball.Normals[i].Mul(-1)
	}
	for i := 0; i < len(ball.Indices); i += 3 {
		ball.Indices[i], ball.Indices[i+1] = ball.Indices[i+1], ball.Indices[i]
	}
	rt.Place(y.scope, rt.Shape(y.scope, ball, model.MaterialConfig{}), 0, 3.1, 0)
	y.light.Position, y.light.Intensity = mgl32.Vec3{0, 3, 0}, 10
	plain := y.unshadowed()
	wantAlike(t, "the ball", y.capture(), plain, plain.Rect)
}

func TestLampShadowFollowsEveryChangeOfItsCasters(t *testing.T) {
	y := newLampYard(t, render3d.Config{LampAtlasSide: 512, Actors: render3d.Pool{Initial: 4}})
	y.wantShadow("nothing", false)
	mesh, material := rt.Must(model.NewMesh(y.scope, "", model.Box(1, 1, 1))), rt.Must(model.NewMaterial(y.scope, model.MaterialConfig{}))
	crate := y.caster(rt.Must(model.New(y.scope, "", model.Part{Mesh: mesh, Material: material})), 0, 0.5, 0)
	texture := rt.Must(tex.New(y.scope, tex.Pixels{Width: 1, Height: 1, Data: make([]byte, 4)}, tex.Config{}))
	holder := y.caster(y.crate(model.MaterialConfig{NoShadows: true}), 0, 0.5, 0)
	place := func(x float32) { crate.SetTransform(mgl32.Translate3D(x, 0.5, 0)) }
	for i, step := range []struct {
		name string
		do   func()
	}{ // The steps make and remove the shadow in turn.
		{"making", func() {}},
		{"moving away", func() { place(50) }},
		{"moving back", func() { place(0) }},
		{"hiding", func() { crate.SetHidden(true) }},
		{"showing", func() { crate.SetHidden(false) }},
		{"masking", func() { crate.SetMask(4) }},
		{"unmasking", func() { crate.SetMask(2) }},
		{"shrinking the mesh", func() { rt.Check(t, mesh.Rewrite(model.Box(0.1, 0.1, 0.1))) }},
		{"growing the mesh", func() { rt.Check(t, mesh.Rewrite(model.Box(1, 1, 1))) }},
		{"a clear mask", func() { rt.Check(t, material.Update(model.MaterialConfig{Alpha: model.Masked, BaseColorMap: texture})) }},
		{"a solid texel", func() { rt.Check(t, texture.Update(0, image.Rect(0, 0, 1, 1), []byte{9, 9, 9, 255})) }},
		{"a clear tint", func() { crate.SetTint(mgl32.Vec4{1, 1, 1, 0}) }},
		{"a solid tint", func() { crate.SetTint(mgl32.Vec4{1, 1, 1, 1}) }},
		{"carrying", func() { rt.Check(t, y.lamp.SetCarrier(crate)) }},
		{"another carrier", func() { rt.Check(t, y.lamp.SetCarrier(holder)) }},
		{"attaching", func() { rt.Check(t, crate.Attach(holder, 0)) }},
		{"detaching", crate.Detach},
		{"attaching again", func() { rt.Check(t, crate.Attach(holder, 0)) }},
		{"releasing the carrier", holder.Release},
		{"moving the lamp", func() { y.light.Position[0] = 2; rt.Check(t, y.lamp.SetLight(y.light)) }},
		{"moving the lamp back, and Trim", func() { y.light.Position[0] = -2; rt.Check(t, errors.Join(y.lamp.SetLight(y.light), y.r.Trim())) }},
		{"releasing", crate.Release},
		{"growing the pool and shifting the origin", func() {
			for range 70 {
				y.caster(y.crate(model.MaterialConfig{}), 0, 0.5, 0)
			}
			y.r.ShiftOrigin(mgl32.Vec3{100, 0, 0})
			y.frame.Camera.Position[0] -= 100
		}},
	} {
		step.do()
		y.wantShadow(step.name, i%2 == 0)
	}
}

func TestLampDrawsOnlyTheFacesThatChange(t *testing.T) {
	y := newLampYard(t, render3d.Config{LampAtlasSide: 512})
	material := rt.Must(model.NewMaterial(y.scope, model.MaterialConfig{}))
	pebble, flame := y.caster(rt.Shape(y.scope, model.Box(0.2, 0.2, 0.2), model.MaterialConfig{}), 2, 1, 0), y.caster(y.crate(model.MaterialConfig{}), -2, 2, 0)
	far := y.caster(y.crate(model.MaterialConfig{}), 30, 0, 0)
	rt.Check(t, errors.Join(y.lamp.SetCarrier(flame), pebble.SetMaterial(material)))
	for _, reach := range []float32{0, 12} {
		y.light.Range, y.light.Intensity = reach, 0.1
		rt.Check(t, y.lamp.SetLight(y.light))
		y.wantFaces("a new range", 6)
		y.light.Intensity, y.light.Color = 0.3, rt.Red
		rt.Check(t, y.lamp.SetLight(y.light))
		y.frame.Seconds++
		y.frame.Camera.Position[0]++
		far.SetTransform(mgl32.Translate3D(31+reach, 0, 0))
		flame.SetTransform(mgl32.Translate3D(-2, 2, reach/100))
		pebble.SetTransform(pebble.Transform())
		rt.Check(t, material.Update(model.MaterialConfig{Emissive: rt.Red}))
		y.wantFaces("what changes no shadow", 0)
	}
	pebble.SetTransform(mgl32.Translate3D(2, 1, 0.5))
	y.wantFaces("a step within a face", 1)
	pebble.SetTransform(mgl32.Translate3D(-2, 1, 4))
	y.wantFaces("a step into another face", 2)

	step := float32(0)
	alloctest.None(t, 10, 20, func() {
		step = 0.1 - step
		y.light.Position[2] = step
		pebble.SetTransform(mgl32.Translate3D(step, 1, 0))
		rt.Check(t, y.lamp.SetLight(y.light))
		rt.Check(t, y.r.Render(&y.frame))
	})
}

func TestSkinnedCustomAndStreamedCastersCast(t *testing.T) {
	y := newLampYard(t, render3d.Config{LampAtlasSide: 512})
	reed := rt.Must(model.Load(y.scope, fstest.MapFS{"reed.glb": {Data: gltfbuild.Character(2, 4)}}, "reed.glb"))
	root, _ := reed.Joint("joint0")
	posed := y.caster(reed, 0, 0, 0)
	y.wantShadow("a skin", true)
	posed.SetOverride(root, actor.Override{Translation: &mgl32.Vec3{0, 0, 2}})
	y.wantShadow("a pose", false)

	for _, folder := range []string{"frozen/v1", "frozen/v2"} {
		shader := rt.Must(model.NewShader(y.scope, model.ShaderConfig{Vertex: rt.Must(os.ReadFile("../model/testdata/" + folder + "/moved.vert.spv"))}))
		moved := y.caster(y.crate(model.MaterialConfig{Shader: shader, Padding: 3}), 0, 0.5, 3)
		y.wantShadow(folder, false)
		moved.SetParams(mgl32.Vec4{0, 0, -3})
		y.wantShadow("the parameters of "+folder, true)
		y.frame.Seconds++
		if y.capture(); y.r.Stats().LampFaces == 0 {
			t.Errorf("a shader of %s does not follow the time", folder)
		}
		moved.Release()
	}

	layer := rt.Must(stream.NewLayer(y.scope, stream.Config{
		Models: []model.Model{y.crate(model.MaterialConfig{})}, CellSize: 32, Radius: 4, Mask: 2, Sway: 0.01, MaxInstances: 64,
		Fill: func(_ context.Context, _ stream.Cell, out *stream.Batch) error {
			out.Add(stream.Instance{Position: mgl32.Vec3{0, 0.5, 0}, Scale: 1})
			return nil
		},
	}))
	y.wantShadow("an empty layer", false)
	rt.Check(t, errors.Join(layer.Update(mgl32.Vec3{}), layer.Wait(t.Context())))
	y.frame.Wind = mgl32.Vec3{1, 0, 0}
	y.wantShadow("streaming", true)
	y.frame.Seconds++
	if y.capture(); y.r.Stats().LampFaces == 0 {
		t.Error("a layer does not follow the wind")
	}
	rt.Check(t, errors.Join(layer.Update(mgl32.Vec3{900, 0, 0}), layer.Wait(t.Context())))
	y.wantShadow("leaving the cell", false)
}

func TestLampShadowsServeSeveralViewsAndArriveWithTheirPipelines(t *testing.T) {
	y := newLampYard(t, render3d.Config{LampAtlasSide: 512, BackgroundPipelines: true})
	y.caster(y.crate(model.MaterialConfig{Alpha: model.Masked}), 0, 0.5, 0)
	away := y.frame.Camera
	away.Position[0] = 100
	y.frame.Views = []render3d.View{{Camera: y.frame.Camera}, {Camera: away, Area: image.Rect(0, 0, 8, 8)}, {Camera: y.frame.Camera, Area: image.Rect(8, 0, 24, 16)}}
	y.wantFaces("three views", 6)
	y.wantShadow("the pipelines", true)
	if p := y.capture(); p.RGBAAt(18, 8).G != 0 || p.RGBAAt(12, 8).G == 0 {
		t.Errorf("the small view has %v behind the crate, and %v under the lamp", p.RGBAAt(18, 8), p.RGBAAt(12, 8))
	}
}

func TestLampAtlasExistsWithLampsAndKeepsToBudgets(t *testing.T) {
	y := newLampYard(t, render3d.Config{LampAtlasSide: 300})
	held := func() int64 {
		var s vkmem.Snapshot
		rt.Check(t, y.r.Settle())
		y.r.Root().ReadSnapshot(&s)
		return s.Device.Holders.Lighting
	}
	room := y.r.NewScope("room")
	second := rt.Must(lighting.NewLamp(room, lighting.LampConfig{Name: "sconce", Light: y.light}))
	y.lamp.Release()
	if lit := y.capture().RGBAAt(16, 32).G; lit == 0 || held() != 4*256*256 || room.DeviceBytes() != held() {
		t.Errorf("the floor is %d, the atlas has %d bytes, and its scope counts %d", lit, held(), room.DeviceBytes())
	}
	if room.SetHidden(true); y.capture().Count(rt.Black) != rt.Side*rt.Side {
		t.Error("a hidden lamp shines")
	}
	second.Release()
	room.SetBudget(vkmem.Budget{DeviceBytes: 1000})
	if _, err := lighting.NewLamp(room, lighting.LampConfig{}); !errors.Is(err, vkmem.ErrBudget) || held() != 0 {
		t.Errorf("over a budget: %v, with %d bytes", err, held())
	}
	if err := second.SetLight(y.light); !errors.Is(err, vkmem.ErrStale) || second.Valid() {
		t.Errorf("a stale lamp gives %v", err)
	}
	gone := y.caster(y.crate(model.MaterialConfig{}), 0, 0, 0)
	gone.Release()
	for want, config := range map[string]lighting.LampConfig{
		"not finite":    {Light: model.Light{Intensity: float32(math.Inf(1)), Color: rt.White}},
		"needs a Range": {Light: model.Light{Kind: model.DirectionalLight}},
		"no kind":       {Light: model.Light{Kind: 9}},
		"Near":          {Near: -1},
		"carrier":       {Carrier: gone},
	} {
		if _, err := lighting.NewLamp(y.scope, config); err == nil || !strings.Contains(err.Error(), want) || held() != 0 {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	rt.Must(lighting.NewLamp(y.scope, lighting.LampConfig{Name: "forgotten"}))
	if err := y.r.Close(); !errors.Is(err, vkmem.ErrLeaked) || !strings.Contains(err.Error(), "forgotten") {
		t.Errorf("Close gives %v", err)
	}
}
