package custom_test

import (
	"errors"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// compile compiles a pass without optimisation, so that it keeps its names and all of the include's functions.
func compile(t *testing.T, declarations, body string) []byte {
	t.Helper()
	glslc := exec.Command("glslc", "--target-env=vulkan1.1", "-fshader-stage=frag", "-I", "../../../shaders", "-", "-o", "-")
	glslc.Stdin = strings.NewReader("#version 450\n#include \"plateau/v2/pass.glsl\"\n" + declarations + "\nvoid main() {" + body + "}\n")
	glslc.Stderr = os.Stderr
	return rt.Must(glslc.Output())
}

func TestSPIRVThatDoesNotFitIsRefused(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	file := func(name string) []byte { return rt.Must(os.ReadFile("../../" + name)) }
	rt.Must(render3d.NewPassShader(r.Root(), "plain", compile(t, "layout(constant_id = 8) const float own = 1.0;", "writeColor(own * readColor(viewUV()));")))
	before := snapshot(t, r)
	for _, c := range []struct {
		spirv []byte
		want  string
	}{
		{nil, ""},
		{code("probe")[:402], ""},
		{file("render/pass/screen.vert.spv"), "a pass has only a fragment shader"},
		{file("render/bloom/up.frag.spv"), `does not include "plateau/v2/pass.glsl"`},
		{file("pipeline/standard/v1.frag.spv"), "plateau/v1, which has no passes"},
		{file("../examples/steady/tinted.frag.spv"), "plateau/v2/pass.glsl"},
		{compile(t, "layout(set = 1, binding = 0) uniform sampler2D own;", "writeColor(texture(own, viewUV()));"), `"own" at set 1, binding 0, where the renderer has nothing`},
		{compile(t, "layout(set = 0, binding = 2) uniform sampler3D own;", "writeColor(texture(own, vec3(0)));"), "texture0 there is sampler2D"},
		{compile(t, "layout(push_constant) uniform Own { vec4 tint; };", "writeColor(tint);"), "push constants"},
		{compile(t, "layout(location = 10) in vec4 own;", "writeColor(own);"), "the triangle of a pass does not write"},
		{compile(t, "layout(location = 1) out vec4 own;", "own = vec4(1); writeColor(own);"), "the only one is a vec4 at location 0"},
		{compile(t, "layout(constant_id = 3) const float own = 1.0;", "writeColor(vec4(own));"), "number the game's own from 8"},
		{compile(t, "", "if (viewUV().x > 0.5) discard; writeColor(vec4(1));"), "must write every one"},
		{compile(t, "", "gl_FragDepth = 0.5; writeColor(vec4(1));"), "only colour"},
		{compile(t, "", ""), "writeColor"},
	} {
		s, err := render3d.NewPassShader(r.Root(), "odd", c.spirv)
		if !errors.Is(err, model.ErrInvalid) || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), `"odd"`) || s.Valid() {
			t.Errorf("got %v, want a refusal with %q", err, c.want)
		}
	}
	if _, err := model.NewShader(r.Root(), model.ShaderConfig{Fragment: code("affine")}); !errors.Is(err, model.ErrInvalid) {
		t.Errorf("a pass as a material's shader gave %v", err)
	}
	if after := snapshot(t, r); after.Objects != before.Objects {
		t.Errorf("refusals left objects:\n%s", vkmem.Compare(&before, &after))
	}
}

func TestAFrameWithABadPassIsRefused(t *testing.T) {
	r, other := rt.Open(t, render3d.Config{}), rt.Open(t, render3d.Config{})
	scope := r.NewScope("level")
	stale, gone := newShader(scope, "affine"), texel(scope, 0, 0, 0)
	kept := rt.Must(stale.Retain(r.Root()))
	scope.Release()
	array := rt.Must(tex.New(r.Root(), tex.Pixels{Width: 1, Height: 1, Layers: 2, Data: make([]byte, 8)}, tex.Config{}))
	good, frame := affine(kept, true, rt.Black, rt.Green), rt.Flat()
	for _, c := range []struct {
		pass  render3d.Pass
		cause error
		want  string
	}{
		{render3d.Pass{Shader: stale}, vkmem.ErrStale, "pass 1"},
		{render3d.Pass{Shader: kept, Textures: [4]tex.Texture{2: gone}}, vkmem.ErrStale, "pass 1: texture 2"},
		{render3d.Pass{Shader: newShader(other.Root(), "affine")}, nil, "pass 1"},
		{render3d.Pass{Shader: kept, Textures: [4]tex.Texture{array}}, nil, "plain texture"},
		{affine(kept, false, rt.Grey(math.NaN()), rt.Black), nil, "parameter 0 is not finite"},
	} {
		frame.Effects.Passes = []render3d.Pass{good, c.pass}
		if err := r.Render(&frame); err == nil || c.cause != nil && !errors.Is(err, c.cause) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	frame.Effects.Passes = []render3d.Pass{good}
	rt.Capture(t, r, &frame).Want(rt.Middle, rt.Middle, rt.Green)

	// A frame in flight keeps its pipeline, and a shader that is never released is named.
	rt.Check(t, r.Render(&frame))
	kept.Release()
	rt.Check(t, r.Settle())
	if err := other.Close(); !errors.Is(err, vkmem.ErrLeaked) || !strings.Contains(err.Error(), `shader "affine"`) {
		t.Errorf("Close gave %v", err)
	}
}
