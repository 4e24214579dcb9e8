package resource

import (
	"fmt"
	"slices"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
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

// A modelUpload holds the records of a model while they are made. The model's parts then hold those
// that it uses.
type modelUpload struct {
	*Store
	packed                      *modeldata.Packed
	model                       uint32
	supplied                    []table.Ref // by image
	sharing                     Sharing
	now                         bool
	made                        map[imageUse]table.Ref
	meshes, materials, textures []uint32
}

// An image that holds colour for one map and numbers for another becomes two textures.
type imageUse struct {
	image int
	srgb  bool
}

func useOf(m *asset.Material, i int) imageUse {
	return imageUse{m.Maps[i].Image, m.IsSRGB(i)}
}

func (u *modelUpload) spec(use imageUse) TextureSpec {
	return TextureSpec{Pixels: u.packed.Images[use.image].Pixels, SRGB: use.srgb, Flat: true, Now: u.now}
}

// UnpackModel makes a model, with its own meshes, materials and textures.
// supplied gives the texture for each image that has no pixels. If now is set,
// everything is uploaded before it returns.
func (s *Store) UnpackModel(scope ledger.Handle, name string, packed *modeldata.Packed, supplied []table.Ref, sharing Sharing, now bool) (ledger.Handle, error) {
	h, slot, err := s.Models.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	u := modelUpload{Store: s, packed: packed, model: slot, supplied: supplied, sharing: sharing, now: now, made: map[imageUse]table.Ref{}}
	err = u.unpack()
	for _, material := range u.materials {
		s.Materials.Drop(material)
	}
	for _, texture := range u.textures {
		s.Textures.Drop(texture)
	}
	for _, mesh := range u.meshes {
		s.Meshes.Drop(mesh)
	}
	return table.Keep(h, err)
}

// create makes a record that belongs to the model, and adds it to a list.
func (u *modelUpload) create(records *ledger.Table, list *[]uint32, name string) (uint32, error) {
	slot, err := records.CreatePart(u.Models.Table, u.model, name)
	if err == nil {
		*list = append(*list, slot)
	}
	return slot, err
}

func (u *modelUpload) unpack() error {
	if err := u.admit(); err != nil {
		return err
	}
	for i := range u.packed.Materials {
		if err := u.material(&u.packed.Materials[i], u.packed.Bindings[i]); err != nil {
			return fmt.Errorf("material %q: %w", u.packed.Materials[i].Name, err)
		}
	}
	// Meshes are queued last, so that their scope has bytes pending until the shared textures are in too.
	for i := range u.packed.Meshes {
		packed := &u.packed.Meshes[i]
		slot, err := u.create(u.Meshes.Table, &u.meshes, packed.Name)
		if err == nil {
			err = u.fillMesh(slot, packed, u.now)
		}
		if err != nil {
			return fmt.Errorf("mesh %q: %w", packed.Name, err)
		}
	}
	b := u.packed.Structure
	parts := make([]Part, len(b.Groups))
	for i := range b.Groups {
		parts[i] = Part{Mesh: u.meshes[b.Groups[i].Mesh], Material: u.materials[b.Groups[i].Material]}
		for _, mapping := range b.Groups[i].Variants {
			parts[i].Variants = append(parts[i].Variants, Variant{b.Variants[mapping.Variant], u.materials[mapping.Material]})
		}
	}
	return u.fillModel(u.model, b, parts)
}

func (u *modelUpload) material(m *asset.Material, bindings []modeldata.Binding) (err error) {
	spec := MaterialSpec{Material: *m, MapSamplers: true, Bindings: bindings}
	for i := range m.Maps {
		if m.Maps[i].Image < 0 {
			continue
		}
		if spec.Textures[i], err = u.texture(useOf(m, i)); err != nil {
			return err
		}
	}
	slot, err := u.create(u.Materials.Table, &u.materials, m.Name)
	if err != nil {
		return err
	}
	err = u.SetMaterial(slot, &spec)
	u.Materials.Items[slot].Spec = &spec
	return err
}

func (u *modelUpload) texture(use imageUse) (table.Ref, error) {
	image := &u.packed.Images[use.image]
	if image.Pixels == nil {
		return u.supplied[use.image], nil
	}
	if ref, ok := u.made[use]; ok {
		return ref, nil
	}
	create := u.ownTexture
	if u.sharing.Set != 0 {
		create = u.sharedTexture
	}
	ref, err := create(use)
	if err != nil {
		return 0, fmt.Errorf("image %q: %w", image.Name, err)
	}
	u.made[use] = ref
	return ref, nil
}

func (u *modelUpload) ownTexture(use imageUse) (table.Ref, error) {
	slot, err := u.create(u.Textures.Table, &u.textures, u.packed.Images[use.image].Name)
	if err != nil {
		return 0, err
	}
	return table.RefTo(slot), u.fillTexture(slot, u.spec(use))
}
