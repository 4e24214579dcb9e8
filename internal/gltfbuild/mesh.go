package gltfbuild

import "encoding/json"

// Attributes maps names such as POSITION to accessors.
type Attributes map[string]int

// A Mesh is primitives that are drawn together.
type Mesh struct {
	Name       string          `json:"name,omitempty"`
	Primitives []Primitive     `json:"primitives"`
	Weights    []float32       `json:"weights,omitempty"`
	Extras     json.RawMessage `json:"extras,omitempty"`
}

// glTF's numbers for the primitive modes.
const (
	Points = iota
	Lines
	LineLoop
	LineStrip
	Triangles
	TriangleStrip
	TriangleFan
)

// A Primitive is one draw. A nil Mode means triangles.
type Primitive struct {
	Attributes Attributes   `json:"attributes"`
	Indices    *int         `json:"indices,omitempty"`
	Material   *int         `json:"material,omitempty"`
	Mode       *int         `json:"mode,omitempty"`
	Targets    []Attributes `json:"targets,omitempty"`

	Extensions PrimitiveExtensions `json:"extensions,omitzero"`
}

// AddMesh adds a mesh, which needs a node to be drawn.
func (f *File) AddMesh(primitives ...Primitive) int {
	return add(&f.Meshes, Mesh{Primitives: primitives})
}

// Quad adds the data of a square from -1 to 1 in X and Y that faces +Z, with a texture upright on it.
// Its corners go anticlockwise from the bottom left.
func (f *File) Quad() Primitive {
	return Primitive{
		Attributes: Attributes{
			"POSITION":   f.AddFloats("VEC3", -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0),
			"NORMAL":     f.AddFloats("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1),
			"TEXCOORD_0": f.AddFloats("VEC2", 0, 1, 1, 1, 1, 0, 0, 0),
		},
		Indices: new(f.AddIndices(0, 1, 2, 0, 2, 3)),
	}
}
