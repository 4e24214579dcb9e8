package render3d

import (
	"fmt"

	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
)

// Replace gives the shader the code of next, and builds the pipelines that it had. Every handle to the shader stays valid.
// Next may have no other handle, and Replace releases it even on failure, when the shader stays as it was.
func (s PassShader) Replace(next PassShader) error {
	if err := stage.ReplaceShader(seal.Open(s), seal.Open(next)); err != nil {
		return fmt.Errorf("render3d: replacing pass shader %q: %w", seal.Open(s).Name(), err)
	}
	return nil
}
