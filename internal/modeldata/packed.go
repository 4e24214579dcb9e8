package modeldata

import (
	"context"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/meshpack"
	"github.com/plateau/plateau/internal/raycast"
)

// Packed holds a Structure and the bytes that go to the device. The structure's
// groups index Packed's meshes and materials.
type Packed struct {
	Structure *Structure
	Meshes    []Mesh
	Materials []asset.Material
	Images    []asset.Image
	Bindings  map[int][]Binding // by material
}

// A Binding makes one of a material's factors follow a property.
type Binding struct {
	Factor   asset.Factor
	Property anim.PropertyRef
}

// A Mesh is a packed geometry.
type Mesh struct {
	Name   string
	Layout meshpack.Layout
	Box    affine.Box
	Data   []byte

	MetresPerUV meshpack.MetresPerUV
	Triangles   *raycast.Mesh // See MakePickable.
}

// uvSamples is how many of a mesh's triangles are looked at to measure its UVs.
const uvSamples = 4096

// Pack prepares a document for upload. The result takes over the document's
// images, keyframes and names.
func Pack(ctx context.Context, doc *asset.Document) (*Packed, error) {
	b := &Structure{
		Rig: anim.NewRig(doc.Nodes, doc.Properties...), Cameras: doc.Cameras, Lights: doc.Lights, Scenes: doc.Scenes, Warnings: doc.Warnings,
		Variants: doc.Variants, Extras: doc.NodeExtras, visibilities: doc.Visibilities,
	}
	for _, clip := range doc.Clips {
		b.Clips = append(b.Clips, anim.NewClip(b.Rig, clip))
	}
	p := &Packed{Structure: b, Materials: doc.Materials, Images: doc.Images, Meshes: make([]Mesh, len(doc.Geometries)), Bindings: map[int][]Binding{}}
	for _, each := range doc.Bindings {
		p.Bindings[each.Material] = append(p.Bindings[each.Material], Binding{each.Factor, b.Rig.Property(each.Property)})
	}
	for i := range doc.Geometries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		g, m := &doc.Geometries[i], &p.Meshes[i]
		*m = Mesh{Name: g.Name, Layout: meshpack.Plan(g), Box: meshpack.Bounds(g.Positions)}
		m.Layout.Solid, m.MetresPerUV = meshpack.IsSolid(g), meshpack.MeasureUVs(g, uvSamples)
		m.Data = make([]byte, m.Layout.Bytes)
		meshpack.Pack(m.Data, g, &m.Layout)
	}
	k := packer{
		Packed: p, doc: doc, defaultMaterial: -1,
		groups: map[groupKey]int{}, nodeSlots: map[int]uint32{}, palettes: map[int]uint32{},
		reaches: map[int][]float32{}, jointBoxes: map[int][]affine.Box{}, bound: map[[2]int]bool{},
	}
	for i := range doc.Parts {
		k.add(&doc.Parts[i])
	}
	return p, nil
}

// Parts share a draw when they differ only in their place.
type groupKey struct {
	geometry, material, skin, skinNode, morphNode int
	variants                                      *asset.Mapping
}

type packer struct {
	*Packed
	doc             *asset.Document
	defaultMaterial int
	groups          map[groupKey]int
	nodeSlots       map[int]uint32       // by node
	palettes        map[int]uint32       // the first slot of each skin
	reaches         map[int][]float32    // by geometry
	jointBoxes      map[int][]affine.Box // by geometry
	bound           map[[2]int]bool      // skins and geometries whose boxes have been joined
}

func (k *packer) add(part *asset.Part) {
	b, g := k.Structure, &k.doc.Geometries[part.Geometry]
	key := groupKey{part.Geometry, k.material(part.Material), -1, -1, -1, nil}
	if len(part.Variants) > 0 {
		key.variants = &part.Variants[0]
	}
	if len(g.Joints[0]) > 0 && part.Skin >= 0 {
		key.skin, key.skinNode = part.Skin, part.Node
	}
	if len(g.Targets) > 0 {
		key.morphNode = part.Node
	}
	index, ok := k.groups[key]
	if !ok {
		index, k.groups[key] = len(b.Groups), len(b.Groups)
		group := Group{Mesh: key.geometry, Material: key.material, Skinned: key.skin >= 0, Morphed: key.morphNode >= 0, Label: part.Label, Far: noLimit}
		if group.Variants = part.Variants; group.Skinned {
			group.Node = part.Node
		}
		if group.Morphed {
			first, _ := b.Rig.WeightRange(part.Node)
			group.FirstWeight = uint32(first)
			b.morphs = append(b.morphs, morph{first, k.reach(part.Geometry)})
		}
		b.Groups = append(b.Groups, group)
	}
	group := &b.Groups[index]

	place := func(slot uint32) {
		b.cover(slot, &k.Meshes[part.Geometry].Box, group.Morphed)
		group.Slots = append(group.Slots, slot)
	}
	switch {
	case group.Skinned:
		group.Slots = append(group.Slots, k.bind(key.skin, part.Geometry))
	case part.Instances != nil:
		for i := range part.Instances {
			place(b.addSlot(part.Node, &part.Instances[i]))
		}
	default:
		if _, ok := k.nodeSlots[part.Node]; !ok {
			k.nodeSlots[part.Node] = b.addSlot(part.Node, nil)
		}
		place(k.nodeSlots[part.Node])
	}
}

func (s *Structure) addSlot(node int, local *affine.Matrix) uint32 {
	s.Slots = append(s.Slots, Slot{Node: node, Local: local, Box: affine.NoBox})
	return uint32(len(s.Slots) - 1)
}

func (s *Structure) cover(slot uint32, box *affine.Box, morphed bool) {
	covered := &s.Slots[slot]
	covered.Box.AddBox(box, &affine.Identity)
	covered.Morphed = covered.Morphed || morphed
}

func (k *packer) material(index int) int {
	if index >= 0 {
		return index
	}
	if k.defaultMaterial < 0 {
		k.defaultMaterial = len(k.Materials)
		k.Materials = append(k.Materials, asset.DefaultMaterial())
	}
	return k.defaultMaterial
}

// reach is the longest displacement in each of a geometry's targets.
func (k *packer) reach(geometry int) []float32 {
	if k.reaches[geometry] == nil {
		for _, target := range k.doc.Geometries[geometry].Targets {
			var longest float32
			for _, d := range target.Positions {
				longest = max(longest, d.Len())
			}
			k.reaches[geometry] = append(k.reaches[geometry], longest)
		}
	}
	return k.reaches[geometry]
}

// bind returns the first slot of a skin's joints, having grown each one's box around the vertices
// of the geometry that it moves.
func (k *packer) bind(skin, geometry int) uint32 {
	b, g := k.Structure, &k.doc.Geometries[geometry]
	first, ok := k.palettes[skin]
	if !ok {
		first = uint32(len(b.Slots))
		k.palettes[skin] = first
		for i, node := range k.doc.Skins[skin].Joints {
			b.addSlot(node, &k.doc.Skins[skin].InverseBind[i])
		}
	}
	if k.jointBoxes[geometry] == nil {
		k.jointBoxes[geometry] = jointBoxes(g)
	}
	if pair := [2]int{skin, geometry}; !k.bound[pair] {
		k.bound[pair] = true
		for joint := range k.jointBoxes[geometry] {
			b.cover(first+uint32(joint), &k.jointBoxes[geometry][joint], len(g.Targets) > 0)
		}
	}
	return first
}

func jointBoxes(g *asset.Geometry) []affine.Box {
	var boxes []affine.Box
	for set := range g.Joints {
		for i, joints := range g.Joints[set] {
			for k, joint := range joints {
				if g.Weights[set][i][k] <= 0 {
					continue
				}
				for int(joint) >= len(boxes) {
					boxes = append(boxes, affine.NoBox)
				}
				boxes[joint].AddPoint(g.Positions[i])
			}
		}
	}
	return boxes
}
