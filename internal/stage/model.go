package stage

import (
	"fmt"
	"slices"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/blueprint"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/offset"
)

// A Model is a blueprint whose groups have meshes and materials.
type Model struct {
	*blueprint.Blueprint
	Parts   []Part       // one for each group; the model holds each one's mesh and material
	Rest    offset.Range // its pose at rest
	Box     affine.Box   // at rest
	Ticket  Ticket
	Padding float32 // the greatest of its materials'
	Uneven  bool    // at rest, it has a matrix that is not affine.Matrix.Even

	flexible bool // it has a mesh that can be rewritten, and a blueprint of its own
	self     Ref
	links    []partLinks // one for each part
	looks    Ref         // those that its actors have
	reshaped link[Ref]   // while it waits to be measured again
}

// A Part is the slots that a group draws with.
type Part struct{ Mesh, Material uint32 }

// NewModel makes a model of meshes and materials that exist. The blueprint becomes the model's own.
func (s *Stage) NewModel(scope ledger.Handle, name string, b *blueprint.Blueprint, parts []Part) (ledger.Handle, error) {
	h, slot, err := s.Models.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	return kept(h, s.fillModel(slot, b, parts))
}

func (s *Stage) fillModel(slot uint32, b *blueprint.Blueprint, parts []Part) (err error) {
	m := &s.Models.Items[slot]
	if err := s.Models.Afford(slot, restBytes(b)); err != nil {
		return err
	}
	m.Blueprint, m.Parts, m.self, m.links = b, parts, RefTo(slot), make([]partLinks, len(parts))
	for i, part := range parts {
		ring[partRef](s.sharesMesh).add(&s.Meshes.Items[part.Mesh].users, partRef{m.self, uint32(i)})
		ring[partRef](s.sharesMaterial).add(&s.Materials.Items[part.Material].users.parts, partRef{m.self, uint32(i)})
		s.Meshes.Hold(part.Mesh)
		s.Materials.Hold(part.Material)
		mesh := &s.Meshes.Items[part.Mesh]
		m.Ticket = max(m.Ticket, mesh.Ticket, s.Materials.Items[part.Material].Ticket)
		m.flexible = m.flexible || mesh.rewritable
	}
	if m.Rest, err = s.allocatePose(b.PoseVectors()); err != nil {
		return err
	}
	s.measure(m)
	return s.Models.Charge(slot, restBytes(b))
}

func restBytes(b *blueprint.Blueprint) int64 { return int64(max(b.PoseVectors(), 1)) * vectorBytes }

// measure writes a model's pose at rest, and finds its bounds.
func (s *Stage) measure(m *Model) {
	for i, part := range m.Parts {
		if mesh := &s.Meshes.Items[part.Mesh]; mesh.rewritable {
			for _, slot := range m.Groups[i].Slots {
				m.Slots[slot].Box = mesh.Box
			}
		}
	}
	m.Box = s.Poses.posers[0].Pose(m.Blueprint, nil, nil, s.Poses.edit(m.Rest))
	m.Uneven = slices.ContainsFunc(m.Matrices(s.Poses.At(m.Rest)), func(matrix affine.Matrix) bool { return !matrix.Even() })
	s.measurePadding(m)
}

func (s *Stage) measurePadding(m *Model) {
	m.Padding = 0
	for _, part := range m.Parts {
		m.Padding = max(m.Padding, s.Materials.Items[part.Material].Padding)
	}
}

func (s *Stage) freeModel(m *Model) {
	if m.reshaped.next != 0 {
		ring[Ref](s.amongReshaped).remove(&s.reshaped, m.self)
	}
	for i, part := range m.Parts {
		ring[partRef](s.sharesMesh).remove(&s.Meshes.Items[part.Mesh].users, partRef{m.self, uint32(i)})
		ring[partRef](s.sharesMaterial).remove(&s.Materials.Items[part.Material].users.parts, partRef{m.self, uint32(i)})
		s.Materials.Drop(part.Material)
		s.Meshes.Drop(part.Mesh)
	}
	s.freePose(m.Rest)
}

// An unpacking holds the records of a model while they are made. The model's parts then hold those
// that it uses.
type unpacking struct {
	*Stage
	parcel                      *blueprint.Parcel
	model                       uint32
	supplied                    []Ref // by image
	now                         bool
	made                        map[imageUse]Ref
	meshes, materials, textures []uint32
}

// An image that holds colour for one map and numbers for another becomes two textures.
type imageUse struct {
	image int
	srgb  bool
}

func useOf(m *asset.Material, i int) imageUse {
	srgb := i == asset.BaseColorMap || i == asset.EmissiveMap || i == asset.MetallicRoughnessMap && m.SpecularGlossiness
	return imageUse{m.Maps[i].Image, srgb}
}

func (u *unpacking) spec(use imageUse) TextureSpec {
	return TextureSpec{Pixels: u.parcel.Images[use.image].Pixels, SRGB: use.srgb, Flat: true, Now: u.now}
}

// UnpackModel makes a model, with its own meshes, materials and textures. supplied gives the texture
// for each image that has no pixels. With now, all is uploaded before it returns.
func (s *Stage) UnpackModel(scope ledger.Handle, name string, parcel *blueprint.Parcel, supplied []Ref, now bool) (ledger.Handle, error) {
	h, slot, err := s.Models.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	u := unpacking{Stage: s, parcel: parcel, model: slot, supplied: supplied, now: now, made: map[imageUse]Ref{}}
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
	return kept(h, err)
}

// create makes a record that belongs to the model, and adds it to a list.
func (u *unpacking) create(book *ledger.Book, list *[]uint32, name string) (uint32, error) {
	slot, err := book.CreatePart(u.Models.Book, u.model, name)
	if err == nil {
		*list = append(*list, slot)
	}
	return slot, err
}

func (u *unpacking) unpack() error {
	if err := u.admit(); err != nil {
		return err
	}
	for i := range u.parcel.Meshes {
		packed := &u.parcel.Meshes[i]
		slot, err := u.create(u.Meshes.Book, &u.meshes, packed.Name)
		if err == nil {
			err = u.fillMesh(slot, packed, u.now)
		}
		if err != nil {
			return fmt.Errorf("mesh %q: %w", packed.Name, err)
		}
	}
	for i := range u.parcel.Materials {
		if err := u.material(&u.parcel.Materials[i]); err != nil {
			return fmt.Errorf("material %q: %w", u.parcel.Materials[i].Name, err)
		}
	}
	b := u.parcel.Blueprint
	parts := make([]Part, len(b.Groups))
	for i := range b.Groups {
		parts[i] = Part{u.meshes[b.Groups[i].Mesh], u.materials[b.Groups[i].Material]}
	}
	return u.fillModel(u.model, b, parts)
}

func (u *unpacking) material(m *asset.Material) (err error) {
	spec := MaterialSpec{Material: *m, MapSamplers: true}
	for i := range m.Maps {
		if m.Maps[i].Image < 0 {
			continue
		}
		if spec.Textures[i], err = u.texture(useOf(m, i)); err != nil {
			return err
		}
	}
	slot, err := u.create(u.Materials.Book, &u.materials, m.Name)
	if err != nil {
		return err
	}
	return u.SetMaterial(slot, &spec)
}

func (u *unpacking) texture(use imageUse) (Ref, error) {
	image := &u.parcel.Images[use.image]
	if image.Pixels == nil {
		return u.supplied[use.image], nil
	}
	if ref, ok := u.made[use]; ok {
		return ref, nil
	}
	slot, err := u.create(u.Textures.Book, &u.textures, image.Name)
	if err == nil {
		err = u.fillTexture(slot, u.spec(use))
	}
	if err != nil {
		return 0, fmt.Errorf("image %q: %w", image.Name, err)
	}
	u.made[use] = RefTo(slot)
	return RefTo(slot), nil
}
