package model

import (
	"slices"

	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/seal"
)

// A Clip is an animation. It plays on its own model, and on any other whose joints have the same
// names. It is plain data and not a handle: it stays usable after its model is released, and its
// keyframes go when nothing refers to it. The zero Clip moves nothing.
type Clip struct{ sealedClip }

type sealedClip = seal.Box[*anim.Clip]

// Name is the clip's name in its file, which may be empty.
func (c Clip) Name() string {
	if clip := seal.Open(c); clip != nil {
		return clip.Name()
	}
	return ""
}

// Seconds is the time of the clip's last keyframe.
func (c Clip) Seconds() float64 {
	if clip := seal.Open(c); clip != nil {
		return float64(clip.Duration())
	}
	return 0
}

// Clip returns the first clip with a name. It looks through the model's clips in turn.
func (m Model) Clip(name string) (Clip, bool) {
	if s, record := m.record(); s != nil {
		for _, clip := range record.Clips {
			if clip.Name() == name {
				return Clip{seal.Put(clip)}, true
			}
		}
	}
	return Clip{}, false
}

// Clips lists the model's clips in the order of its file.
func (m Model) Clips() (clips []Clip) {
	if s, record := m.record(); s != nil {
		for _, clip := range record.Clips {
			clips = append(clips, Clip{seal.Put(clip)})
		}
	}
	return clips
}

// A Joint is one node of a model's tree, whether or not a skin uses it. It means something only to
// the model that gave it and to that model's actors. The zero Joint is the model's own origin.
type Joint int

// Joint returns the first node with a name.
func (m Model) Joint(name string) (Joint, bool) {
	if s, record := m.record(); s != nil {
		if node, ok := record.Rig.Find(name); ok {
			return Joint(record.NodeJoint(node)), true
		}
	}
	return 0, false
}

// JointNames lists the names of the model's nodes, parents first. Joint i+1 has name i. After a
// [Model.Replace], new nodes come last, and the name of one that has gone is empty.
func (m Model) JointNames() (names []string) {
	if s, record := m.record(); s != nil {
		names = slices.Grow(names, record.JointCount())[:record.JointCount()]
		for node := range record.Rig.Len() {
			names[record.NodeJoint(node)-1] = record.Rig.Name(node)
		}
	}
	return names
}

// A JointMask confines a clip to some joints. Like a [Clip] it is plain data, and applies by name
// to other models. The zero JointMask is no mask.
type JointMask struct{ sealedMask }

type sealedMask = seal.Box[*anim.Mask]

// JointMask returns the mask of some joints and all their descendants. It takes
// time in proportion to the model's joints.
func (m Model) JointMask(roots ...Joint) JointMask {
	s, record := m.record()
	if s == nil {
		return JointMask{}
	}
	if slices.Contains(roots, 0) { // the origin, beneath which everything lies
		return JointMask{seal.Put(record.Rig.Mask().Inverse())}
	}
	nodes := make([]int, len(roots))
	for i, root := range roots {
		nodes[i], _ = record.JointNode(int(root)) // The mask ignores -1.
	}
	return JointMask{seal.Put(record.Rig.Mask(nodes...))}
}

// Inverse returns the mask of all other joints. The zero JointMask is its own inverse.
func (j JointMask) Inverse() JointMask {
	if mask := seal.Open(j); mask != nil {
		return JointMask{seal.Put(mask.Inverse())}
	}
	return j
}
