package main

import (
	"math"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

// A rig writes the skinned glTF file that an artist would otherwise export. It faces +Z.
type rig struct {
	shape
	file   gltfbuild.File
	pivots []vec    // of each joint, at rest
	owners []uint16 // the joint of each vertex
}

const noJoint = -1

// joint adds a joint, which moves all that is added to the shape until the next.
func (r *rig) joint(name string, parent int, pivot vec) int {
	r.claimVertices()
	r.pivots = append(r.pivots, pivot)
	if parent == noJoint {
		return r.file.AddNode(gltfbuild.Node{Name: name, Translation: pivot})
	}
	return r.file.AddChild(parent, gltfbuild.Node{Name: name, Translation: pivot.Sub(r.pivots[parent])})
}

func (r *rig) claimVertices() {
	for len(r.owners) < len(r.Positions) {
		r.owners = append(r.owners, uint16(len(r.pivots)-1))
	}
}

// clip adds a loop. For a phase from 0 to 2π, pose sets each joint's turns about X, Y and Z, and
// returns how far the first joint rises.
func (r *rig) clip(name string, seconds float32, pose func(phase float32, turns []vec) (rise float32)) {
	const keys = 16
	tracks := make([]gltfbuild.Track, len(r.pivots)+1)
	for key := range keys + 1 {
		turns := make([]vec, len(r.pivots))
		root := r.pivots[0].Add(up.Mul(pose(2*math.Pi*float32(key)/keys, turns)))
		add := func(t *gltfbuild.Track, node int, path string, values ...float32) {
			t.Node, t.Path = node, path
			t.Seconds, t.Values = append(t.Seconds, seconds*float32(key)/keys), append(t.Values, values...)
		}
		for joint, turn := range turns {
			q := mgl32.AnglesToQuat(turn[0], turn[1], turn[2], mgl32.XYZ)
			add(&tracks[joint], joint, "rotation", q.V[0], q.V[1], q.V[2], q.W)
		}
		add(&tracks[len(turns)], 0, "translation", root[:]...)
	}
	r.file.AddClip(name, tracks...)
}

func (r *rig) load(scope vkmem.Scope, name string) (model.Model, error) {
	r.claimVertices()
	var positions, normals, colors, weights []float32
	var owners []uint16
	for i, owner := range r.owners {
		positions, normals = append(positions, r.Positions[i][:]...), append(normals, r.Normals[i][:]...)
		colors = append(colors, min(r.Colors[i][0], 1), min(r.Colors[i][1], 1), min(r.Colors[i][2], 1))
		owners, weights = append(owners, owner, 0, 0, 0), append(weights, 1, 0, 0, 0)
	}
	var joints []int
	var inverses []mgl32.Mat4
	for joint, pivot := range r.pivots {
		joints, inverses = append(joints, joint), append(inverses, mgl32.Translate3D(pivot.Mul(-1).Elem()))
	}
	f := &r.file
	mesh := f.AddMesh(gltfbuild.Primitive{Material: new(f.AddMaterial(gltfbuild.Matte(1, 1, 1))), Attributes: gltfbuild.Attributes{
		"POSITION": f.AddFloats("VEC3", positions...), "NORMAL": f.AddFloats("VEC3", normals...), "COLOR_0": f.AddFloats("VEC3", colors...),
		"JOINTS_0": gltfbuild.AddNumbers(f, "VEC4", owners...), "WEIGHTS_0": f.AddFloats("VEC4", weights...),
	}})
	skin := f.AddSkin(gltfbuild.Skin{Joints: joints, InverseBindMatrices: new(f.AddMatrices(inverses...))})
	f.AddNode(gltfbuild.Node{Name: "body", Mesh: &mesh, Skin: &skin})
	return model.Load(scope, fstest.MapFS{name: {Data: f.GLB()}}, name)
}
