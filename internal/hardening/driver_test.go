package hardening

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"slices"
	"testing"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

func TestFramesInFlightAreWaitedForOnASlowMoltenVK(t *testing.T) {
	device := simulate.MoltenVK
	device.Lag = simulate.Slow.Lag
	simulated(t, device)
	r := rendertest.Open(t, render3d.Config{StagingBytes: 1 << 20})
	drawTextures(t, r)
	drawFramesInFlight(t, r)
}

// drawWithShader draws with a shader whose code differs with n, and returns the scope that holds it.
func drawWithShader(t *testing.T, r *render3d.Renderer, n byte) vkmem.Scope {
	code := must(os.ReadFile("../pipeline/standard/standard.frag.spv"))
	code[8] ^= 1 + n // the version of the tool that wrote it
	scope, f := r.NewScope("shaded"), rendertest.Flat()
	shader := must(model.NewShader(scope, model.ShaderConfig{Fragment: code}))
	rendertest.Place(scope, rendertest.Shape(scope, model.Quad(2, 2), model.MaterialConfig{Unlit: true, Shader: shader}), 0, 0, 0)
	rendertest.Capture(t, r, &f).Want(8, 8, white)
	return scope
}

func TestAReleasedShaderLeavesNothingInTheDriversCaches(t *testing.T) {
	s := simulated(t, simulate.Discrete)
	r := rendertest.Open(t, small())
	var kept []int
	for n := range byte(3) {
		drawWithShader(t, r, n).Release()
		check(t, r.Settle())
		cached, _ := s.Shaders()
		kept = append(kept, cached+len(must(r.PipelineCache())))
	}
	if _, compiled := s.Shaders(); compiled < 3 || slices.Min(kept) != slices.Max(kept) {
		t.Errorf("%d shaders were compiled, and the caches grew: %v", compiled, kept)
	}
}

func TestASavedPipelineCacheSparesCompiling(t *testing.T) {
	s := simulated(t, simulate.Discrete)
	// run draws with the standard shader and some of the game's, and counts what had to be compiled.
	run := func(cache []byte, shaders ...byte) (saved []byte, compiled int) {
		config, f := small(), rendertest.Flat()
		config.PipelineCache = cache
		_, before := s.Shaders()
		r := rendertest.OpenPlain(t, config)
		rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Quad(0.1, 0.1), model.MaterialConfig{Unlit: true}), 0.8, 0.8, 0)
		check(t, r.Render(&f))
		for _, n := range shaders {
			drawWithShader(t, r, n)
		}
		_, after := s.Shaders()
		return must(r.PipelineCache()), after - before
	}
	standard, cold := run(nil)
	first, one := run(standard, 1)
	second, another := run(first, 2)
	if _, warm := run(second, 1, 2); cold == 0 || one == 0 || another != one || warm != 0 {
		t.Errorf("the runs compiled %d, %d, %d and %d shaders", cold, one, another, warm)
	}

	// Version 1 has the driver's data where version 2 has a key, a length and that data.
	data := standard[12+32+4:]
	if _, compiled := run(append(binary.LittleEndian.AppendUint32([]byte("PLTC\x00\x00\x00\x01"), crc32.ChecksumIEEE(data)), data...)); compiled != 0 {
		t.Errorf("with a cache of version 1, %d shaders were compiled", compiled)
	}
}

func TestWithoutCallbacksTheirMeterIsUnavailable(t *testing.T) {
	config, f := small(), rendertest.Flat()
	config.NoCallbacks, f.Background = true, green
	r, s := rendertest.Open(t, config), new(vkmem.Snapshot)
	rendertest.Capture(t, r, &f).Want(8, 8, green)
	if r.Root().ReadSnapshot(s); s.Callbacks.Available {
		t.Errorf("the callbacks read %+v", s.Callbacks)
	}
}
