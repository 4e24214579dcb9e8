// Package spv embeds the SPIR-V of the renderer's own shaders. "make shaders" compiles it from the
// GLSL in the shaders folder.
package spv

import (
	"embed"
	"encoding/binary"
	"io/fs"
)

//go:embed *.spv
var files embed.FS

// Code returns the words of the shader whose source has the given name, such as "sky.frag".
func Code(name string) ([]uint32, error) {
	data, err := fs.ReadFile(files, name+".spv")
	if err != nil {
		return nil, err
	}
	words := make([]uint32, len(data)/4)
	_, err = binary.Decode(data, binary.LittleEndian, words)
	return words, err
}
