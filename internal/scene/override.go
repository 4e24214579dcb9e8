package scene

import (
	"cmp"
	"slices"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/anim"
)

// SetOverride replaces parts of a joint's animated transform, or with no paths none. It reads only Node, Paths and Local.
func (s *Scene) SetOverride(slot uint32, override anim.Override) error {
	return s.editOverride(slot, override.Node, 0, func(o anim.Override) anim.Override {
		o.Paths, o.Local = override.Paths, override.Local
		return o
	})
}

// SetVisibility hides or shows a node of an actor, with all beneath it, whatever its file and its clips say.
func (s *Scene) SetVisibility(slot uint32, node int, visibility anim.Visibility) error {
	return s.editOverride(slot, node, 0, func(o anim.Override) anim.Override {
		o.Visibility = visibility
		return o
	})
}

// SetIK makes a node the end of a limb that reaches for a target, or with no weight ends that.
func (s *Scene) SetIK(slot uint32, end int, ik anim.IK) error {
	return s.editOverride(slot, end, 0, func(o anim.Override) anim.Override {
		o.IK = ik
		return o
	})
}

// SetRoot chooses the one node whose motion is taken out of an actor's pose, or with no parts none.
func (s *Scene) SetRoot(slot uint32, node int, parts anim.Root) error {
	x, err := s.repose(slot)
	if err != nil {
		return err
	}
	for i := range x.overrides {
		x.overrides[i].Root = 0
	}
	x.overrides = slices.DeleteFunc(x.overrides, func(o anim.Override) bool { return o.Idle() })
	return s.editOverride(slot, node, 0, func(o anim.Override) anim.Override {
		o.Root = parts
		return o
	})
}

// RootMotion returns how far an actor's tracks have carried its root in their latest steps.
func (s *Scene) RootMotion(slot uint32) affine.Matrix {
	x := s.Actors.extraOf(slot)
	if x == nil {
		return affine.Identity
	}
	return s.Resources.Poses.Posers[0].RootMotion(s.ModelOf(slot).Structure, x.tracks, x.overrides)
}

// SetMorphWeight gives one of a node's morph targets a weight, whatever the clips say.
func (s *Scene) SetMorphWeight(slot uint32, node, target int, weight float32) error {
	return s.editOverride(slot, node, target+1, func(o anim.Override) anim.Override {
		o.Weight = weight
		return o
	})
}

// ClearMorphWeights returns all of an actor's morph targets to its clips.
func (s *Scene) ClearMorphWeights(slot uint32) {
	if x := s.Actors.extraOf(slot); x != nil && len(x.overrides) > 0 {
		x.overrides = slices.DeleteFunc(x.overrides, func(o anim.Override) bool { return o.Morph != 0 })
		s.Actors.awaitPose(slot)
	}
}

func compareOverrides(a, b anim.Override) int { return cmp.Or(a.Node-b.Node, a.Morph-b.Morph) }

// editOverride changes an override, and removes it if it then does nothing. The list is sorted, so limbs
// are solved in the order of their nodes, whatever the order of the calls.
func (s *Scene) editOverride(slot uint32, node, morph int, edit func(anim.Override) anim.Override) error {
	x, err := s.repose(slot)
	if err != nil {
		return err
	}
	override := anim.Override{Node: node, Morph: morph}
	i, found := slices.BinarySearchFunc(x.overrides, override, compareOverrides)
	if found {
		override = x.overrides[i]
	}
	switch override = edit(override); {
	case found && override.Idle():
		x.overrides = slices.Delete(x.overrides, i, i+1)
	case found:
		x.overrides[i] = override
	case !override.Idle():
		e := &s.Actors.extras
		x.overrides = slices.Insert(withRoom(x.overrides, len(x.overrides)+1, &e.spareOverrides, len(e.items)), i, override)
	}
	return nil
}
