package gltfbuild

import (
	"encoding/binary"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// A Number is a type of component that an accessor can hold.
type Number interface {
	int8 | uint8 | int16 | uint16 | uint32 | float32
}

// glTF's numbers for the types of component.
const (
	Byte          = 5120
	UnsignedByte  = 5121
	Short         = 5122
	UnsignedShort = 5123
	UnsignedInt   = 5125
	Float         = 5126
)

// An Accessor gives a type to a run of bytes.
type Accessor struct {
	BufferView    *int      `json:"bufferView,omitempty"`
	ByteOffset    int       `json:"byteOffset,omitempty"`
	ComponentType int       `json:"componentType"`
	Normalized    bool      `json:"normalized,omitempty"`
	Count         int       `json:"count"`
	Type          string    `json:"type"`
	Min           []float32 `json:"min,omitempty"`
	Max           []float32 `json:"max,omitempty"`
	Sparse        *Sparse   `json:"sparse,omitempty"`
}

// Sparse replaces some of an accessor's elements.
type Sparse struct {
	Count   int        `json:"count"`
	Indices SparseData `json:"indices"`
	Values  SparseData `json:"values"`
}

// SparseData locates a [Sparse]'s indices or values.
type SparseData struct {
	BufferView    int `json:"bufferView"`
	ByteOffset    int `json:"byteOffset,omitempty"`
	ComponentType int `json:"componentType,omitempty"`
}

// A BufferView is a range of a buffer.
type BufferView struct {
	Buffer     int            `json:"buffer"`
	ByteOffset int            `json:"byteOffset,omitempty"`
	ByteLength int            `json:"byteLength"`
	ByteStride int            `json:"byteStride,omitempty"`
	Extensions ViewExtensions `json:"extensions,omitzero"`
}

// ViewExtensions are a buffer view's.
type ViewExtensions struct {
	MeshoptEXT *Meshopt `json:"EXT_meshopt_compression,omitempty"`
	MeshoptKHR *Meshopt `json:"KHR_meshopt_compression,omitempty"`
}

// Meshopt locates and describes a view's compressed bytes.
type Meshopt struct {
	BufferView
	Count  int    `json:"count"`
	Mode   string `json:"mode"`
	Filter string `json:"filter,omitempty"`
}

// AddView appends data to Bin.
func (f *File) AddView(data []byte) int {
	f.Bin = append(f.Bin, make([]byte, -len(f.Bin)&3)...)
	view := BufferView{ByteOffset: len(f.Bin), ByteLength: len(data)}
	f.Bin = append(f.Bin, data...)
	return add(&f.BufferViews, view)
}

// AddAccessor adds a as it is.
func (f *File) AddAccessor(a Accessor) int { return add(&f.Accessors, a) }

// Bytes returns numbers as a buffer holds them.
func Bytes[N Number](numbers ...N) []byte {
	return must(binary.Append(nil, binary.LittleEndian, numbers))
}

var widths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

// AddNumbers adds an accessor of a kind such as "VEC3", tightly packed in a view of its own.
func AddNumbers[N Number](f *File, kind string, numbers ...N) int {
	width := widths[kind]
	a := Accessor{BufferView: new(f.AddView(Bytes(numbers...))), Type: kind, Count: len(numbers) / width}
	switch numbers := any(numbers).(type) {
	case []int8:
		a.ComponentType = Byte
	case []uint8:
		a.ComponentType = UnsignedByte
	case []int16:
		a.ComponentType = Short
	case []uint16:
		a.ComponentType = UnsignedShort
	case []uint32:
		a.ComponentType = UnsignedInt
	case []float32:
		a.ComponentType = Float
		a.Min, a.Max = bounds(numbers, width)
	}
	return f.AddAccessor(a)
}

// bounds returns nothing for numbers that are not all finite, which JSON cannot hold.
func bounds(numbers []float32, width int) (low, high []float32) {
	if len(numbers) < width || slices.ContainsFunc(numbers, func(v float32) bool { return v-v != 0 }) {
		return nil, nil
	}
	low, high = slices.Clone(numbers[:width]), slices.Clone(numbers[:width])
	for i, v := range numbers {
		low[i%width], high[i%width] = min(low[i%width], v), max(high[i%width], v)
	}
	return low, high
}

// AddFloats is [AddNumbers] for floats.
func (f *File) AddFloats(kind string, numbers ...float32) int { return AddNumbers(f, kind, numbers...) }

// AddIndices adds an accessor of 32-bit indices.
func (f *File) AddIndices(indices ...uint32) int { return AddNumbers(f, "SCALAR", indices...) }

// AddMatrices adds a MAT4 accessor.
func (f *File) AddMatrices(matrices ...mgl32.Mat4) int {
	var numbers []float32
	for _, m := range matrices {
		numbers = append(numbers, m[:]...)
	}
	return f.AddFloats("MAT4", numbers...)
}
