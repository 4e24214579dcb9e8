package modeldata

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/anim"
)

// A Piece is a mesh in a material, at a fixed place.
type Piece struct {
	Mesh, Material int
	Place          affine.Matrix
}

// Assemble makes a structure with no rig. Its slots' boxes are empty, for the caller to grow.
func Assemble(pieces []Piece) *Structure {
	b := &Structure{Rig: anim.NewRig(nil)}
	groups := map[[2]int]int{}
	for i := range pieces {
		p := &pieces[i]
		key := [2]int{p.Mesh, p.Material}
		if _, ok := groups[key]; !ok {
			groups[key] = len(b.Groups)
			b.Groups = append(b.Groups, Group{Mesh: p.Mesh, Material: p.Material, Far: noLimit})
		}
		group := &b.Groups[groups[key]]
		group.Slots = append(group.Slots, b.addSlot(-1, &p.Place))
	}
	return b
}

// A Level is one level of detail.
type Level struct {
	Structure *Structure
	Far       float32 // 0 for no limit
}

// Stack makes one structure that draws each level from the distance of the one before up to its
// own. Its groups are the levels' groups, in order. The first level gives the rig, and the others
// follow its nodes by name.
func Stack(levels []Level) *Structure {
	b := *levels[0].Structure
	b.Slots, b.Groups, b.morphs, b.Variants = nil, nil, nil, nil
	var near float32
	for _, level := range levels {
		far := level.Far
		if far == 0 {
			far = noLimit
		}
		b.append(level.Structure, near, far)
		near = far
	}
	return &b
}

func (s *Structure) append(other *Structure, near, far float32) {
	// follows gives, for each of other's nodes, the node of s that has its name.
	follows := make([]int, other.Rig.Len())
	weights := map[int]int{}
	for node := range follows {
		ours, ok := node, true
		if name := other.Rig.Name(node); other.Rig != s.Rig {
			if ours, ok = s.Rig.Find(name); name == "" {
				ok = false
			}
		}
		// Subtrees that lie apart in their file have different origins, so one cannot follow the nodes of the other.
		if follows[node] = -1; ok && (other.Rig != s.Rig || other.origin == s.origin) {
			follows[node] = ours
			from, count := other.Rig.WeightRange(node)
			if to, ourCount := s.Rig.WeightRange(ours); count > 0 && count == ourCount {
				weights[from] = to
			}
		}
	}

	for _, name := range other.Variants {
		if !slices.Contains(s.Variants, name) {
			s.Variants = append(s.Variants, name)
		}
	}
	// anchorOf returns the nearest node that s has, from a node of other's upwards.
	anchorOf := func(node int) (theirs, ours int) {
		for ; node >= 0; node = other.Rig.Parent(node) {
			if follows[node] >= 0 {
				return node, follows[node]
			}
		}
		return -1, -1
	}

	var rest Poser
	pose := make([]mgl32.Vec4, other.PoseVectors())
	rest.Pose(other, nil, nil, pose)
	hidden := other.Hidden(pose)
	firstSlot := uint32(len(s.Slots))
	for _, slot := range other.Slots {
		// A node that s lacks stays at rest, relative to the nearest one above it that s has.
		anchor, ours := anchorOf(slot.Node)
		if anchor != slot.Node {
			slot.Local = relative(rest.Nodes, anchor, slot)
		}
		slot.Node = ours
		s.Slots = append(s.Slots, slot)
	}
	for _, m := range other.morphs {
		if to, ok := weights[m.firstWeight]; ok {
			s.morphs = append(s.morphs, morph{to, m.reach})
		}
	}
	for _, group := range other.Groups {
		group.Near, group.Far = max(group.Near, near), min(group.Far, far)
		to, ok := weights[int(group.FirstWeight)]
		group.Morphed, group.FirstWeight = group.Morphed && ok, uint32(to)
		slots := make([]uint32, 0, len(group.Slots))
		for _, slot := range group.Slots {
			node := other.NodeOf(&group, slot)
			// Nothing could show a node that s lacks, if it is hidden at rest by one that s lacks too.
			if anchor, _ := anchorOf(node); !hidden.Has(node) || hidden.Has(anchor) {
				slots = append(slots, firstSlot+slot)
			}
		}
		if group.Slots = slots; group.Skinned {
			_, group.Node = anchorOf(group.Node)
			group.Skinned = len(slots) > 0
		}
		s.Groups = append(s.Groups, group)
	}
}

// relative is a slot's matrix at rest, as seen from the node anchor.
func relative(nodes []affine.Matrix, anchor int, slot Slot) *affine.Matrix {
	from := mgl32.Ident4()
	if anchor >= 0 {
		from = nodes[anchor].Mat4().Inv()
	}
	from = from.Mul4(nodes[slot.Node].Mat4())
	m := affine.FromMat4(&from)
	if slot.Local != nil {
		m.SetProduct(&m, slot.Local)
	}
	return &m
}
