package composite_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

func TestEachViewHasItsAreaCameraAndMask(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	rendertest.Place(r.Root(), rendertest.Card(r.Root(), 1, rendertest.Red), 0, 0, 0)
	rendertest.Place(r.Root(), rendertest.Card(r.Root(), 1, rendertest.Green), 0, 0, 1).SetMask(2)
	frame := rendertest.Flat()
	frame.Views = []render3d.View{
		{Camera: frame.Camera, Area: image.Rect(0, 0, 32, 32), Background: rendertest.Blue},
		{Camera: render3d.Camera{Position: mgl32.Vec3{0, 0, 2}, FovDegrees: 90}, Area: image.Rect(32, 32, 64, 99), Mask: 2, Background: rendertest.White},
		{Camera: frame.Camera, Area: image.Rect(0, 0, 8, 8), Mask: 3, Transparent: true},
		{Area: image.Rect(100, 100, 120, 120)},
	}
	for _, samples := range []int{1, 4} {
		r.SetSamples(samples)
		p := rendertest.Capture(t, r, &frame)
		got := [...]int{p.Count(rendertest.Red), p.Count(rendertest.Green), p.Count(rendertest.Blue), p.Count(rendertest.White), p.Count(rendertest.Black)}
		if want := [...]int{256, 256 + 16, 768 - 16, 768, 2048}; got != want {
			t.Errorf("%d samples: red, green, blue, white and black pixels are %v, want %v", samples, got, want)
		}
		p.Want(16, 16, rendertest.Red)
		p.Want(48, 48, rendertest.Green)
	}
}

func TestAViewIntoATextureIsSeenInTheSameFrame(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{Samples: 4})
	preview := rendertest.Must(tex.NewTarget(r.Root(), "preview", 128, 128))
	rendertest.Place(r.Root(), rendertest.Card(r.Root(), 1, mgl32.Vec3{0.5, 0.2, 0}), -0.5, 0.5, -1).SetMask(2)
	// The screen is in both views, so the first reads the texture that it draws.
	screen := rendertest.Shape(r.Root(), model.Quad(1, 1), model.MaterialConfig{BaseColorMap: preview, Unlit: true, Alpha: model.Blended})
	rendertest.Place(r.Root(), screen, 0.5, -0.5, 0).SetMask(3)
	frame := rendertest.Flat()
	frame.Views = []render3d.View{{Camera: frame.Camera, Target: preview, Mask: 2, Transparent: true}, {Camera: frame.Camera, Background: rendertest.Blue}}
	picture := rendertest.Capture(t, r, &frame)
	picture.Want(40, 40, mgl32.Vec3{0.5, 0.2, 0})
	picture.Want(52, 52, rendertest.Blue)
	rendertest.Capture(t, r, &frame).Want(52, 52, mgl32.Vec3{0.5, 0.2, 0})
}

func TestTheFramesOwnCameraDrawsTheOutputThatNoViewDoes(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	minimap := rendertest.Must(tex.NewTarget(r.Root(), "minimap", 8, 8))
	rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Quad(1, 1), model.MaterialConfig{BaseColorMap: minimap, Unlit: true}), 0, 0, 0)
	frame := rendertest.Flat()
	frame.Background, frame.Views = rendertest.Blue, []render3d.View{{Target: minimap, Mask: 2, Background: rendertest.Green}}
	picture := rendertest.Capture(t, r, &frame)
	picture.Want(32, 32, rendertest.Green)
	picture.Want(2, 2, rendertest.Blue)
	if r.SetSamples(4); r.Stats().Samples != 1 {
		t.Errorf("the last frame is said to have %d samples", r.Stats().Samples)
	}
}

func TestRaysAndProjectionsAgreeWithThePicture(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	at, area := mgl32.Vec3{0.7, 0.4, -0.3}, image.Rect(16, 8, 64, 40)
	rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Box(0.2, 0.2, 0.2), model.MaterialConfig{Unlit: true}), at[0], at[1], at[2])
	for _, camera := range []render3d.Camera{
		render3d.LookAt(mgl32.Vec3{1, 1, 2}, rendertest.Black),
		{Position: mgl32.Vec3{0, 5, 0}, Direction: mgl32.Vec3{0, -1, 0}, OrthoHeight: 2},
	} {
		point, ok := camera.Project(area, at)
		frame := render3d.Frame{Views: []render3d.View{{Camera: camera, Area: area}}, ToneMap: render3d.NoToneMap}
		rendertest.Capture(t, r, &frame).Want(int(point.X()), int(point.Y()), rendertest.White)
		origin, direction := camera.Ray(area, point)
		if miss := at.Sub(origin).Cross(direction).Len(); !ok || miss > 1e-4 || point.X() < 40 || point.Y() > 24 {
			t.Errorf("%+v: projected to %v (%t), and the ray back misses by %g", camera, point, ok, miss)
		}
		if _, ok := camera.Project(area, camera.Position.Sub(camera.Direction)); ok {
			t.Errorf("%+v: a point behind the camera was projected", camera)
		}
	}
}
