package main

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

// A joint is one of the skeleton that all generated figures and armour have.
type joint int

const (
	hips joint = iota
	chest
	head
	cape
	rightArm
	rightForearm
	rightHand
	leftArm
	leftForearm
	rightThigh
	rightShin
	leftThigh
	leftShin
	jointCount
)

// At rest a figure faces +Z, with its arms hanging.
var skeleton = [jointCount]struct {
	name   string
	parent joint
	pivot  vec
}{
	hips: {"hips", hips, vec{0, 0.85, 0}}, chest: {"chest", hips, vec{0, 0.95, 0}},
	head: {"head", chest, vec{0, 1.45, 0}}, cape: {"cape", chest, vec{0, 1.42, -0.2}},
	rightArm: {"arm.r", chest, vec{-0.34, 1.35, 0}}, rightForearm: {"forearm.r", rightArm, vec{-0.36, 1.07, 0}},
	rightHand: {"hand.r", rightForearm, vec{-0.36, 0.8, 0}},
	leftArm:   {"arm.l", chest, vec{0.34, 1.35, 0}}, leftForearm: {"forearm.l", leftArm, vec{0.36, 1.07, 0}},
	rightThigh: {"thigh.r", hips, vec{-0.14, 0.82, 0}}, rightShin: {"shin.r", rightThigh, vec{-0.14, 0.45, 0}},
	leftThigh: {"thigh.l", hips, vec{0.14, 0.82, 0}}, leftShin: {"shin.l", leftThigh, vec{0.14, 0.45, 0}},
}

// A rig writes the skinned glTF file that an artist would otherwise export.
type rig struct {
	*shape
	owners [glowing + 1][][4]uint16 // the joint of each vertex of each surface
	eyes   vec                      // the colour of what glows
	clips  []clip
}

// on adds geometry about a joint's pivot, which that joint then moves.
func (r *rig) on(j joint, add func()) {
	r.within(placed(skeleton[j].pivot, 0), add)
	for s := range r.owners {
		for len(r.owners[s]) < len(r.meshes[s].Positions) {
			r.owners[s] = append(r.owners[s], [4]uint16{uint16(j)})
		}
	}
}

// onBoth is on for a joint of each side. out is the sign of X on that side.
func (r *rig) onBoth(right, left joint, add func(out float32)) {
	r.on(right, func() { add(-1) })
	r.on(left, func() { add(1) })
}

const rigMaterials = `[
	{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.75}},
	{"pbrMetallicRoughness": {"metallicFactor": %g, "roughnessFactor": %g}},
	{"emissiveFactor": [%g, %g, %g], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 7}}}
]`

func (r *rig) load(scope vkmem.Scope, name string) (model.Model, error) {
	f := &gltfFile{Materials: fmt.Appendf(nil, rigMaterials, metalness, metalRoughness, r.eyes[0], r.eyes[1], r.eyes[2])}
	var skin gltfSkin
	var inverses []mgl32.Mat4
	for j, each := range skeleton {
		node := gltfNode{Name: each.name, Translation: each.pivot}
		if joint(j) != hips {
			node.Translation = each.pivot.Sub(skeleton[each.parent].pivot)
			f.Nodes[each.parent].Children = append(f.Nodes[each.parent].Children, j)
		}
		f.Nodes, skin.Joints, inverses = append(f.Nodes, node), append(skin.Joints, j), append(inverses, placed(each.pivot.Mul(-1), 0))
	}
	skin.InverseBind = addAccessor(f, inverses)

	var mesh gltfMesh
	for s, owners := range r.owners {
		g := &r.meshes[s]
		if len(owners) == 0 {
			continue
		}
		var indices []uint16
		for _, index := range g.Indices {
			indices = append(indices, uint16(index))
		}
		mesh.Primitives = append(mesh.Primitives, gltfPrimitive{Material: s, Indices: addAccessor(f, indices), Attributes: map[string]int{
			"POSITION": addAccessor(f, g.Positions), "NORMAL": addAccessor(f, g.Normals), "COLOR_0": addAccessor(f, g.Colors),
			"JOINTS_0": addAccessor(f, owners), "WEIGHTS_0": addAccessor(f, slices.Repeat([]mgl32.Vec4{{1}}, len(owners))),
		}})
	}
	f.Skins, f.Meshes, f.Nodes = []gltfSkin{skin}, []gltfMesh{mesh}, append(f.Nodes, gltfNode{Name: "body", Mesh: new(0), Skin: new(0)})
	f.Animations = make([]gltfAnimation, len(r.clips))
	for i, c := range r.clips {
		f.Animations[i] = c.animation(f)
	}
	files, err := f.folder(name)
	if err != nil {
		return model.Model{}, err
	}
	return model.Loader{Pickable: true}.Load(scope, files, name)
}

func (c clip) animation(f *gltfFile) gltfAnimation {
	const keys = 24
	var times []float32
	var places []vec
	var rotations [jointCount][]mgl32.Vec4
	for key := range keys + 1 {
		p := c.pose(float32(key) / keys)
		times, places = append(times, c.seconds*float32(key)/keys), append(places, skeleton[hips].pivot.Add(p.shift))
		for j, turn := range p.turns {
			q := mgl32.AnglesToQuat(turn[1], turn[2], turn[0], mgl32.YZX)
			rotations[j] = append(rotations[j], q.V.Vec4(q.W))
		}
	}
	a, input := gltfAnimation{Name: c.name}, addAccessor(f, times)
	for j := range rotations {
		a.addChannel(j, "rotation", input, addAccessor(f, rotations[j]))
	}
	a.addChannel(int(hips), "translation", input, addAccessor(f, places))
	return a
}
