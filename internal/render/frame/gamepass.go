package frame

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/table"
)

// A GamePass is one use of a game's own full-screen shader.
type GamePass struct {
	Shader   table.Ref
	Params   [8]mgl32.Vec4
	Textures [4]table.Ref
}
