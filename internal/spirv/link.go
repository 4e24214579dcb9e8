// Package spirv checks that a game's SPIR-V is well formed and fits the renderer's interface, since a
// driver may crash on any that is not.
//
// It knows the part of SPIR-V that vertex and fragment shaders can use on a device with no optional
// features, and refuses the rest. It cannot know what a shader computes: one that never ends, or that
// indexes beyond an array, passes.
package spirv

import (
	"fmt"
	"strings"

	"github.com/plateau/plateau/internal/shader"
)

// Link checks a pair of shaders, and returns their words and their version. Nil stands for the
// standard shader of its stage, and stays nil.
func Link(vertex, fragment []byte) (words [2][]uint32, version shader.Version, err error) {
	var own [2]*stageShader
	for i, data := range [][]byte{vertex, fragment} {
		if data == nil {
			continue
		}
		if own[i], err = load(data, Vertex<<i, materialRole); err != nil {
			return words, 0, fmt.Errorf("the %s shader: %w", Vertex<<i, err)
		}
		if version != 0 && own[i].version != version {
			return words, 0, invalidf("the vertex shader includes plateau/v%d, and the fragment shader plateau/v%d", version, own[i].version)
		}
		words[i], version = own[i].words, own[i].version
	}
	if version == 0 {
		version = shader.Latest
	}
	outputs, inputs, writer := portsOf(shader.Varyings, version), portsOf(shader.Varyings, version), "the standard vertex shader"
	if own[0] != nil {
		outputs, writer = &own[0].outputs, "the vertex shader"
	}
	if own[1] != nil {
		inputs = &own[1].inputs
	}
	return words, version, checkVaryings(outputs, inputs, writer)
}

// portsOf gives the ports that a version of the interface has, all of them used.
func portsOf(list []shader.Port, version shader.Version) *ports {
	var all ports
	for location, p := range list {
		numbers := "float"
		if strings.HasPrefix(p.Type, "u") {
			numbers = "uint"
		}
		for component := 0; p.Since <= version && component < int(p.Type[len(p.Type)-1]-'0'); component++ {
			all[location][component] = &port{}
			*all[location][0] = port{typ: p.Type, numbers: numbers, place: fmt.Sprint("location ", location), used: true}
		}
	}
	return &all
}

func (s *stageShader) checkVertexInputs() error {
	for input, fed := range s.inputs.against(portsOf(shader.VertexInputs, s.version)) {
		if fed == nil || fed.typ == "" {
			return invalidf("it has the input %s, where a mesh has nothing: use what readVertex returns", input.place)
		}
		if input.numbers != fed.numbers {
			return invalidf("it declares the input %s as %s, and a mesh has %s there", input.place, input.typ, fed.typ)
		}
	}
	return nil
}

func checkVaryings(outputs, inputs *ports, writer string) error {
	for input, output := range inputs.against(outputs) {
		if output == nil || output.typ == "" || input.used && !output.used {
			return invalidf("the fragment shader has the input %s, which %s does not write", input.place, writer)
		}
		if input.typ != output.typ {
			return invalidf("the fragment shader reads %s as %s, and %s writes it as %s", input.place, input.typ, writer, output.typ)
		}
	}
	return nil
}

// WritesDepth reports whether a shader that Link returned sets the depth of its pixels.
func WritesDepth(words []uint32) bool {
	for at := headerWords; at < len(words); at += int(words[at] >> 16) {
		if words[at]&0xffff == opExecutionMode && words[at+2] == depthReplacing {
			return true
		}
	}
	return false
}
