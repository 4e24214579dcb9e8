package modeldata

import (
	"slices"

	"github.com/plateau/plateau/internal/asset"
)

// Beneath says of a node whether it is top or one of its descendants. Every node is beneath -1, the model's origin.
func (s *Structure) Beneath(top int) func(node int) bool {
	within := make([]bool, s.Rig.Len()+1)
	within[top+1] = true
	for node := top + 1; node < s.Rig.Len(); node++ {
		within[node+1] = within[s.Rig.Parent(node)+1]
	}
	return func(node int) bool { return within[node+1] }
}

// Subtree returns a structure that draws only one node and those beneath it, with its origin where
// that node rests. It shares the rig and the clips. For each of its groups, from gives the group of s.
func (s *Structure) Subtree(top int) (sub *Structure, from []int) {
	b, within := *s, s.Beneath(top)
	if top >= 0 {
		var rest Poser
		rest.PoseNodes(s, nil, nil)
		b.origin = s.origin.Add(rest.Nodes[top].Translation())
	}
	b.Cameras = slices.DeleteFunc(slices.Clone(s.Cameras), func(c asset.Camera) bool { return !within(c.Node) })
	b.Lights = slices.DeleteFunc(slices.Clone(s.Lights), func(l asset.Light) bool { return !within(l.Node) })
	b.visibilities = slices.DeleteFunc(slices.Clone(s.visibilities), func(v asset.Visibility) bool { return !within(v.Node) })

	// A skin's joints run from its group's slot up to the next slot that a group names.
	named := make([]bool, len(s.Slots))
	for i := range s.Groups {
		for _, slot := range s.Groups[i].Slots {
			named[slot] = true
		}
	}
	b.Slots, b.Groups = nil, nil
	moved, morphed := map[uint32]uint32{}, map[int]bool{}
	for i, group := range s.Groups {
		var slots []uint32
		for _, slot := range group.Slots {
			if !within(s.NodeOf(&group, slot)) {
				continue
			}
			if _, ok := moved[slot]; !ok {
				end := int(slot) + 1
				for group.Skinned && end < len(named) && !named[end] {
					end++
				}
				moved[slot], b.Slots = uint32(len(b.Slots)), append(b.Slots, s.Slots[slot:end]...)
			}
			slots = append(slots, moved[slot])
		}
		if group.Slots = slots; len(slots) > 0 {
			b.Groups, from = append(b.Groups, group), append(from, i)
			morphed[int(group.FirstWeight)] = morphed[int(group.FirstWeight)] || group.Morphed
		}
	}
	b.morphs = slices.DeleteFunc(slices.Clone(s.morphs), func(m morph) bool { return !morphed[m.firstWeight] })
	return &b, from
}
