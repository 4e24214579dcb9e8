// Package modeldata turns a model's description into the tables that draw and pose it. It needs no
// device, so the work can be done on any goroutine.
//
// A pose is a block of vectors: the rig's morph weights and properties, then a bit for each hidden node, then a
// matrix for each slot. A model has one block at rest, and each posed actor has its own with the same layout.
package modeldata

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/vk"
)

// A Structure is the part of a model that stays on the host. A structure that
// was read from a file never changes.
type Structure struct {
	Rig      *anim.Rig
	Clips    []*anim.Clip
	Slots    []Slot
	Groups   []Group
	Cameras  []asset.Camera
	Lights   []asset.Light
	Scenes   []string
	Warnings []string
	Variants []string
	Extras   []asset.NodeExtras

	origin       mgl32.Vec3 // in the rig's space; zero except in a subtree
	morphs       []morph
	visibilities []asset.Visibility
}

// A Slot is one matrix of a pose: a node's matrix times a fixed one. It places
// a part, or moves a joint's vertices.
type Slot struct {
	Node    int            // -1 for the model's own origin
	Local   *affine.Matrix // nil for none
	Box     affine.Box     // around the vertices that it moves
	Morphed bool
}

// A Group is every placement of one mesh in one material, and so one instanced draw.
type Group struct {
	Mesh, Material int
	Slots          []uint32 // A skinned group has only the slot of its first joint.
	Skinned        bool
	Node           int // the node that draws a skinned group
	Variants       []asset.Mapping
	Label          *asset.Label // nil for none
	Morphed        bool
	FirstWeight    uint32
	Near, Far      float32 // it is drawn between these distances
}

// A morph bounds how far one node's weights can move a vertex.
type morph struct {
	firstWeight int
	reach       []float32 // of each target
}

// noLimit is the Far of a group that is drawn at any distance.
const noLimit = math.MaxFloat32

// Ranged reports whether the group is drawn only at some distances.
func (g *Group) Ranged() bool { return g.Near > 0 || g.Far < noLimit }

func (s *Structure) weightVectors() int { return (s.Rig.WeightCount() + 3) / 4 }

func (s *Structure) firstMatrix() int { return s.weightVectors() + s.hiddenVectors() }

// PoseVectors is the length of a pose.
func (s *Structure) PoseVectors() int { return s.firstMatrix() + 3*len(s.Slots) }

// Offset is where a slot's matrix is in a pose.
func (s *Structure) Offset(slot uint32) uint32 { return uint32(s.firstMatrix()) + 3*slot }

// Matrices returns the slots' matrices within a pose.
func (s *Structure) Matrices(pose []mgl32.Vec4) []affine.Matrix {
	return vk.Slice[affine.Matrix](vk.Bytes(pose[s.firstMatrix():s.PoseVectors()]))
}

// A Poser is one goroutine's scratch for posing.
type Poser struct {
	Nodes   []affine.Matrix // in model space, as of the last call
	weights []float32
	poser   anim.Poser
}

func (p *Poser) reserve(nodes, weights int) {
	if len(p.Nodes) < nodes {
		p.Nodes = make([]affine.Matrix, nodes)
	}
	if len(p.weights) < weights {
		p.weights = make([]float32, weights)
	}
}

// Match grows the scratch to the size of another's.
func (p *Poser) Match(other *Poser) {
	p.reserve(len(other.Nodes), len(other.weights))
	p.poser.Match(&other.poser)
}

// PoseNodes fills p.Nodes.
func (p *Poser) PoseNodes(b *Structure, tracks []anim.Track, overrides []anim.Override) {
	p.reserve(b.Rig.Len(), b.Rig.WeightCount())
	p.poser.Origin = b.origin
	p.poser.Pose(b.Rig, tracks, overrides, p.Nodes, p.weights)
}

// Pose fills p.Nodes and a pose, and returns the box around the posed model.
func (p *Poser) Pose(b *Structure, tracks []anim.Track, overrides []anim.Override, pose []mgl32.Vec4) affine.Box {
	p.PoseNodes(b, tracks, overrides)
	weights := p.weights[:b.Rig.WeightCount()]
	copy(vk.Slice[float32](vk.Bytes(pose)), weights)
	b.hide(pose, overrides)
	var morphReach float32
	for _, m := range b.morphs {
		var reach float32
		for i, r := range m.reach {
			reach += r * mgl32.Abs(weights[m.firstWeight+i])
		}
		morphReach = max(morphReach, reach)
	}

	// A skinned vertex is a weighted mean of points that each lie in a joint's moved box, so it lies
	// in the box around them all.
	box, matrices := affine.NoBox, b.Matrices(pose)
	for i := range b.Slots {
		slot, node := &b.Slots[i], &affine.Identity
		if slot.Node >= 0 {
			node = &p.Nodes[slot.Node]
		}
		if slot.Local == nil {
			matrices[i] = *node
		} else {
			matrices[i].SetProduct(node, slot.Local)
		}
		if slot.Morphed {
			padded := slot.Box.Padded(morphReach)
			box.AddBox(&padded, &matrices[i])
		} else {
			box.AddBox(&slot.Box, &matrices[i])
		}
	}
	return box
}
