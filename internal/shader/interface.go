// Package shader describes the interface between the renderer and a material's shaders, in one table
// for all versions. The GLSL declarations of the latest version, the Go structs and constants, the
// descriptor set layouts and the check of a game's SPIR-V all come from it. After changing the table,
// run "make shaders".
//
// Versions 1 and 2 are frozen, and testdata/frozen records their numbers. Each version keeps the numbers
// of the one before and adds to its blocks and sets, so the same buffers and images serve every version.
package shader

//go:generate go run ./gen

// A Version numbers an interface, from 1.
type Version uint8

// The versions.
const (
	V1 Version = 1 + iota
	V2
	Latest = V2
)

// Mark is the default value of specialization constant 0 in a version's include, by which its SPIR-V is known.
func (v Version) Mark() uint32 { return [...]uint32{V1: 0, V2: 2}[v] }

// Constants is how many specialization constants, from number 0, are the renderer's.
func (v Version) Constants() int { return [...]int{V1: 1, V2: 8}[v] }

// FirstOwnLocation is the first location of a game's own varyings.
func (v Version) FirstOwnLocation() int { return [...]int{V1: 6, V2: 10}[v] }

// A Stage is a set of shader stages.
type Stage uint8

// The stages.
const (
	Vertex Stage = 1 << iota
	Fragment
	Compute
)

func (s Stage) String() string {
	return map[Stage]string{Vertex: "vertex", Fragment: "fragment", Compute: "compute"}[s]
}

// Features is the set of features that selects a variant of a shader. Its halves are specialization constants 0 and 1.
type Features uint64

// If returns f when on, and nothing otherwise.
func If(on bool, f Features) Features {
	if on {
		return f
	}
	return 0
}

// A Feature is a bit of Features, or a number that takes several.
type Feature struct {
	Go, GLSL, Doc string
	Bits          int // 0 means 1
}

// A Member is a member of a block.
type Member struct {
	Type, Name string // Type is GLSL's.
	Count      int    // It is 0 unless the member is an array.
	Doc        string
	Since      Version // 0 means 1
}

// Bytes is the size of the member, whose block has no padding.
func (m Member) Bytes() int {
	sizes := map[string]int{"float": 4, "uint": 4, "vec2": 8, "vec3": 12, "vec4": 16, "uvec4": 16, "mat3": 48, "mat3x4": 48, "mat4": 64}
	return sizes[m.Type] * max(m.Count, 1)
}

// A Block is a uniform block, or the push constants.
type Block struct {
	Name    string
	Members []Member
}

// Bytes is the size of the block in a version.
func (b *Block) Bytes(v Version) (bytes int) {
	for _, m := range b.Members {
		if m.Since <= v {
			bytes += m.Bytes()
		}
	}
	return bytes
}

// The kinds of binding that are not images. An image's kind is its GLSL type.
const (
	UniformBlock  = "a uniform block"
	StorageBuffer = "a storage buffer"
)

// A Binding is one descriptor of a set, or an array of them. Its number is its position.
type Binding struct {
	Name, Kind   string
	Stages       Stage
	Count        int    // It is 0 unless the binding is an array of descriptors.
	Block        *Block // of a uniform block
	Element      string // the GLSL type that a storage buffer is an array of
	Doc          string
	Since, Until Version // 0 leaves either end open
}

// In reports whether a version has the binding.
func (b *Binding) In(v Version) bool { return b.Since <= v && (b.Until == 0 || v <= b.Until) }

// A Set is the shape of a descriptor set. Sets are told apart by their addresses.
type Set struct {
	Name     string
	Bindings []Binding
}

// A Port is an input of the vertex stage, or a varying. Its location is its position.
type Port struct {
	Type, Name, Doc string
	Flat            bool
	Since           Version
}
