package render3d

import (
	"fmt"
	"log/slog"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/spirv"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// A Pass runs a game's own shader over every pixel of a view. It is a plain value that holds none of
// its handles, so its parameters can change in every frame. One that reads motion needs the view's
// [History]. The manual is docs/effects.md.
type Pass struct {
	Shader PassShader // the pass is left out while this is zero

	// AfterToneMap gives the pass the finished picture, at the size that it is shown. Otherwise it gets
	// the view's light, ahead of bloom and the tone map.
	AfterToneMap bool

	// The shader finds these as pass.params, and texture0 to texture3. A zero texture is white, and none
	// may be an array or a cube. While one is still being uploaded, the pass changes nothing.
	Params   [8]mgl32.Vec4
	Textures [4]tex.Texture
}

// A PassShader is a handle to the SPIR-V of a [Pass] and the pipelines built from it. It counts as a
// shader in snapshots and limits. The zero PassShader refers to nothing.
type PassShader struct{ sealedPassShader }

type sealedPassShader = seal.Box[ledger.Handle]

// NewPassShader makes a shader from the SPIR-V of a fragment shader that includes
// "plateau/v2/pass.glsl". It keeps no reference to the bytes. Its pipelines are built when they are
// first drawn with or prepared, and are freed with it.
//
// The SPIR-V is checked as [model.NewShader] checks it, and a refusal matches model.ErrInvalid or model.ErrUnsupported.
func NewPassShader(scope vkmem.Scope, name string, fragment []byte) (PassShader, error) {
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		words, reads, err := spirv.Pass(fragment)
		if err != nil {
			return ledger.Handle{}, err
		}
		return s.Resources.NewPassShader(seal.Open(scope), name, words, reads)
	})
	if err != nil {
		return PassShader{}, fmt.Errorf("render3d: pass shader %q: %w", name, err)
	}
	return PassShader{seal.Put(h)}, nil
}

// Valid reports whether the handle has been made and not yet released.
func (s PassShader) Valid() bool { return seal.Open(s).Valid() }

// String gives the kind and name, as in `shader "sonar"`. It is safe on any handle and goroutine.
func (s PassShader) String() string { return seal.Open(s).Describe("shader") }

// LogValue makes package slog log the text of String.
func (s PassShader) LogValue() slog.Value { return slog.StringValue(s.String()) }

// Retain gives scope a handle of its own to the shader.
func (s PassShader) Retain(scope vkmem.Scope) (PassShader, error) {
	h, err := seal.Open(s).Retain(seal.Open(scope))
	if err != nil {
		return PassShader{}, fmt.Errorf("render3d: retaining a pass shader: %w", err)
	}
	return PassShader{seal.Put(h)}, nil
}

// Release invalidates the handle, and a frame that still names it is refused. Frames already rendered
// are not changed. Releasing a zero or stale PassShader does nothing.
func (s PassShader) Release() { seal.Open(s).Release() }

// translatePasses checks a view's passes, gives them to it, and asks for the inputs that they read.
func (r *Renderer) translatePasses(passes []Pass, view *frame.View) (err error) {
	first := len(r.frame.Passes)
	if view.PassesBefore, err = r.passesOn(passes, false); err == nil {
		view.PassesAfter, err = r.passesOn(passes, true)
	}
	var reads uint32
	for i := first; i < len(r.frame.Passes); i++ {
		reads |= r.stage.Resources.Shaders.Items[r.frame.Passes[i].Shader.Slot()].Reads
	}
	view.PassesReadDepth = reads&(1<<shader.PassBindDepthImage) != 0
	view.WantsNormals, view.WantsMotion = reads&(1<<shader.PassBindNormalImage) != 0, reads&(1<<shader.PassBindMotionImage) != 0
	return err
}

// passesOn returns the passes on one side of the tone map, in the frame's storage.
func (r *Renderer) passesOn(passes []Pass, afterToneMap bool) ([]frame.GamePass, error) {
	first := len(r.frame.Passes)
	for i := range passes {
		if p := &passes[i]; p.AfterToneMap == afterToneMap && p.Shader != (PassShader{}) {
			resolved, err := r.translatePass(p)
			if err != nil {
				return nil, fmt.Errorf("pass %d: %w", i, err)
			}
			r.frame.Passes = append(r.frame.Passes, resolved)
		}
	}
	return r.frame.Passes[first:], nil
}

func (r *Renderer) translatePass(p *Pass) (resolved frame.GamePass, err error) {
	resolved.Params = p.Params
	for i := range p.Params {
		if !finite(p.Params[i][:]...) {
			return resolved, fmt.Errorf("parameter %d is not finite", i)
		}
	}
	for i, t := range p.Textures {
		if resolved.Textures[i], err = r.plainTexture(t); err != nil {
			return resolved, fmt.Errorf("texture %d: %w", i, err)
		}
	}
	resolved.Shader, err = table.RefOf(r.stage.Resources.Shaders.Table, seal.Open(p.Shader))
	return resolved, err
}
