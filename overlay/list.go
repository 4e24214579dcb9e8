package overlay

import (
	"image"
	"image/color"

	"github.com/plateau/plateau/tex"
)

// A Vertex is laid out as Dear ImGui's is.
type Vertex struct {
	X, Y  float32
	U, V  float32
	Color color.NRGBA
}

// A Command draws a range of a list's indices.
type Command struct {
	Texture    tex.Texture     // zero for plain white
	Clip       image.Rectangle // nothing is drawn outside it
	FirstIndex int
	IndexCount int
	BaseVertex int // added to each index
}

// A List is triangles, drawn in order and from both sides. The zero List is empty. Render copies what
// it needs, so a list can be refilled as soon as that returns.
type List struct {
	Vertices []Vertex
	Indices  []uint32
	Commands []Command
}

// Reset empties the list and keeps its storage.
func (l *List) Reset() {
	l.Vertices, l.Indices, l.Commands = l.Vertices[:0], l.Indices[:0], l.Commands[:0]
}
