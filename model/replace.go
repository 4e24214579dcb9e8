package model

import (
	"fmt"

	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
)

// Replace gives the model the contents of next. Every handle to the model stays valid, and it keeps its name and scope.
// Its actors follow as they do for an actor's SetModel, and so do layers, and models that have it as a [Level].
// Frames already rendered are not changed.
//
// A [Joint] goes on meaning the node of its name, and while the model has no such node it is no joint. A [Clip] or a
// [JointMask] keeps its old contents and applies by name, so ask the model again for the new keyframes. Parts and
// materials are numbered afresh. A handle to one of its old materials, and a model from [NewSubtree], keep what they had.
//
// Nothing may use next, and Replace releases it even on failure, when the model stays as it was. The scope's budget
// needs room for both for a moment. What [Upload] has yet to send of next is sent at once, so a game that must not
// stall waits until next's scope has no bytes pending.
func (m Model) Replace(next Model) error {
	if err := stage.ReplaceModel(seal.Open(m), seal.Open(next)); err != nil {
		return fmt.Errorf("model: replacing %q: %w", m.Name(), err)
	}
	return nil
}

// Replace gives the shader the code of next. Every handle to the shader stays valid, and its materials follow from the
// next frame. If both have the same stages and interface version, it first builds the pipelines that the shader had.
//
// Nothing may use next, and Replace releases it even on failure, when the shader stays as it was. It fails if one of the
// materials could not have been made with next.
func (s Shader) Replace(next Shader) error {
	if err := stage.ReplaceShader(seal.Open(s), seal.Open(next)); err != nil {
		return fmt.Errorf("model: replacing shader %q: %w", seal.Open(s).Name(), err)
	}
	return nil
}
