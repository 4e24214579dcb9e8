package modeldata

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/vk"
)

// Hidden is the set of nodes that a pose hides. It is nil if there are none. Node n has bit n+2, so that
// the model's origin has a bit that is never set, and bit 0 says that some node is hidden.
type Hidden []uint32

const firstNodeBit = 2

// Has reports whether a node is hidden, by itself or by one above it.
func (h Hidden) Has(node int) bool {
	bit := uint(node + firstNodeBit)
	return h != nil && h[bit/32]>>(bit%32)&1 != 0
}

// Hides reports whether a group is left out at one of its slots.
func (h Hidden) Hides(s *Structure, g *Group, slot uint32) bool {
	return h != nil && h.Has(s.NodeOf(g, slot))
}

// NodeOf returns the node that draws a group at one of its slots.
func (s *Structure) NodeOf(g *Group, slot uint32) int {
	if g.Skinned {
		return g.Node
	}
	return s.Slots[slot].Node
}

func (h Hidden) set(node int, hidden bool) {
	bit := uint(node + firstNodeBit)
	if h[bit/32] &^= 1 << (bit % 32); hidden {
		h[bit/32] |= 1 << (bit % 32)
		h[0] |= 1
	}
}

func (s *Structure) hiddenVectors() int {
	if s.Rig.Len() == 0 {
		return 0
	}
	return (s.Rig.Len() + firstNodeBit + 127) / 128
}

func (s *Structure) hiddenBits(pose []mgl32.Vec4) Hidden {
	return vk.Slice[uint32](vk.Bytes(pose[s.weightVectors():][:s.hiddenVectors()]))
}

// Hidden returns the nodes that a pose hides.
func (s *Structure) Hidden(pose []mgl32.Vec4) Hidden {
	if h := s.hiddenBits(pose); len(h) > 0 && h[0]&1 != 0 {
		return h
	}
	return nil
}

// hide writes which nodes a pose hides. The pose has its weights.
func (s *Structure) hide(pose []mgl32.Vec4, overrides []anim.Override) {
	h := s.hiddenBits(pose)
	clear(h)
	for _, v := range s.visibilities {
		h.set(v.Node, s.Values(pose, v.Property)[0] < 0.5)
	}
	for i := range overrides {
		if o := &overrides[i]; o.Visibility != anim.AsAnimated && o.Node >= 0 && o.Node < s.Rig.Len() {
			h.set(o.Node, o.Visibility == anim.Hidden)
		}
	}
	if s.Hidden(pose) == nil {
		return
	}
	for node := range s.Rig.Len() {
		if h.Has(s.Rig.Parent(node)) {
			h.set(node, true)
		}
	}
}

// Values returns the numbers that a pose gives one of the rig's properties.
func (s *Structure) Values(pose []mgl32.Vec4, property int) []float32 {
	return s.Rig.Values(property, vk.Slice[float32](vk.Bytes(pose[:s.weightVectors()])))
}

// Light returns one of the lights as a pose has it, unless the pose hides it.
func (s *Structure) Light(pose []mgl32.Vec4, index int) (l asset.Light, shown bool) {
	if l = s.Lights[index]; l.Animated {
		l.Set(s.Values(pose, l.Property))
	}
	return l, !s.Hidden(pose).Has(l.Node)
}
