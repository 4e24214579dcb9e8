package ledger

import "slices"

// Kind says what a record stands for.
type Kind uint8

// The kinds of record.
const (
	Scope Kind = iota
	Texture
	Environment
	Mesh
	Material
	Shader
	Model
	Actor
	Layer
	Terrain
	Chunk
	Readback
	History
	Lamp
	ProbeVolume
	ReflectionProbe
	Decal
	TextureSet
	KindCount
)

var kindNames = [KindCount]string{
	"scope", "texture", "environment", "mesh", "material", "shader", "model", "actor", "layer", "terrain", "chunk",
	"readback", "history", "lamp", "probe volume", "reflection probe", "decal", "texture set",
}

// String is the kind's name in lower case.
func (k Kind) String() string {
	if k >= KindCount {
		return "unknown"
	}
	return kindNames[k]
}

// Rank orders the kinds so that each comes before those that it can refer to.
func (k Kind) Rank() int { return slices.Index(usersFirst[:], k) }

// usersFirst orders the kinds so that each comes before those that it can refer to.
var usersFirst = [KindCount]Kind{
	Scope, History, Readback, Lamp, ProbeVolume, ReflectionProbe, Decal, Actor, Terrain, Layer, Chunk, Model, TextureSet, Mesh, Material, Shader, Environment, Texture,
}
