package gltf

import (
	"cmp"
	"slices"

	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/asset"
)

// planScene makes the document's nodes, and plans everything that is attached
// to them.
func (r *reader) planScene() error {
	for _, scene := range r.json.Scenes {
		r.doc.Scenes = append(r.doc.Scenes, scene.Name)
	}
	h, err := r.hierarchy()
	if err != nil {
		return err
	}
	kept := slices.DeleteFunc(h.order, func(i int) bool { return !h.kept[i] })
	r.nodes = slices.Repeat([]int{-1}, len(r.json.Nodes))
	r.doc.Nodes = make([]anim.Node, len(kept))
	for index, i := range kept {
		r.nodes[i] = index
		node := &r.doc.Nodes[index]
		node.Name, node.Parent = r.json.Nodes[i].Name, -1
		if parent := h.parents[i]; parent >= 0 {
			node.Parent = r.nodes[parent]
		}
		if extras := r.json.Nodes[i].Extras; extras != "" {
			r.doc.NodeExtras = append(r.doc.NodeExtras, asset.NodeExtras{Node: index, JSON: string(extras)})
		}
		if r.json.Nodes[i].Extensions.Visibility != nil {
			r.visibility(i)
		}
		if err := r.placeNode(item("nodes", i), &r.json.Nodes[i], node); err != nil {
			return err
		}
	}
	drawn := slices.DeleteFunc(kept, func(i int) bool { return !h.drawn[i] })
	if err := r.reserveParts(drawn); err != nil {
		return err
	}
	for _, i := range drawn {
		if err := cmp.Or(r.planParts(i), r.addCamera(i), r.addLight(i)); err != nil {
			return err
		}
	}
	return nil
}

// reserveParts counts what the nodes draw, which can be the square of what the file holds.
func (r *reader) reserveParts(drawn []int) error {
	var parts, copies int64
	for _, i := range drawn {
		at, n := item("nodes", i), &r.json.Nodes[i]
		if n.Mesh == nil {
			continue
		}
		if err := at.dot("mesh").refers(*n.Mesh, "meshes", len(r.json.Meshes)); err != nil {
			return err
		}
		instances, err := r.countInstances(at, n)
		if err != nil {
			return err
		}
		primitives := int64(len(r.json.Meshes[*n.Mesh].Primitives))
		parts += primitives
		if copies += primitives * int64(max(instances, 1)); copies > int64(r.limits.Parts) {
			return at.exceeds("Parts", int64(r.limits.Parts), "primitives to draw")
		}
	}
	const partBytes = 88
	if err := r.charge(place{field: "nodes"}, int(parts), partBytes); err != nil {
		return err
	}
	r.doc.Parts = slices.Grow(r.doc.Parts, int(parts))

	// Grown a step at a time, these would be allocated several times over for a file of many meshes.
	const mostReserved = 1 << 18
	meshes := min(int(parts), len(r.json.Meshes), mostReserved)
	r.doc.Geometries = slices.Grow(r.doc.Geometries, meshes)
	r.meshes, r.geometries = make(map[int]*mesh, meshes), make(map[string]*geometry, meshes)
	return nil
}

func (r *reader) planParts(i int) error {
	at, n := item("nodes", i), &r.json.Nodes[i]
	if n.Mesh == nil {
		return nil
	}
	m, err := r.mesh(*n.Mesh)
	if err != nil {
		return err
	}
	// Each part of an actor has its own weights.
	if err := r.charge(at, len(m.weights), 4*max(len(m.primitives), 1)); err != nil {
		return err
	}
	node, weights := &r.doc.Nodes[r.nodes[i]], m.weights
	node.MorphNames = m.morphNames
	if len(n.Weights) > 0 {
		weights = n.Weights
	}
	if node.Weights = m.weights; len(weights) > 0 { // the node gets its own copy once every node has been charged
		r.later(func() error {
			node.Weights = r.fitWeights(at, weights, len(m.weights))
			return nil
		})
	}
	if len(m.primitives) == 0 {
		return nil
	}
	instances, err := r.planInstances(at, n)
	if err != nil {
		return err
	}
	for _, p := range m.primitives {
		const mappingBytes = 24
		if err := r.charge(at, len(p.variants), mappingBytes); err != nil {
			return err
		}
		part := asset.Part{Node: r.nodes[i], Geometry: p.geometry.index, Material: p.material, Skin: -1, Instances: instances, Variants: p.variants, Label: p.label}
		switch g := p.geometry; {
		case n.Skin == nil:
		case len(g.influences) == 0:
			r.repair(at, "has a skin, but %v has no joints and is drawn rigid", p.at)
		default:
			if part.Skin, err = r.skin(*n.Skin); err != nil {
				return err
			}
			if joints := len(r.json.Skins[*n.Skin].Joints); g.fewestJoints == 0 || joints < g.fewestJoints {
				g.fewestJoints, g.smallestSkin = joints, *n.Skin
			}
		}
		r.doc.Parts = append(r.doc.Parts, part)
	}
	return nil
}
