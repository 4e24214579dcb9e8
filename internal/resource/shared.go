package resource

import (
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/texfile"
)

// A TextureSet finds the live textures that models share, by their content. It holds none of them.
type TextureSet map[content]table.Ref

// A content tells a texture from the others of its set.
type content struct {
	texels texfile.Digest
	image  int // It stands in for texels in the private set of an upload that shares nothing.
	srgb   bool
}

// A setEntry is a texture's entry in a set. It is zero for a texture that is in none.
type setEntry struct {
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
	if u.sharing.Set == 0 {
		return content{image: use.image, srgb: use.srgb}
	}
	return content{texels: u.sharing.Digests[use.image], srgb: use.srgb}
}

// setOf returns the set that an upload finds its textures in. One that shares nothing gets a private set.
func (s *Store) setOf(sharing Sharing) TextureSet {
	if sharing.Set == 0 {
		return TextureSet{}
	}
	set := &s.TextureSets.Items[sharing.Set.Slot()]
	if *set == nil {
		*set = TextureSet{}
	}
	return *set
}
