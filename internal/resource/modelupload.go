package resource

import (
	"fmt"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/table"
)

// A modelUpload holds the records of a model while they are made. The model's parts then hold those
// that it uses.
type modelUpload struct {
	*Store
	packed                      *modeldata.Packed
	model                       uint32
	supplied                    []table.Ref // by image
	sharing                     Sharing
	now                         bool
	set                         TextureSet // the textures that exist already
	meshes, materials, textures []uint32
}

// An imageUse is an image as one map reads it. An image that holds colour for one map and numbers for
// another becomes two textures.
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
	u := modelUpload{Store: s, packed: packed, model: slot, supplied: supplied, sharing: sharing, now: now, set: s.setOf(sharing)}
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

// texture returns the texture for a use of an image, and makes it if the set has none.
func (u *modelUpload) texture(use imageUse) (ref table.Ref, err error) {
	image := &u.packed.Images[use.image]
	if image.Pixels == nil {
		return u.supplied[use.image], nil
	}
	if ref = u.set[u.content(use)]; ref == 0 {
		ref, err = u.newTexture(use)
	} else if u.now {
		err = u.finishUploads(u.Textures.Items[ref.Slot()].Ticket)
	}
	if err != nil {
		return 0, fmt.Errorf("image %q: %w", image.Name, err)
	}
	return ref, nil
}

// newTexture adds a texture to the set. It belongs to the set if that is shared, and otherwise to the model.
func (u *modelUpload) newTexture(use imageUse) (table.Ref, error) {
	key, owner, ownerSlot, entry := u.content(use), u.Models.Table, u.model, setEntry{}
	if u.sharing.Set != 0 {
		owner, ownerSlot, entry = u.TextureSets.Table, u.sharing.Set.Slot(), setEntry{u.set, key}
	}
	slot, err := u.Textures.CreatePart(owner, ownerSlot, u.packed.Images[use.image].Name)
	if err != nil {
		return 0, err
	}
	u.textures = append(u.textures, slot)
	u.set[key], u.Textures.Items[slot].inSet = table.RefTo(slot), entry
	return table.RefTo(slot), u.fillTexture(slot, u.spec(use))
}
