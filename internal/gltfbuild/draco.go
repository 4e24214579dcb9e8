package gltfbuild

import (
	"context"
	_ "embed" // for the torus
	"slices"
	"strconv"

	"github.com/plateau/plateau/internal/draco"
)

// PrimitiveExtensions are a primitive's.
type PrimitiveExtensions struct {
	Variants *Mappings `json:"KHR_materials_variants,omitempty"`
	Draco    *Draco    `json:"KHR_draco_mesh_compression,omitempty"`
}

// Draco locates a primitive's compressed data. Its Attributes are IDs in the stream.
type Draco struct {
	BufferView int        `json:"bufferView"`
	Attributes Attributes `json:"attributes"`
}

// internal/draco/testdata/make.js makes this file.
//
//go:embed torus.drc
var dracoTorus []byte

// DracoTorus adds the Draco-compressed data of a torus round the Z axis, which reaches from -1 to 1.
// It has normals, UVs, colours, and weights that pass from joint 1 at the bottom to joint 0 at the top.
func (f *File) DracoTorus() Primitive {
	return f.AddDraco(dracoTorus, "POSITION", "NORMAL", "TEXCOORD_0", "COLOR_0", "JOINTS_0", "WEIGHTS_0")
}

// AddDraco adds a Draco stream with accessors that describe it, and requires the extension.
// The names are those of its attributes, by ID. It panics on a stream that does not decode.
func (f *File) AddDraco(stream []byte, names ...string) Primitive {
	const extension = "KHR_draco_mesh_compression"
	mesh, err := draco.Decode(context.Background(), stream, 1<<30)
	if err != nil {
		panic(err)
	}
	if !slices.Contains(f.ExtensionsRequired, extension) {
		f.ExtensionsRequired = append(f.ExtensionsRequired, extension)
	}
	p := Primitive{
		Attributes: Attributes{},
		Indices:    new(f.AddAccessor(Accessor{ComponentType: UnsignedInt, Count: len(mesh.Indices), Type: "SCALAR"})),
	}
	p.Extensions.Draco = &Draco{BufferView: f.AddView(stream), Attributes: Attributes{}}
	components := map[draco.Type]int{
		draco.Int8: Byte, draco.Uint8: UnsignedByte, draco.Int16: Short, draco.Uint16: UnsignedShort, draco.Float32: Float,
	}
	for _, a := range mesh.Attributes {
		if a.ID >= len(names) {
			continue
		}
		described := Accessor{ComponentType: components[a.Type], Count: mesh.Points, Type: "VEC" + strconv.Itoa(a.Components)}
		described.Normalized = a.Kind == draco.Color && a.Type != draco.Float32
		if a.Kind == draco.Position {
			numbers := make([]float32, mesh.Points*a.Components)
			for i := range numbers {
				numbers[i] = float32(a.Number(i))
			}
			described.Min, described.Max = bounds(numbers, a.Components)
		}
		p.Attributes[names[a.ID]], p.Extensions.Draco.Attributes[names[a.ID]] = f.AddAccessor(described), a.ID
	}
	return p
}
