// Package gltfbuild writes small glTF files, so that tests and examples make their own models.
//
// A [File] is glTF's own JSON as Go types. Its methods append to it and return the new index, and
// anything else can be set directly. Nothing is checked, so it writes broken files too. It panics
// on a value that JSON cannot hold.
//
//	var f gltfbuild.File
//	quad := f.Quad()
//	quad.Material = new(f.AddMaterial(gltfbuild.Unlit(1, 0, 0, 1)))
//	f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(quad))})
//	data := f.GLB()
package gltfbuild

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"slices"
)

// A File is a model under construction. The zero value is an empty one.
type File struct {
	ExtensionsUsed     []string     `json:"extensionsUsed,omitempty"` // those with typed fields are added when written
	ExtensionsRequired []string     `json:"extensionsRequired,omitempty"`
	Scene              *int         `json:"scene,omitempty"`
	Scenes             []Scene      `json:"scenes,omitzero"` // nil: one scene of every root node
	Nodes              []Node       `json:"nodes,omitempty"`
	Meshes             []Mesh       `json:"meshes,omitempty"`
	Materials          []Material   `json:"materials,omitempty"`
	Textures           []Texture    `json:"textures,omitempty"`
	Images             []Image      `json:"images,omitempty"`
	Samplers           []Sampler    `json:"samplers,omitempty"`
	Skins              []Skin       `json:"skins,omitempty"`
	Animations         []Animation  `json:"animations,omitempty"`
	Cameras            []Camera     `json:"cameras,omitempty"`
	Accessors          []Accessor   `json:"accessors,omitempty"`
	BufferViews        []BufferView `json:"bufferViews,omitempty"`
	Lights             []Light      `json:"-"`
	Variants           []Variant    `json:"-"`
	Bin                []byte       `json:"-"` // buffer 0
}

// GLB returns the file as a .glb.
func (f *File) GLB() []byte {
	out := []byte("glTF\x02\x00\x00\x00\x00\x00\x00\x00")
	chunk := func(kind string, data []byte, pad byte) {
		padding := -len(data) & 3
		out = binary.LittleEndian.AppendUint32(out, uint32(len(data)+padding))
		out = slices.Concat(out, []byte(kind), data, bytes.Repeat([]byte{pad}, padding))
	}
	chunk("JSON", f.Separate(""), ' ')
	if len(f.Bin) > 0 {
		chunk("BIN\x00", f.Bin, 0)
	}
	binary.LittleEndian.PutUint32(out[8:], uint32(len(out)))
	return out
}

// GLTF returns the file as a .gltf, with Bin in a data URI.
func (f *File) GLTF() []byte { return f.Separate(DataURI("application/octet-stream", f.Bin)) }

// Separate returns the file as a .gltf that looks for Bin at binURI.
func (f *File) Separate(binURI string) []byte {
	type buffer struct {
		URI        string `json:"uri,omitempty"`
		ByteLength int    `json:"byteLength"`
	}
	var out struct {
		Asset struct {
			Version string `json:"version"`
		} `json:"asset"`
		File
		Buffers    []buffer `json:"buffers,omitempty"`
		Extensions struct {
			Punctual struct {
				Lights []Light `json:"lights"`
			} `json:"KHR_lights_punctual,omitzero"`
			Materials struct {
				Variants []Variant `json:"variants"`
			} `json:"KHR_materials_variants,omitzero"`
		} `json:"extensions,omitzero"`
	}
	out.Asset.Version, out.File, out.Extensions.Punctual.Lights = "2.0", *f, f.Lights
	out.Extensions.Materials.Variants = f.Variants
	if len(f.Bin) > 0 {
		out.Buffers = []buffer{{binURI, len(f.Bin)}}
	}
	switch {
	case f.Scenes == nil:
		out.Scenes, out.Scene = []Scene{{Nodes: f.roots()}}, new(0)
	case len(f.Scenes) == 0:
		out.Scenes = nil
	}
	out.ExtensionsUsed = slices.Concat(f.ExtensionsUsed, f.ExtensionsRequired)
	draft := must(json.Marshal(out))
	for _, name := range typedExtensions {
		if bytes.Contains(draft, []byte(`"`+name+`":`)) {
			out.ExtensionsUsed = append(out.ExtensionsUsed, name)
		}
	}
	slices.Sort(out.ExtensionsUsed)
	out.ExtensionsUsed = slices.Compact(out.ExtensionsUsed)
	return must(json.Marshal(out))
}

var typedExtensions = []string{
	"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp", "KHR_lights_punctual",
	"KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness", "KHR_materials_unlit",
	"KHR_meshopt_compression", "KHR_texture_transform", "MSFT_texture_dds",
	"KHR_animation_pointer", "KHR_materials_variants", "KHR_node_visibility",
}

func (f *File) roots() (roots []int) {
	isChild := map[int]bool{}
	for _, n := range f.Nodes {
		for _, child := range n.Children {
			isChild[child] = true
		}
	}
	for i := range f.Nodes {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	return roots
}

// DataURI returns a URI that holds data.
func DataURI(mediaType string, data []byte) string {
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data)
}

func must(data []byte, err error) []byte {
	if err != nil {
		panic(err)
	}
	return data
}

func add[T any](list *[]T, v T) int {
	*list = append(*list, v)
	return len(*list) - 1
}
