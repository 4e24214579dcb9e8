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

// PassesRead reports whether any of the game's passes over a view uses a binding of shader.PassSet.
func (c *Context) PassesRead(v *View, binding int) bool {
	for _, passes := range [...][]GamePass{v.PassesBefore, v.PassesAfter} {
		for i := range passes {
			if c.Resources.Shaders.Items[passes[i].Shader.Slot()].Reads&(1<<binding) != 0 {
				return true
			}
		}
	}
	return false
}
