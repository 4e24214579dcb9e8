package render3d_test

import (
	"os"
	"testing"
	"time"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

func objectsMade(r *render3d.Renderer, kind string) int64 {
	var s vkmem.Snapshot
	r.Root().ReadSnapshot(&s)
	for _, o := range s.Objects {
		if o.Type == kind {
			return o.Created
		}
	}
	return 0
}

func TestADrawIsLeftOutOrPlainUntilItsPipelineArrives(t *testing.T) {
	r, f := rendertest.Open(t, render3d.Config{Width: 16, Height: 16, BackgroundPipelines: true}), rendertest.Flat()
	wantInstances := func(when string, want int) {
		t.Helper()
		if rendertest.Check(t, r.Render(&f)); r.Stats().Instances != want {
			t.Fatalf("%s, %d instances were drawn, want %d", when, r.Stats().Instances, want)
		}
	}
	rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Quad(0.2, 0.2), model.MaterialConfig{}), 0.8, 0.8, 0)
	wantInstances("with no pipeline", 0)
	for start := time.Now(); r.PendingPipelines() > 0 && time.Since(start) < time.Minute; {
		time.Sleep(time.Millisecond)
	}
	wantInstances("once it was built", 1)

	rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Quad(0.2, 0.2), model.MaterialConfig{DoubleSided: true}), -0.8, 0.8, 0)
	wantInstances("with a plainer pipeline", 2)

	rendertest.Place(r.Root(), rendertest.Card(r.Root(), 1, rendertest.Green), 0, 0, 0)
	wantInstances("with none that fits", 2)
	rendertest.Capture(t, r, &f).Want(8, 8, rendertest.Green)

	r.SetSamples(1)
	rendertest.Check(t, r.Render(&f))
	if r.Stats().Instances != 3 {
		t.Errorf("a new target emptied the view: %d instances", r.Stats().Instances)
	}
}

func TestWhatIsPreparedInTheBackgroundIsBuiltOnce(t *testing.T) {
	r, f := rendertest.Open(t, render3d.Config{Width: 16, Height: 16}), rendertest.Flat()
	rendertest.Place(r.Root(), rendertest.Card(r.Root(), 1, rendertest.Green), 0, 0, 0)
	rendertest.Check(t, r.PrepareInBackground(&f))
	if rendertest.Check(t, r.Render(&f)); r.Stats().Instances != 1 {
		t.Error("a frame did not wait for its pipeline")
	}
	rendertest.Check(t, r.Settle())
	built := objectsMade(r, "VkPipeline")
	rendertest.Check(t, r.Prepare(&f))
	rendertest.Capture(t, r, &f).Want(8, 8, rendertest.Green)
	if now := objectsMade(r, "VkPipeline"); built == 0 || now != built || r.PendingPipelines() != 0 {
		t.Errorf("%d pipelines became %d, and %d are pending", built, now, r.PendingPipelines())
	}

	// A shader is released, and then the renderer closed, while their pipelines are being built.
	code := rendertest.Must(os.ReadFile("../internal/pipeline/standard/standard.frag.spv"))
	for _, release := range []bool{true, false} {
		scope := r.Root()
		if release {
			scope = r.NewScope("shaded")
		}
		shader := rendertest.Must(model.NewShader(scope, model.ShaderConfig{Fragment: code}))
		rendertest.Place(scope, rendertest.Shape(scope, model.Quad(2, 2), model.MaterialConfig{Unlit: true, Shader: shader}), 0, 0, 0)
		if rendertest.Check(t, r.PrepareInBackground(&f)); release {
			scope.Release()
		}
	}
}
