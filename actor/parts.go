package actor

import (
	"fmt"

	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/model"
)

// Visibility says whether a node is drawn.
type Visibility uint8

// The visibilities.
const (
	AsAnimated Visibility = iota // as its file and its clips say
	Shown                        // unless a node above it is hidden
	Hidden
)

// SetVisibility hides or shows what a node draws, skinned or not, with the nodes beneath it and their shadows and
// lights. A skinned mesh goes with the node that draws it, and not with its joints. Attached actors are not
// affected. It does nothing for the zero Joint: [Actor.SetHidden] hides the whole actor.
func (a Actor) SetVisibility(joint model.Joint, visibility Visibility) {
	if s, slot, node := a.findJoint(joint); s != nil && node >= 0 && visibility <= Hidden {
		s.Device.Defer(s.Scene.SetVisibility(slot, node, anim.Visibility(visibility)))
	}
}

// SetPartMaterial draws one part of the actor in a material, which the actor holds. part is an index into
// [model.Model.Parts]. The zero Material brings back the model's own. Actors that end up alike are drawn together.
//
// A material from SetMaterial covers it, and SetVariant replaces it on a part that has variants.
func (a Actor) SetPartMaterial(part int, material model.Material) error {
	return a.change("setting a part's material", func(s *stage.Stage, slot uint32) error {
		ref, err := table.RefOf(s.Resources.Materials.Table, seal.Open(material))
		if err != nil {
			return err
		}
		if parts := len(s.Scene.ModelOf(slot).Parts); part < 0 || part >= parts {
			return fmt.Errorf("%q has no part %d among its %d", seal.Open(a).Name(), part, parts)
		}
		s.Scene.SetPartMaterials(slot, func(i int, now table.Ref) table.Ref {
			if i == part {
				return ref
			}
			return now
		})
		return nil
	})
}
