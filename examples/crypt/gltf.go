package main

import (
	"encoding/binary"
	"encoding/json"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
)

// A gltfFile is the part of glTF that one skinned and animated mesh needs.
type gltfFile struct {
	Asset struct {
		Version string `json:"version"`
	} `json:"asset"`
	Nodes      []gltfNode      `json:"nodes"`
	Meshes     []gltfMesh      `json:"meshes"`
	Materials  json.RawMessage `json:"materials"`
	Skins      []gltfSkin      `json:"skins"`
	Animations []gltfAnimation `json:"animations"`
	Accessors  []gltfAccessor  `json:"accessors"`
	Views      []gltfView      `json:"bufferViews"`
	Buffers    []gltfBuffer    `json:"buffers"`

	data []byte
}

type (
	gltfNode struct {
		Name        string     `json:"name"`
		Translation mgl32.Vec3 `json:"translation"`
		Children    []int      `json:"children,omitempty"`
		Mesh        *int       `json:"mesh,omitempty"`
		Skin        *int       `json:"skin,omitempty"`
	}
	gltfMesh struct {
		Primitives []gltfPrimitive `json:"primitives"`
	}
	gltfPrimitive struct {
		Attributes map[string]int `json:"attributes"`
		Material   int            `json:"material"`
		Indices    int            `json:"indices"`
	}
	gltfSkin struct {
		Joints      []int `json:"joints"`
		InverseBind int   `json:"inverseBindMatrices"`
	}
	gltfAnimation struct {
		Name     string        `json:"name"`
		Channels []gltfChannel `json:"channels"`
		Samplers []gltfSampler `json:"samplers"`
	}
	gltfChannel struct {
		Sampler int        `json:"sampler"`
		Target  gltfTarget `json:"target"`
	}
	gltfTarget struct {
		Node int    `json:"node"`
		Path string `json:"path"`
	}
	gltfSampler struct {
		Input  int `json:"input"`
		Output int `json:"output"`
	}
	gltfAccessor struct {
		View      int    `json:"bufferView"`
		Component int    `json:"componentType"`
		Type      string `json:"type"`
		Count     int    `json:"count"`
	}
	gltfView struct {
		Buffer int `json:"buffer"`
		Offset int `json:"byteOffset"`
		Length int `json:"byteLength"`
	}
	gltfBuffer struct {
		URI    string `json:"uri"`
		Length int    `json:"byteLength"`
	}
)

// addAccessor appends elements to the file's buffer, and returns the index of their accessor.
func addAccessor[E uint16 | float32 | mgl32.Vec3 | mgl32.Vec4 | mgl32.Mat4 | [4]uint16](f *gltfFile, elements []E) int {
	const unsignedShort, float = 5123, 5126
	offset := len(f.data)
	f.data, _ = binary.Append(f.data, binary.LittleEndian, elements) // Each of these types has a fixed size.
	accessor := map[int]gltfAccessor{
		2: {Component: unsignedShort, Type: "SCALAR"}, 4: {Component: float, Type: "SCALAR"}, 8: {Component: unsignedShort, Type: "VEC4"},
		12: {Component: float, Type: "VEC3"}, 16: {Component: float, Type: "VEC4"}, 64: {Component: float, Type: "MAT4"},
	}[binary.Size(elements[0])]
	accessor.View, accessor.Count = len(f.Views), len(elements)
	f.Views, f.Accessors = append(f.Views, gltfView{Offset: offset, Length: len(f.data) - offset}), append(f.Accessors, accessor)
	return len(f.Accessors) - 1
}

func (a *gltfAnimation) addChannel(node int, path string, seconds, values int) {
	a.Channels = append(a.Channels, gltfChannel{len(a.Samplers), gltfTarget{node, path}})
	a.Samplers = append(a.Samplers, gltfSampler{seconds, values})
}

// folder returns the file under a name, with its buffer beside it.
func (f *gltfFile) folder(name string) (fstest.MapFS, error) {
	f.Asset.Version, f.Buffers = "2.0", []gltfBuffer{{"data.bin", len(f.data)}}
	text, err := json.Marshal(f)
	return fstest.MapFS{name: {Data: text}, "data.bin": {Data: f.data}}, err
}
