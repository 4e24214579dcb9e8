package resource

import (
	"slices"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/offset"
	"github.com/plateau/plateau/internal/table"
)

// A Model is a modeldata.Structure, with a mesh and a material for each of its
// groups.
type Model struct {
	*modeldata.Structure
	Parts    []Part       // one for each group; the model holds each one's mesh and material
	Rest     offset.Range // its pose at rest
	Box      affine.Box   // at rest
	Ticket   Ticket
	Animated []AnimatedMaterial
	Padding  float32 // the greatest padding of its materials
	Uneven   bool    // at rest, it has a matrix that is not affine.Matrix.Even

	// Prototypes is the head of the scene's list of the prototypes that have this model.
	Prototypes table.Ref

	// Levels is set for a model that was made of levels of detail.
	Levels []Level

	identity uint64 // It tells the model from others that have had its slot, and outlasts a replacement.
	numbers  jointNumbers
	flexible bool // it has a mesh that can be rewritten, and a structure of its own
	pinned   bool // Its streamed textures need all their mips.
	self     table.Ref
	links    []partLinks           // one for each part
	reshaped table.Link[table.Ref] // while it waits to be measured again
}

// A Part holds the slots of the mesh and the material that a group is drawn
// with.
type Part struct {
	Mesh, Material uint32
	Variants       []Variant
}

// A Variant is the material that a part has under a name.
type Variant struct {
	Name     string
	Material uint32
}

// eachMaterial visits the material of each part, and those of its variants.
func (m *Model) eachMaterial(visit func(slot uint32)) {
	for _, part := range m.Parts {
		visit(part.Material)
		for _, v := range part.Variants {
			visit(v.Material)
		}
	}
}

// NewModel makes a model of meshes and materials that exist. The structure becomes the model's own.
func (s *Store) NewModel(scope ledger.Handle, name string, b *modeldata.Structure, parts []Part) (ledger.Handle, error) {
	h, slot, err := s.Models.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	return table.Keep(h, s.fillModel(slot, b, parts))
}

func (s *Store) fillModel(slot uint32, b *modeldata.Structure, parts []Part) (err error) {
	m := &s.Models.Items[slot]
	if err := s.Models.Afford(slot, restBytes(b)); err != nil {
		return err
	}
	m.Structure, m.Parts, m.self, m.links = b, parts, table.RefTo(slot), make([]partLinks, len(parts))
	m.identity = s.NextVersion()
	s.listParts(m, table.Ring[partRef].Add)
	for _, part := range parts {
		s.Meshes.Hold(part.Mesh)
		mesh := &s.Meshes.Items[part.Mesh]
		m.Ticket = max(m.Ticket, mesh.Ticket)
		m.flexible = m.flexible || mesh.rewritable
	}
	m.eachMaterial(func(material uint32) {
		s.Materials.Hold(material)
		m.Ticket = max(m.Ticket, s.Materials.Items[material].Ticket)
	})
	s.findAnimated(m)
	if m.Rest, err = s.Poses.Allocate(b.PoseVectors()); err != nil {
		return err
	}
	s.measure(m)
	return s.Models.Charge(slot, restBytes(b))
}

func restBytes(b *modeldata.Structure) int64 { return int64(max(b.PoseVectors(), 1)) * vectorBytes }

// measure writes a model's pose at rest, and finds its bounds.
func (s *Store) measure(m *Model) {
	for i, part := range m.Parts {
		if mesh := &s.Meshes.Items[part.Mesh]; mesh.rewritable {
			for _, slot := range m.Groups[i].Slots {
				m.Slots[slot].Box = mesh.Box
			}
		}
	}
	m.Box = s.Poses.Posers[0].Pose(m.Structure, nil, nil, s.Poses.Edit(m.Rest))
	m.Uneven = slices.ContainsFunc(m.Matrices(s.Poses.At(m.Rest)), func(matrix affine.Matrix) bool { return !matrix.Even() })
	s.measurePadding(m)
}

func (s *Store) measurePadding(m *Model) {
	m.Padding = 0
	for _, part := range m.Parts {
		m.Padding = max(m.Padding, s.Materials.Items[part.Material].Padding)
	}
}

func (s *Store) freeModel(m *Model) {
	if m.reshaped.Listed() {
		table.Ring[table.Ref](s.amongReshaped).Remove(&s.reshaped, m.self)
	}
	s.listParts(m, table.Ring[partRef].Remove)
	for _, part := range m.Parts {
		s.Meshes.Drop(part.Mesh)
	}
	m.eachMaterial(s.Materials.Drop)
	s.Poses.Free(m.Rest)
}
