// Package shaders holds the GLSL that custom materials and passes include. It has no code to call:
// its folder is the include path.
//
//	glslc -O -I "$(go list -f '{{.Dir}}' github.com/plateau/plateau/shaders)" water.frag -o water.frag.spv
//
// A vertex shader includes "plateau/v2/vertex.glsl" and a fragment shader "plateau/v2/fragment.glsl".
// Give the SPIR-V to model.NewShader. A full-screen pass includes "plateau/v2/pass.glsl", and goes to
// render3d.NewPassShader. Both plateau/v1 and plateau/v2 are frozen: what is compiled against
// either works with every later release. The manuals are docs/materials.md and docs/effects.md.
package shaders

import "embed"

// Include holds the files under plateau/, for a game that compiles its shaders from Go.
//
//go:embed plateau
var Include embed.FS
