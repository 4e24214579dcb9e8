package tex

import (
	"fmt"

	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
)

// Replace gives the texture the image of next, with its size, format and sampling, streamed or not. Every handle to the
// texture stays valid, it keeps its name and scope, and all that uses it follows from the next frame. Frames already
// rendered are not changed. A plain texture, an array, a cube and a target can each be replaced only by their own kind.
//
// Nothing may use next, and Replace releases it even on failure, when the texture stays as it was. The scope's budget
// needs room for both for a moment. What [Upload] has yet to send of next is sent at once, so a game that must not
// stall waits until next's scope has no bytes pending. The call takes a step for each of the renderer's materials.
func (t Texture) Replace(next Texture) error {
	if err := stage.ReplaceTexture(seal.Open(t), seal.Open(next)); err != nil {
		return fmt.Errorf("tex: replacing %q: %w", t.Name(), err)
	}
	return nil
}
