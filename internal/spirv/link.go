// Package spirv checks that a game's SPIR-V is whole, and fits the renderer's interface.
package spirv

import (
	"encoding/binary"
	"errors"
)

// Link checks a pair of shaders and returns their words. One that is nil stays nil.
func Link(vertex, fragment []byte) (vertexWords, fragmentWords []uint32, err error) {
	var words [2][]uint32
	for i, data := range [][]byte{vertex, fragment} {
		if data == nil {
			continue
		}
		if len(data) < 20 || len(data)%4 != 0 || binary.LittleEndian.Uint32(data) != 0x07230203 {
			return nil, nil, errors.New("it is not SPIR-V")
		}
		words[i] = make([]uint32, len(data)/4)
		if _, err := binary.Decode(data, binary.LittleEndian, words[i]); err != nil {
			return nil, nil, err
		}
	}
	return words[0], words[1], nil
}
