package render3d_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

// A rough white dielectric, lit and seen head on, returns 96% as diffuse light and 1% as specular.
const headOn = 0.97

func wall(r *render3d.Renderer, config model.MaterialConfig) actor.Actor {
	return rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Quad(2, 2), config), 0, 0, 0)
}

func TestExposureSpansSunlightToMoonlight(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	wall(r, model.MaterialConfig{})
	rendertest.Must(model.NewMaterial(r.Root(), model.MaterialConfig{Alpha: model.Blended})) // so that half floats must hold it
	frame := rendertest.Flat()
	for lux, stops := range map[float32]float32{120_000: -16, 2: 0, 0.05: 5} {
		frame.Sun, frame.ExposureStops = render3d.Sun{Towards: mgl32.Vec3{0, 0, 3}, Color: rendertest.White, Lux: lux}, stops
		rendertest.Capture(t, r, &frame).Want(rendertest.Middle, rendertest.Middle, rendertest.Grey(headOn*float64(lux)*math.Exp2(float64(stops))/math.Pi))
	}
}

func TestTheMatteVariantAgreesWithTheFullModel(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	frame := render3d.Daylight()
	frame.Camera.Position = mgl32.Vec3{0.3, 0, 2}
	var pictures []rendertest.Picture
	for _, roughness := range []float32{1, 0.9999} {
		scope := r.NewScope("ball")
		rendertest.Place(scope, rendertest.Shape(scope, model.Sphere(1, 16), model.MaterialConfig{BaseColor: mgl32.Vec4{0.8, 0.5, 0.2, 1}, Roughness: roughness}), 0, 0, 0)
		pictures = append(pictures, rendertest.Capture(t, r, &frame))
		scope.Release()
		// Fog too thin to see makes the shader take each pixel's position from its vertices.
		frame.Fog.Density = 1e-9
	}
	if n := pictures[0].Differing(pictures[1]); n > 0 {
		t.Errorf("%d pixels differ", n)
	}
}

func TestEnvironmentsLightTurnDimAndBlend(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	paint := func(light func(mgl32.Vec3) mgl32.Vec3) tex.Environment {
		return rendertest.Must(tex.NewEnvironment(r.Root(), tex.PaintPanorama(32, light), tex.EnvironmentConfig{}))
	}
	// Brighter than a half float can hold.
	furnace := paint(func(mgl32.Vec3) mgl32.Vec3 { return rendertest.Grey(1 << 20) })
	east := paint(func(d mgl32.Vec3) mgl32.Vec3 {
		if d.X() > 0 {
			return rendertest.Red
		}
		return rendertest.Black
	})
	ball := rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Sphere(0.9, 24), model.MaterialConfig{Roughness: 0.6}), 0, 0, 0)
	frame := rendertest.Flat()
	frame.Sky.Drawn = true

	frame.Sky.Environments[1] = render3d.SkyImage{Environment: furnace, Intensity: 0.5 / (1 << 20)}
	if picture := rendertest.Capture(t, r, &frame); picture.Count(rendertest.Grey(0.5)) != rendertest.Side*rendertest.Side {
		t.Errorf("a white ball can be seen in a furnace: its centre is %v", picture.RGBAAt(rendertest.Middle, rendertest.Middle))
	}

	rendertest.Check(t, ball.SetMaterial(rendertest.Must(model.NewMaterial(r.Root(), model.MaterialConfig{Metallic: 1, Roughness: 0.05}))))
	frame.Sky.Environments[0] = render3d.SkyImage{Environment: east, Intensity: 0.25}
	picture := rendertest.Capture(t, r, &frame)
	picture.Want(rendertest.Middle+12, rendertest.Middle, mgl32.Vec3{0.75, 0.5, 0.5})
	picture.Want(rendertest.Middle-12, rendertest.Middle, rendertest.Grey(0.5))

	// A quarter turn takes +X to -Z, which is the sky behind the ball.
	frame.Sky.Environments[0].TurnDegrees = 90
	picture = rendertest.Capture(t, r, &frame)
	picture.Want(1, 1, mgl32.Vec3{0.75, 0.5, 0.5})
	picture.Want(rendertest.Middle, rendertest.Middle, rendertest.Grey(0.5))
}

func TestTheSkyIsAGradientWithTheSunInIt(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	frame := render3d.Frame{Sky: render3d.Sky{Zenith: rendertest.Blue, Horizon: rendertest.Green, Ground: rendertest.Red, Drawn: true}, ToneMap: render3d.NoToneMap}
	for direction, want := range map[mgl32.Vec3]mgl32.Vec3{{0, 1, 0}: rendertest.Blue, {0, -1, 0}: rendertest.Red, {0, 0.25, -0.968}: {0, 0.5, 0.5}} {
		frame.Camera = render3d.Camera{Direction: direction, FovDegrees: 1}
		rendertest.Capture(t, r, &frame).Want(rendertest.Middle, rendertest.Middle, want)
	}
	frame.Sun = render3d.Sun{Towards: frame.Camera.Direction.Add(rendertest.Green.Mul(2)), Color: rendertest.White, Lux: 1}
	frame.Camera.Direction = frame.Sun.Towards
	rendertest.Capture(t, r, &frame).Want(rendertest.Middle, rendertest.Middle, rendertest.White)
}

func TestFogThickensWithDistanceAndThinsWithHeight(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	square := rendertest.Place(r.Root(), rendertest.Card(r.Root(), 5, rendertest.Red), 0, 0, -10)
	frame := render3d.Frame{Fog: render3d.Fog{Color: rendertest.Blue, Density: 0.1}, ToneMap: render3d.NoToneMap}
	through := func(depth float64) mgl32.Vec3 {
		return mgl32.Vec3{float32(math.Exp(-depth)), 0, float32(1 - math.Exp(-depth))}
	}
	frame.Camera.FovDegrees = 5
	rendertest.Capture(t, r, &frame).Want(rendertest.Middle, rendertest.Middle, through(1))
	square.SetTransform(mgl32.Translate3D(0, 0, -20))
	rendertest.Capture(t, r, &frame).Want(rendertest.Middle, rendertest.Middle, through(2))
	frame.Fog.Floor, frame.Fog.Falloff = -10, 0.1
	rendertest.Capture(t, r, &frame).Want(rendertest.Middle, rendertest.Middle, through(2/math.E))
}
