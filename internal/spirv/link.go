// Package spirv checks that a game's SPIR-V is well formed and fits the renderer's interface, since a
// driver may crash on any that is not.
//
// It knows the part of SPIR-V that vertex and fragment shaders can use on a device with no optional
// features, and refuses the rest. It cannot know what a shader computes: one that never ends, or that
// indexes beyond an array, passes.
package spirv

import (
	"fmt"

	"github.com/plateau/plateau/internal/spv"
)

// Link checks a pair of shaders and returns their words. Nil stands for the standard shader of its
// stage, and stays nil.
func Link(vertex, fragment []byte) (vertexWords, fragmentWords []uint32, err error) {
	var standard, own [2]*shader
	var words [2][]uint32
	for i, data := range [][]byte{vertex, fragment} {
		stage := Vertex << i
		if standard[i], err = loadStandard(stage); err != nil {
			return nil, nil, fmt.Errorf("the standard %s shader: %w", stage, err)
		}
		if own[i] = standard[i]; data == nil {
			continue
		}
		if own[i], err = load(data, stage); err != nil {
			return nil, nil, fmt.Errorf("the %s shader: %w", stage, err)
		}
		words[i] = own[i].words
	}
	for _, s := range own {
		if err := s.checkAgainst(standard); err != nil {
			return nil, nil, fmt.Errorf("the %s shader: %w", s.stage, err)
		}
	}
	writer := "the vertex shader"
	if vertex == nil {
		writer = "the standard vertex shader"
	}
	if err := checkVaryings(own[0], own[1], writer); err != nil {
		return nil, nil, err
	}
	return words[0], words[1], nil
}

func load(data []byte, stage Stage) (*shader, error) {
	m, err := parse(data)
	if err != nil {
		return nil, err
	}
	return newShader(m, stage)
}

// loadStandard reads only what a standard shader declares, and takes it that all of that is used.
func loadStandard(stage Stage) (*shader, error) {
	words, err := spv.Code("standard." + stage.String()[:4])
	if err != nil {
		return nil, err
	}
	m, err := parseUntil(words, secCode)
	if err != nil {
		return nil, err
	}
	for _, v := range m.variables {
		v.used = true
	}
	s := &shader{module: m, stage: stage, builtIns: map[usedBuiltIn]bool{}}
	return s, s.checkVariables(m.entries[0])
}

// checkAgainst sees that a shader asks for no more than the standard ones, which between them read
// every vertex input and declare every uniform block in full.
func (s *shader) checkAgainst(standard [2]*shader) error {
	full := map[binding]uint64{}
	for _, reference := range standard {
		for _, b := range reference.blocks {
			full[b.at] = b.bytes
		}
	}
	for _, b := range s.blocks {
		if b.bytes > full[b.at] {
			return invalidf("its block %s takes %d bytes, and the renderer's %s has %d: was it compiled against a later release?", b.place, b.bytes, offers[b.at].name, full[b.at])
		}
	}
	if s.stage != Vertex {
		return nil
	}
	for input, fed := range s.inputs.against(&standard[0].inputs) {
		if fed == nil || fed.typ == "" {
			return invalidf("it has the input %s, where a mesh has nothing: use what readVertex returns", input.place)
		}
		if input.numbers != fed.numbers {
			return invalidf("it declares the input %s as %s, and a mesh has %s there", input.place, input.typ, fed.typ)
		}
	}
	return nil
}

func checkVaryings(vertex, fragment *shader, writer string) error {
	for input, output := range fragment.inputs.against(&vertex.outputs) {
		if output == nil || output.typ == "" || input.used && !output.used {
			return invalidf("the fragment shader has the input %s, which %s does not write", input.place, writer)
		}
		if input.typ != output.typ {
			return invalidf("the fragment shader reads %s as %s, and %s writes it as %s", input.place, input.typ, writer, output.typ)
		}
	}
	return nil
}
