package modeldata

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/vk"
)

// SharedVectors is the length of the block that holds what a model takes from a leader's skeleton.
func (s *Structure) SharedVectors() int { return 3*s.Rig.Len() + (s.Rig.Len()+3)/4 }

// Shared returns the contents of such a block.
func (s *Structure) Shared(block []mgl32.Vec4) anim.Shared {
	nodes := s.Rig.Len()
	return anim.Shared{
		Matrices: vk.Slice[affine.Matrix](vk.Bytes(block[:3*nodes])),
		From:     vk.Slice[int32](vk.Bytes(block[3*nodes:]))[:nodes],
	}
}

// MatchJoints finds each of a model's nodes in a leader's rig by name, and reports whether it found any.
func (s *Structure) MatchJoints(block []mgl32.Vec4, leader *anim.Rig) (found bool) {
	from := s.Shared(block).From
	for node := range from {
		from[node] = int32(s.Rig.Counterpart(node, leader))
		found = found || from[node] >= 0
	}
	// Files often reuse a name such as "Cube". A rigid part stays on its joint unless its namesake is on that joint too.
	for i := range s.Slots {
		if slot := &s.Slots[i]; slot.Node >= 0 && slot.Local == nil {
			if parent := s.Rig.Parent(slot.Node); parent >= 0 && from[parent] >= 0 && !leader.Beneath(int(from[slot.Node]), int(from[parent])) {
				from[slot.Node] = -1
			}
		}
	}
	return found
}

// Share makes the next pose take some of its nodes from a leader's.
func (p *Poser) Share(shared anim.Shared) { p.poser.Shared = shared }

// RootMotion is [anim.Poser.RootMotion] in model space. It overwrites p.Nodes.
func (p *Poser) RootMotion(b *Structure, tracks []anim.Track, overrides []anim.Override) affine.Matrix {
	p.reserve(b.Rig.Len(), b.Rig.WeightCount())
	motion := p.poser.RootMotion(b.Rig, tracks, overrides, p.Nodes, p.weights)
	motion.SetTranslation(motion.Point(b.origin).Sub(b.origin))
	return motion
}
