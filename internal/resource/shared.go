package resource

import (
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/texfile"
)

// A TextureSet finds the live textures that models share, by their content. It holds none of them.
type TextureSet map[content]table.Ref

type content struct {
	texels texfile.Digest
	srgb   bool
}

// A sharing is a texture's entry in a set. It is zero for a texture that is in none.
type sharing struct {
	set TextureSet
	key content
}

// Sharing says which set an upload shares its textures through, and has a digest for each of its images.
// The zero value shares nothing.
type Sharing struct {
	Set     table.Ref
	Digests []texfile.Digest
}

func (u *modelUpload) content(use imageUse) content {
	return content{u.sharing.Digests[use.image], use.srgb}
}

// sharedTexture returns the set's texture for a use of an image, and makes it if the set has none.
func (u *modelUpload) sharedTexture(use imageUse) (table.Ref, error) {
	set, key := &u.TextureSets.Items[u.sharing.Set.Slot()], u.content(use)
	if ref := (*set)[key]; ref != 0 {
		if u.now {
			return ref, u.finishUploads(u.Textures.Items[ref.Slot()].Ticket)
		}
		return ref, nil
	}
	slot, err := u.Textures.CreatePart(u.TextureSets.Table, u.sharing.Set.Slot(), u.packed.Images[use.image].Name)
	if err != nil {
		return 0, err
	}
	if u.textures = append(u.textures, slot); *set == nil {
		*set = TextureSet{}
	}
	(*set)[key], u.Textures.Items[slot].sharing = table.RefTo(slot), sharing{*set, key}
	return table.RefTo(slot), u.fillTexture(slot, u.spec(use))
}
