package main

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

// A rig writes the skinned glTF file that an artist would otherwise export. It faces +Z.
type rig struct {
	shape
	file   gltfFile
	pivots []vec       // of each joint, at rest
	owners [][4]uint16 // the joint of each vertex
}

const noJoint = -1

// joint adds a joint, which moves all that is added to the shape until the next.
func (r *rig) joint(name string, parent int, pivot vec) int {
	r.claimVertices()
	r.pivots = append(r.pivots, pivot)
	index := len(r.file.Nodes)
	if parent != noJoint {
		pivot, r.file.Nodes[parent].Children = pivot.Sub(r.pivots[parent]), append(r.file.Nodes[parent].Children, index)
	}
	r.file.Nodes = append(r.file.Nodes, gltfNode{Name: name, Translation: pivot})
	return index
}

func (r *rig) claimVertices() {
	for len(r.owners) < len(r.Positions) {
		r.owners = append(r.owners, [4]uint16{uint16(len(r.pivots) - 1)})
	}
}

// clip adds a loop. For a phase from 0 to 2π, pose sets each joint's turns about X, Y and Z, and
// returns how far the first joint rises.
func (r *rig) clip(name string, seconds float32, pose func(phase float32, turns []vec) (rise float32)) {
	const keys = 16
	var times []float32
	var places []vec
	rotations := make([][]mgl32.Vec4, len(r.pivots))
	for key := range keys + 1 {
		turns := make([]vec, len(r.pivots))
		rise := pose(2*math.Pi*float32(key)/keys, turns)
		times, places = append(times, seconds*float32(key)/keys), append(places, r.pivots[0].Add(up.Mul(rise)))
		for joint, turn := range turns {
			q := mgl32.AnglesToQuat(turn[0], turn[1], turn[2], mgl32.XYZ)
			rotations[joint] = append(rotations[joint], q.V.Vec4(q.W))
		}
	}
	f, clip := &r.file, gltfAnimation{Name: name}
	input := addAccessor(f, times)
	for joint := range rotations {
		clip.addChannel(joint, "rotation", input, addAccessor(f, rotations[joint]))
	}
	clip.addChannel(0, "translation", input, addAccessor(f, places))
	f.Animations = append(f.Animations, clip)
}

func (r *rig) load(scope vkmem.Scope, name string) (model.Model, error) {
	r.claimVertices()
	var colors []vec
	for _, c := range r.Colors {
		colors = append(colors, vec{min(c[0], 1), min(c[1], 1), min(c[2], 1)})
	}
	var skin gltfSkin
	var inverses []mgl32.Mat4
	for joint, pivot := range r.pivots {
		skin.Joints, inverses = append(skin.Joints, joint), append(inverses, mgl32.Translate3D(pivot.Mul(-1).Elem()))
	}
	f := &r.file
	skin.InverseBind = addAccessor(f, inverses)
	f.Skins, f.Materials = []gltfSkin{skin}, json.RawMessage(`[{"pbrMetallicRoughness": {"metallicFactor": 0}}]`)
	f.Meshes = []gltfMesh{{[]gltfPrimitive{{Attributes: map[string]int{
		"POSITION": addAccessor(f, r.Positions), "NORMAL": addAccessor(f, r.Normals), "COLOR_0": addAccessor(f, colors),
		"JOINTS_0": addAccessor(f, r.owners), "WEIGHTS_0": addAccessor(f, slices.Repeat([]mgl32.Vec4{{1}}, len(r.owners))),
	}}}}}
	f.Nodes = append(f.Nodes, gltfNode{Name: "body", Mesh: new(0), Skin: new(0)})
	files, err := f.folder(name)
	if err != nil {
		return model.Model{}, err
	}
	return model.Load(scope, files, name)
}
