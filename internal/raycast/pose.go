package raycast

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
)

// A Pose moves a mesh's vertices as the vertex shader does. The zero Pose leaves them alone.
type Pose struct {
	Weights []float32       // of the morph targets, or empty
	Joints  []affine.Matrix // of the skin, or empty
	Then    *affine.Matrix  // applied last, for a transform that a ray cannot be taken into; nil for none
}

// A deformation is what moves a mesh's vertices. The hierarchy is built once, at rest, and each node
// lists the joints that move it. A skinned vertex is a weighted mean of points that each lie in the
// node's box as one of those joints moves it, so a cast poses only the nodes that it visits.
type deformation struct {
	joints     [2][][4]uint16
	weights    [2][]mgl32.Vec4
	nodeJoints []uint16
	jointSpans [][2]uint32 // by node: a range of nodeJoints
	targets    [][]mgl32.Vec3
	reach      []float32 // the longest displacement of each target
}

func (m *Mesh) setDeformation(g *asset.Geometry) {
	m.deformation = deformation{}
	for _, target := range g.Targets {
		var longest float32
		for _, d := range target.Positions {
			longest = max(longest, d.Len())
		}
		m.targets, m.reach = append(m.targets, slices.Clone(target.Positions)), append(m.reach, longest)
	}
	if len(g.Joints[0]) == 0 {
		return
	}
	for set := range m.joints {
		m.joints[set], m.weights[set] = slices.Clone(g.Joints[set]), slices.Clone(g.Weights[set])
	}
	m.jointSpans = make([][2]uint32, len(m.nodes))
	var joints []uint16
	for at, n := range slices.Backward(m.nodes) { // Children come after their parents.
		if joints = joints[:0]; n.count == 0 {
			joints = append(append(joints, m.jointsOf(n.first)...), m.jointsOf(n.first+1)...)
		} else {
			for _, triangle := range m.Triangles[n.first:][:n.count] {
				for _, vertex := range triangle {
					m.eachInfluence(vertex, func(joint uint16, _ float32) { joints = append(joints, joint) })
				}
			}
		}
		slices.Sort(joints)
		first := len(m.nodeJoints)
		m.nodeJoints = append(m.nodeJoints, slices.Compact(joints)...)
		m.jointSpans[at] = [2]uint32{uint32(first), uint32(len(m.nodeJoints))}
	}
	m.nodeJoints = slices.Clone(m.nodeJoints)
}

func (d *deformation) jointsOf(node uint32) []uint16 {
	return d.nodeJoints[d.jointSpans[node][0]:d.jointSpans[node][1]]
}

func (d *deformation) eachInfluence(vertex uint32, visit func(joint uint16, weight float32)) {
	for set, joints := range &d.joints {
		if len(joints) == 0 {
			return
		}
		for k, weight := range d.weights[set][vertex] {
			if weight > 0 {
				visit(joints[vertex][k], weight)
			}
		}
	}
}

func (d *deformation) skinnedBy(pose *Pose) bool { return len(pose.Joints) > 0 && len(d.joints[0]) > 0 }

// morphPadding bounds how far a pose's morph weights move any vertex.
func (d *deformation) morphPadding(pose *Pose) (distance float32) {
	for i := range min(len(d.reach), len(pose.Weights)) {
		distance += d.reach[i] * mgl32.Abs(pose.Weights[i])
	}
	return distance
}

// Position returns where a pose puts a vertex.
func (m *Mesh) Position(vertex uint32, pose *Pose) mgl32.Vec3 {
	p := m.positions[vertex]
	for i := range min(len(m.targets), len(pose.Weights)) {
		if weight := pose.Weights[i]; weight != 0 && len(m.targets[i]) > 0 {
			p = p.Add(m.targets[i][vertex].Mul(weight))
		}
	}
	if m.skinnedBy(pose) {
		var sum mgl32.Vec3
		m.eachInfluence(vertex, func(joint uint16, weight float32) { sum = sum.Add(pose.Joints[joint].Point(p).Mul(weight)) })
		p = sum
	}
	if pose.Then != nil {
		p = pose.Then.Point(p)
	}
	return p
}

// posedBox returns a box around a node's triangles in a pose.
func (m *Mesh) posedBox(at uint32, pose *Pose, morphPadding float32) affine.Box {
	box := m.nodes[at].box.Padded(morphPadding)
	if m.skinnedBy(pose) {
		rest := box
		box = affine.NoBox
		for _, joint := range m.jointsOf(at) {
			box.AddBox(&rest, &pose.Joints[joint])
		}
	}
	return Placed(&box, pose.Then)
}

// Placed returns a box around another that m transforms, unless m is nil, with room for rounding.
func Placed(b *affine.Box, m *affine.Matrix) affine.Box {
	box := *b
	if m != nil {
		box = affine.NoBox
		box.AddBox(b, m)
	}
	var size float32
	for i := range box.Min {
		size += mgl32.Abs(box.Min[i]) + mgl32.Abs(box.Max[i])
	}
	return box.Padded(size * 0x1p-20)
}
