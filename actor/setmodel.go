package actor

import (
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/model"
)

// SetModel draws the actor with another model, whose name it takes. On failure it keeps the one that it has.
//
// The actor keeps its place, its parent, its tracks and its looks. Its overrides, hidden nodes, variant, the materials
// of its parts and the actors attached to it carry over by name. What the new model has no name for is dropped, except
// that an attached actor then stays where it is, relative to this one. From then on it takes the new model's joints.
func (a Actor) SetModel(m model.Model) error {
	return a.change("setting a model", func(s *stage.Stage, slot uint32) error {
		next, err := s.Resources.Models.Resolve(seal.Open(m))
		if err != nil {
			return err
		}
		return s.Scene.SetModel(slot, next)
	})
}
