package actor

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/model"
)

// SetMorphWeight gives one of a node's morph targets a weight, whatever the clips say, until
// ClearMorphWeights. target is an index into [model.Model.MorphTargets]. It does nothing if there is no such
// target. A weight that is not finite counts as 0.
func (a Actor) SetMorphWeight(joint model.Joint, target int, weight float32) {
	s, slot, node := a.findJoint(joint)
	if s == nil || node < 0 {
		return
	}
	if _, count := s.Scene.ModelOf(slot).Rig.WeightRange(node); target >= 0 && target < count {
		s.Device.Defer(s.Scene.SetMorphWeight(slot, node, target, finiteOrZero(weight)))
	}
}

// SetMorphWeightByName is SetMorphWeight for every node that has a target of a name, as a head and its
// teeth may. It fails if none has. It looks through the model's targets in turn.
func (a Actor) SetMorphWeightByName(target string, weight float32) error {
	return a.change("setting a morph weight", func(s *stage.Stage, slot uint32) (err error) {
		found := false
		s.Scene.ModelOf(slot).Rig.EachMorph(target, func(node, index int) {
			if found = true; err == nil {
				err = s.Scene.SetMorphWeight(slot, node, index, finiteOrZero(weight))
			}
		})
		if !found {
			return fmt.Errorf("%q has no morph target %q", s.Scene.Actors.Name(slot), target)
		}
		return err
	})
}

// ClearMorphWeights returns all of the actor's morph targets to its clips.
func (a Actor) ClearMorphWeights() {
	if s, slot := a.find(); s != nil {
		s.Scene.ClearMorphWeights(slot)
	}
}

func finiteOrZero(v float32) float32 {
	if mgl32.Abs(v) <= math.MaxFloat32 {
		return v
	}
	return 0
}
