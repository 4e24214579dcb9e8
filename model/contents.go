package model

import (
	"encoding/json"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/resource"
)

// JointInfo describes one node of a model's tree.
type JointInfo struct {
	Joint     Joint
	Name      string
	Parent    Joint           // zero for a root
	Transform mgl32.Mat4      // its place in the model, at rest
	Extras    json.RawMessage // as its file has them; nil for none
}

// Joints lists the model's nodes, parents first, so that Joint i+1 is at index i. Nodes that draw
// nothing are there too, such as those that mark spawn points and triggers. After a [Model.Replace], new
// nodes come last, and the entry of one that has gone is zero.
func (m Model) Joints() []JointInfo {
	s, record := m.record()
	if s == nil || record.Rig.Len() == 0 {
		return nil
	}
	joints, rest := make([]JointInfo, record.JointCount()), s.Scene.RestNodes(record)
	for node := range record.Rig.Len() {
		joint := record.NodeJoint(node)
		joints[joint-1] = JointInfo{
			Joint: Joint(joint), Name: record.Rig.Name(node), Parent: Joint(record.NodeJoint(record.Rig.Parent(node))), Transform: rest[node].Mat4(),
		}
	}
	for _, extras := range record.Extras {
		joints[record.NodeJoint(extras.Node)-1].Extras = rawJSON(extras.JSON)
	}
	return joints
}

// PartInfo describes one part of a model: a mesh in a material, wherever the model places that pair.
type PartInfo struct {
	Name     string          // of its mesh, which the mesh's other parts have too
	Material int             // an index into [Model.Materials]
	Joints   []Joint         // the nodes that draw it
	Extras   json.RawMessage // of its primitive, or else of its mesh; nil for none
}

// Parts lists the model's parts. Wherever a call takes or gives a part, that is an index into this list.
//
// They are in the order in which the file's nodes, or the arguments of [New], first use them. A model
// from [NewLevels] has the parts of each level in turn.
func (m Model) Parts() (parts []PartInfo) {
	s, record := m.record()
	if s == nil {
		return nil
	}
	_, index := materialsOf(record)
	for i := range record.Groups {
		group, slots := &record.Groups[i], &record.Parts[i]
		part := PartInfo{Material: index[slots.Material]}
		if group.Label != nil {
			part.Name, part.Extras = group.Label.Name, rawJSON(group.Label.Extras)
		} else {
			part.Name = s.Resources.Meshes.Name(slots.Mesh)
		}
		for _, slot := range group.Slots {
			part.Joints = append(part.Joints, Joint(record.NodeJoint(record.NodeOf(group, slot))))
		}
		part.Joints = slices.Compact(part.Joints)
		parts = append(parts, part)
	}
	return parts
}

// MaterialInfo describes one material of a model.
type MaterialInfo struct {
	Name   string
	Extras json.RawMessage // as its file has them; nil for none
}

// Materials lists the materials of the model's parts, each once, and then those that only its variants have.
func (m Model) Materials() (materials []MaterialInfo) {
	s, record := m.record()
	if s == nil {
		return nil
	}
	slots, _ := materialsOf(record)
	for _, slot := range slots {
		material := MaterialInfo{Name: s.Resources.Materials.Name(slot)}
		if spec := s.Resources.Materials.Items[slot].Spec; spec != nil {
			material.Extras = rawJSON(spec.Extras)
		}
		materials = append(materials, material)
	}
	return materials
}

// materialsOf returns the slots of what Materials lists, and the index of each slot.
func materialsOf(record *resource.Model) (slots []uint32, index map[uint32]int) {
	index = map[uint32]int{}
	add := func(slot uint32) {
		if _, ok := index[slot]; !ok {
			index[slot], slots = len(slots), append(slots, slot)
		}
	}
	for _, part := range record.Parts {
		add(part.Material)
	}
	for _, part := range record.Parts {
		for _, variant := range part.Variants {
			add(variant.Material)
		}
	}
	return slots, index
}

func rawJSON(text string) json.RawMessage {
	if text == "" {
		return nil
	}
	return json.RawMessage(text)
}
