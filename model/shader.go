package model

import (
	"fmt"
	"log/slog"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/spirv"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/vkmem"
)

// A Shader is a handle to a game's own SPIR-V and the pipelines built from it. The zero Shader is the standard one.
type Shader struct{ sealedShader }

type sealedShader = seal.Box[ledger.Handle]

// ShaderConfig holds SPIR-V that was compiled against the include in package shaders, as glslc writes it.
type ShaderConfig struct {
	Name     string
	Vertex   []byte // nil for the standard vertex shader
	Fragment []byte // nil for the standard fragment shader
}

// NewShader makes a shader for [MaterialConfig.Shader]. It keeps no reference to the bytes. Its
// pipelines are built when they are first drawn with or prepared, and are freed with it.
//
// SPIR-V that is damaged or does not fit the interface gives an error that
// matches [ErrInvalid]. SPIR-V that needs a device feature which the renderer
// does not enable gives one that matches [ErrUnsupported]. The checks catch
// mistakes, not malice: a shader is code, so take it only from where you would
// take code.
func NewShader(scope vkmem.Scope, config ShaderConfig) (Shader, error) {
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		words, version, err := spirv.Link(config.Vertex, config.Fragment)
		if err != nil {
			return ledger.Handle{}, err
		}
		return s.Resources.NewShader(seal.Open(scope), config.Name, version, words)
	})
	if err != nil {
		return Shader{}, fmt.Errorf("model: shader %q: %w", config.Name, err)
	}
	return Shader{seal.Put(h)}, nil
}

// Valid reports whether the handle has been made and not yet released.
func (s Shader) Valid() bool { return seal.Open(s).Valid() }

// String gives the kind and name, as in `shader "glow"`. It is safe on any handle and goroutine.
func (s Shader) String() string { return seal.Open(s).Describe("shader") }

// LogValue makes package slog log the text of String.
func (s Shader) LogValue() slog.Value { return slog.StringValue(s.String()) }

// Retain gives scope a handle of its own to the shader.
func (s Shader) Retain(scope vkmem.Scope) (Shader, error) {
	h, err := seal.Open(s).Retain(seal.Open(scope))
	if err != nil {
		return Shader{}, fmt.Errorf("model: retaining a shader: %w", err)
	}
	return Shader{seal.Put(h)}, nil
}

// Release invalidates the handle. The shader and its pipelines are freed once
// no material uses it. Releasing a zero or stale Shader does nothing.
func (s Shader) Release() { seal.Open(s).Release() }
