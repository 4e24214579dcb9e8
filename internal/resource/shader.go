package resource

import (
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/spirv"
	"github.com/plateau/plateau/internal/table"
)

// NewShader makes a record of a game's vertex and fragment shader. A stage with
// no SPIR-V uses the standard shader of the same interface version.
func (s *Store) NewShader(scope ledger.Handle, name string, version shader.Version, words [2][]uint32) (ledger.Handle, error) {
	h, slot, err := s.Shaders.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	s.Shaders.Items[slot] = pipeline.NewMeshProgram(name, version)
	s.Shaders.Items[slot].WritesDepth = spirv.WritesDepth(words[1])
	return table.Keep(h, s.Pipelines.Own(s.Shaders.Items[slot], words))
}

// NewPassShader makes a record of a game's full-screen pass, whose fragment shader uses the given bindings.
func (s *Store) NewPassShader(scope ledger.Handle, name string, words []uint32, reads uint32) (ledger.Handle, error) {
	h, slot, err := s.Shaders.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	s.Shaders.Items[slot] = &pipeline.Program{Name: name, Vertex: pass.ScreenVertex, Sets: shader.PassSets, Version: shader.V2, Reads: reads}
	return table.Keep(h, s.Pipelines.Own(s.Shaders.Items[slot], [2][]uint32{1: words}))
}
