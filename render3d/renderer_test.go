package render3d_test

import (
	"errors"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

func TestNearerSurfacesHideFartherOnesOverTheBackground(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	rendertest.Place(r.Root(), rendertest.Card(r.Root(), 0.5, rendertest.Red), 0.25, 0.25, 1)
	rendertest.Place(r.Root(), rendertest.Card(r.Root(), 1, rendertest.Green), 0, 0, 0)
	frame := rendertest.Flat()
	frame.Background = mgl32.Vec3{0.1, 0.2, 0.3}
	picture := rendertest.Capture(t, r, &frame)
	picture.Want(40, 24, rendertest.Red)
	picture.Want(24, 40, rendertest.Green)
	picture.Want(2, 2, frame.Background)
	if reds, greens := picture.Count(rendertest.Red), picture.Count(rendertest.Green); reds != 16*16 || greens != 32*32-16*16 {
		t.Errorf("%d red and %d green pixels", reds, greens)
	}
}

func TestSamplesScaleAndSizeChangeDuringPlay(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	// Its left edge runs down the middle of column 16.
	subject := rendertest.Place(r.Root(), rendertest.Card(r.Root(), 1, rendertest.White), 1.0/64-1e-3, 0, 0)
	frame := rendertest.Flat()
	rendertest.Capture(t, r, &frame).Want(16, rendertest.Middle, rendertest.White)
	r.SetSamples(4)
	rendertest.Capture(t, r, &frame).Want(16, rendertest.Middle, rendertest.Grey(0.5))
	for _, samples := range []int{4, 1} {
		r.SetSamples(samples)
		r.SetRenderScale(2)
		picture := rendertest.Capture(t, r, &frame)
		picture.Want(rendertest.Middle, rendertest.Middle, rendertest.White)
		picture.Want(14, rendertest.Middle, rendertest.Black)
		if edge := picture.RGBAAt(16, rendertest.Middle).R; edge < 180 || edge > 200 {
			t.Errorf("with %d samples at twice the size, the edge is %d, want about 188", samples, edge)
		}
	}
	r.SetRenderScale(1)
	rendertest.Check(t, r.Resize(128, 32))
	if picture := rendertest.Capture(t, r, &frame); picture.Rect.Size() != image.Pt(128, 32) || picture.Count(rendertest.White) != 16*16 || !subject.Valid() {
		t.Errorf("after a resize the picture is %v with %d white pixels", picture.Rect, picture.Count(rendertest.White))
	}
	if err := r.Resize(0, 10); err == nil || r.Size() != image.Pt(128, 32) {
		t.Errorf("resizing to nothing gave %v, and a size of %v", err, r.Size())
	}
}

func TestToneMapsAgreeWithTheirFormulasOnBothPaths(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{Samples: 4})
	rendertest.Place(r.Root(), rendertest.Card(r.Root(), 1, mgl32.Vec3{0.5, 0.3, 0.2}), -0.5+1.0/64, 0, 0)
	rendertest.Place(r.Root(), rendertest.Card(r.Root(), 0.5, rendertest.Grey(2)), 0.5+1.0/64, 0, 0)
	frame := rendertest.Flat()
	frame.Background = mgl32.Vec3{1, 0, 1}
	wants := []struct {
		toneMap     render3d.ToneMap
		dim, bright mgl32.Vec3
	}{
		{render3d.Neutral, mgl32.Vec3{0.46, 0.26, 0.16}, rendertest.Grey(0.96)},
		{render3d.ACES, mgl32.Vec3{0.572, 0.378, 0.266}, rendertest.Grey(0.888)},
		{render3d.NoToneMap, mgl32.Vec3{0.5, 0.3, 0.2}, rendertest.White},
	}
	var direct []rendertest.Picture
	for _, want := range wants {
		frame.ToneMap = want.toneMap
		picture := rendertest.Capture(t, r, &frame)
		picture.Want(16, rendertest.Middle, want.dim)
		picture.Want(48, rendertest.Middle, want.bright)
		picture.Want(2, 2, frame.Background)
		direct = append(direct, picture)
	}
	// One blended material anywhere sends the view through the half-float target.
	rendertest.Must(model.NewMaterial(r.Root(), model.MaterialConfig{Alpha: model.Blended}))
	for i, want := range wants {
		frame.ToneMap = want.toneMap
		if n := rendertest.Capture(t, r, &frame).Differing(direct[i]); n > 0 {
			t.Errorf("tone map %d: %d pixels differ between the two paths", want.toneMap, n)
		}
	}
}

func TestBlendingIsSortedAndInLinearLight(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	glass := func(color mgl32.Vec3, order int) model.Model {
		return rendertest.Shape(r.Root(), model.Quad(1, 2), model.MaterialConfig{BaseColor: color.Vec4(0.5), Unlit: true, Alpha: model.Blended, Order: order})
	}
	near, far := glass(rendertest.Red, 0), glass(rendertest.Green, 0)
	rendertest.Place(r.Root(), near, -0.5, 0, 2)
	rendertest.Place(r.Root(), far, -0.5, 0, 1)
	rendertest.Place(r.Root(), near, -0.5, 0, 0)
	// Dark glass halves light that is brighter than white, before it is clamped.
	rendertest.Place(r.Root(), glass(rendertest.Black, 0), 0.5, 0, 1)
	rendertest.Place(r.Root(), rendertest.Card(r.Root(), 1, rendertest.Grey(1.6)), 0.5, 0, 0)
	frame := rendertest.Flat()
	frame.Background = rendertest.Blue
	picture := rendertest.Capture(t, r, &frame)
	picture.Want(16, rendertest.Middle, mgl32.Vec3{0.625, 0.25, 0.125})
	picture.Want(48, rendertest.Middle, rendertest.Grey(0.8))
	picture.Want(48, 2, rendertest.Blue.Mul(0.5))
}

func TestABadFrameIsAnErrorAndTheNextOneDraws(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	stale := rendertest.Must(tex.NewTarget(r.Root(), "gone", 4, 4))
	stale.Release()
	plain := rendertest.Must(tex.New(r.Root(), tex.Pixels{Width: 4, Height: 4}, tex.Config{Name: "plain"}))
	nan := float32(math.NaN())
	for want, frame := range map[string]*render3d.Frame{
		"nil":           nil,
		"not finite":    {Camera: render3d.Camera{Position: mgl32.Vec3{nan, 0, 0}}},
		"field of view": {Camera: render3d.Camera{FovDegrees: 200}},
		"from 5 m to 1": {Camera: render3d.Camera{Near: 5, Far: 1}},
		"exposure":      {ExposureStops: nan},
		"an intensity":  {Sky: render3d.Sky{Environments: [2]render3d.SkyImage{{Intensity: nan}}}},
		"tone map":      {ToneMap: 9},
		"stale":         {Views: []render3d.View{{Target: stale}}},
		"NewTarget":     {Views: []render3d.View{{Target: plain}}},
	} {
		if err := r.Render(frame); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
	rendertest.Capture(t, r, &render3d.Frame{Background: rendertest.Green}).Want(1, 1, rendertest.Green)
}

func TestAnUnknownDeviceIsRefusedByName(t *testing.T) {
	real := rendertest.Open(t, render3d.Config{}).Info().Device
	if _, err := render3d.New(render3d.Config{Device: "no such card"}); !errors.Is(err, render3d.ErrNoDriver) || !strings.Contains(err.Error(), real) {
		t.Errorf("got %v, want ErrNoDriver listing %q", err, real)
	}
	if got := rendertest.Open(t, render3d.Config{Device: strings.ToUpper(real[:4])}).Info().Device; got != real {
		t.Errorf("chose %q, want %q", got, real)
	}
}

func TestCloseNamesWhatWasNeverReleased(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{Track: true})
	rendertest.Must(tex.NewTarget(r.NewScope("cellar"), "map", 4, 4))
	err := r.Close()
	if !errors.Is(err, vkmem.ErrLeaked) || errors.Is(err, render3d.ErrValidation) || !strings.Contains(err.Error(), "cellar") {
		t.Errorf("got %v", err)
	}
	if err := r.Render(&render3d.Frame{}); !errors.Is(err, vkmem.ErrClosed) {
		t.Errorf("Render after Close gave %v", err)
	}
}

func pipelines(r *render3d.Renderer) int64 {
	var snapshot vkmem.Snapshot
	r.Root().ReadSnapshot(&snapshot)
	for _, count := range snapshot.Objects {
		if count.Type == "VkPipeline" {
			return count.Live
		}
	}
	panic("pipelines are not counted")
}

func TestAPreparedModelBuildsNoPipelineWhenFirstDrawn(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	m := rendertest.Shape(r.Root(), model.Box(1, 1, 1), model.MaterialConfig{})
	frame := render3d.Daylight()
	frame.Camera.Position, frame.Sun.Shadows = mgl32.Vec3{0, 0, 4}, render3d.Shadows{Distance: 10, Resolution: 32}
	before := pipelines(r)
	rendertest.Check(t, r.Prepare(&frame, m))
	prepared := pipelines(r)
	rendertest.Place(r.Root(), m, 0, 0, 0).SetTint(rendertest.Red.Vec4(1))
	rendertest.Check(t, r.Render(&frame))
	if prepared == before || pipelines(r) != prepared || r.Stats().Draws < 2 {
		t.Errorf("%d pipelines, %d once prepared, and %d after %d draws", before, prepared, pipelines(r), r.Stats().Draws)
	}

	saved := rendertest.Must(r.PipelineCache())
	for _, cache := range [][]byte{saved, saved[:len(saved)-3], []byte("not a cache")} {
		rendertest.Capture(t, rendertest.Open(t, render3d.Config{PipelineCache: cache}), &render3d.Frame{Background: rendertest.Red}).Want(0, 0, rendertest.Red)
	}
}

func TestPassesAreTimedOnlyWhenAsked(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	rendertest.Place(r.Root(), rendertest.Card(r.Root(), 1, rendertest.Red), 0, 0, 0)
	frame := rendertest.Flat()
	for _, frame.TimePasses = range []bool{false, true} {
		for range 3 {
			rendertest.Check(t, r.Render(&frame))
		}
		if times := r.Stats().Passes; (times.Scene > 0) != frame.TimePasses || times.Shadows != 0 {
			t.Errorf("with TimePasses %t: %+v", frame.TimePasses, times)
		}
	}
}
