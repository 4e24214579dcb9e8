package lights_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// A rough white dielectric, lit and seen head on, returns 96% as diffuse light and 1% as specular.
const headOn = 0.97

func wall(r *render3d.Renderer) {
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(2, 2), model.MaterialConfig{}), 0, 0, 0)
}

// expected sums what point lights give a wall, by glTF's formulas.
func expected(lights []render3d.Light, eye, at mgl32.Vec3) (sum mgl32.Vec3) {
	toEye := eye.Sub(at).Normalize()
	for _, l := range lights {
		toLight := l.Position.Sub(at)
		distance := float64(toLight.Len())
		toLight = toLight.Normalize()
		nl, grazing := float64(toLight.Z()), math.Pow(1-float64(toLight.Add(toEye).Normalize().Dot(toEye)), 5)
		fresnel := 0.04 + 0.96*grazing
		reflected := ((1 - fresnel) + fresnel*0.5/(nl+float64(toEye.Z()))) * nl / math.Pi
		window := max(1-math.Pow(distance/float64(l.Range), 4), 0)
		sum = sum.Add(l.Color.Mul(l.Intensity * float32(reflected*window/(distance*distance))))
	}
	return sum
}

func TestHundredsOfLightsEachReachWhatTheyShould(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	wall(r)
	area := r.Size()
	frame := rt.Flat()
	frame.Camera = render3d.LookAt(mgl32.Vec3{0.8, -0.6, 1.1}, mgl32.Vec3{0.2, -0.1, 0})
	for i := range 300 {
		frame.Lights = append(frame.Lights, render3d.Light{
			Position: mgl32.Vec3{float32(i%20)/8 - 1.2, float32(i/20)/6 - 1.2, 0.1}, Range: 0.15 + 0.05*float32(i%3),
			Color: [...]mgl32.Vec3{rt.Red, rt.Green, rt.Blue, rt.White}[i%7%4], Intensity: 0.015,
		})
	}
	picture, checked := rt.Capture(t, r, &frame), 0
	for i := range area.X * area.Y {
		x, y := i%area.X, i/area.X
		eye, ray := frame.Camera.Ray(picture.Rect, mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5})
		at := eye.Add(ray.Mul(-eye.Z() / ray.Z()))
		// Dark channels are left out, as sRGB magnifies the least error in them.
		if want := expected(frame.Lights, eye, at); max(mgl32.Abs(at.X()), mgl32.Abs(at.Y())) < 0.95 && min(want[0], want[1], want[2]) > 0.03 && !t.Failed() {
			picture.Want(x, y, want)
			checked++
		}
	}
	if checked < 300 {
		t.Errorf("only %d pixels were checked", checked)
	}
}

func TestSpotAndDirectionalLightsAndTheirMasks(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	wall(r)
	frame, in := rt.Flat(), mgl32.Vec3{0, 0, -1}
	frame.Lights = []render3d.Light{
		{Kind: model.SpotLight, Position: mgl32.Vec3{0, 0, 2}, Direction: in, Color: rt.Red, Intensity: 2 * math.Pi, InnerDegrees: 10, OuterDegrees: 14},
		{Kind: model.DirectionalLight, Direction: in, Color: rt.Blue, Intensity: math.Pi / 4},
		{Kind: model.DirectionalLight, Direction: in, Color: rt.Green, Intensity: 9, Mask: 2},
	}
	picture := rt.Capture(t, r, &frame)
	picture.Want(rt.Middle, rt.Middle, mgl32.Vec3{headOn / 2, 0, headOn / 4})
	picture.Want(rt.Middle+17, rt.Middle, mgl32.Vec3{0, 0, headOn / 4})
}
