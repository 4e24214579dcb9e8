package shadow_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/render/shadow"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

func TestTheCastersThatAreLeftOutShadeNothingInView(t *testing.T) {
	r, random := rendertest.Open(t, render3d.Config{Width: 96}), rand.New(rand.NewPCG(1, 2))
	point := func(reach, height float32) mgl32.Vec3 {
		return mgl32.Vec3{reach * (2*random.Float32() - 1), height * random.Float32(), reach * (2*random.Float32() - 1)}
	}
	rendertest.Must(actor.New(r.Root(), rendertest.Shape(r.Root(), model.Quad(200, 200), model.MaterialConfig{}), mgl32.HomogRotate3DX(-math.Pi/2)))
	ball := rendertest.Shape(r.Root(), model.Box(0.8, 0.8, 0.8), model.MaterialConfig{})
	for range 800 {
		at := point(25, 8)
		rendertest.Place(r.Root(), ball, at.X(), at.Y(), at.Z())
	}
	f := render3d.Daylight()
	var drawn, all int
	for round := range 30 {
		f.Camera = render3d.Camera{Position: point(15, 10), FovDegrees: 20 + 70*random.Float32(), OrthoHeight: float32(round % 5 / 4 * 8)}
		f.Camera.Direction, f.Sun.Towards = point(10, 0).Sub(f.Camera.Position), point(1, 1)
		if round%6 == 0 {
			f.Sun.Towards = f.Camera.Direction.Mul(-1)
		}
		f.Sun.Shadows = render3d.Shadows{Distance: 30, Cascades: 1 + round%4, Resolution: 64 << (round % 3)}
		narrowed := rendertest.Capture(t, r, &f)
		drawn += r.Stats().Instances
		restore := shadow.DrawEveryCaster()
		whole := rendertest.Capture(t, r, &f)
		restore()
		if all += r.Stats().Instances; string(narrowed.Pix) != string(whole.Pix) {
			t.Fatalf("%d pixels differ from %+v, with the sun %+v", narrowed.Differing(whole), f.Camera, f.Sun)
		}
	}
	if drawn > all/2 {
		t.Errorf("%d of %d instances were drawn", drawn, all)
	}
}
