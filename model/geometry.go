package model

import (
	"fmt"
	"slices"

	"github.com/plateau/plateau/internal/raycast"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
)

// Geometry returns a copy of the triangles of a joint and of all beneath it, for physics and navigation.
// The zero Joint gives the whole model. If parts are given it has only those, and otherwise all of the
// nearest level of detail. Their meshes must be pickable.
//
// It has Positions and Indices alone. They are in the model's space and at rest, hidden or not, and
// their fronts wind anticlockwise even where a node mirrors.
func (m Model) Geometry(joint Joint, parts ...int) (Geometry, error) {
	var g Geometry
	s, err := stage.Of(seal.Open(m))
	if err != nil {
		return g, fmt.Errorf("model: reading geometry: %w", err)
	}
	_, record := m.record()
	node, ok := record.JointNode(int(joint))
	if !ok {
		return g, fmt.Errorf("model: %q has no joint %d", m.Name(), joint)
	}
	if i := slices.IndexFunc(parts, func(part int) bool { return part < 0 || part >= len(record.Parts) }); i >= 0 {
		return g, fmt.Errorf("model: %q has no part %d", m.Name(), parts[i])
	}
	rest, within := s.Resources.Poses.At(record.Rest), record.Beneath(node)
	for part := range record.Groups {
		group, mesh := &record.Groups[part], record.Parts[part].Mesh
		if len(parts) == 0 && group.Near > 0 || len(parts) > 0 && !slices.Contains(parts, part) {
			continue
		}
		for _, slot := range group.Slots {
			if !within(record.NodeOf(group, slot)) {
				continue
			}
			triangles := s.Resources.Meshes.Items[mesh].Triangles
			if triangles == nil {
				return Geometry{}, fmt.Errorf("model: %q: mesh %q kept no triangles: set Pickable in its Loader or Geometry", m.Name(), s.Resources.Meshes.Name(mesh))
			}
			pose, place := record.Deformation(group, slot, rest)
			pose.Then = place
			g.add(triangles, &pose, record.Matrices(rest)[slot].Mirrors())
		}
	}
	return g, nil
}

func (g *Geometry) add(mesh *raycast.Mesh, pose *raycast.Pose, mirrored bool) {
	first := uint32(len(g.Positions))
	for vertex := range uint32(mesh.Vertices()) {
		g.Positions = append(g.Positions, mesh.Position(vertex, pose))
	}
	for _, t := range mesh.Triangles {
		if mirrored {
			t[1], t[2] = t[2], t[1]
		}
		g.Indices = append(g.Indices, first+t[0], first+t[1], first+t[2])
	}
}
