package resource

import (
	"errors"
	"fmt"
	"slices"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/table"
)

// A resource is replaced by exchanging its contents with those of a new record that nothing uses, which is then
// released. Users refer to the slot, so they follow, and the old contents retire as those of any released record do.

// ExchangeTextures swaps the contents of a texture and of one that nothing uses. On failure neither is changed.
func (s *Store) ExchangeTextures(slot, other uint32) error {
	t, next := &s.Textures.Items[slot], &s.Textures.Items[other]
	switch {
	case t.ViewType != next.ViewType:
		return errors.New("a plain texture, an array and a cube can each be replaced only by their own kind")
	case t.IsTarget() != next.IsTarget():
		return errors.New("a target and a texture that is no target cannot replace each other")
	}
	if err := s.finishUploads(max(t.Ticket, next.Ticket)); err != nil {
		return err
	}
	if err := s.followMoves(); err != nil {
		return err
	}
	s.swapTextures(slot, other)
	// The old tiles give up their places first, so that a full atlas has room for tiles of the same size.
	old, ref := next, table.RefTo(slot)
	s.markTiles(old, false)
	err := s.makeTilesLike(slot, old)
	if err == nil {
		err = s.remakeMaterials(func(m *Material) bool { return slices.Contains(m.textures[:], ref) }, func(m *Material) {
			if m.cutout != nil && m.textures[asset.BaseColorMap] == ref {
				s.Device.RetireSet(&m.Set) // It must not outlive the mips that it names.
				s.dropCutoutMips(other, m.cutout)
				m.cutout = nil
			}
		})
	}
	if err != nil {
		s.markTiles(t, false)
		s.forgetTiles(slot)
		s.markTiles(old, true)
		s.swapTextures(slot, other)
		return err
	}
	s.forgetTiles(other)
	if old.stream != nil && old.stream.pinned {
		s.PinTexture(slot, true)
	}
	return nil
}

// swapTextures swaps all that two textures have, and corrects what refers to them by slot.
func (s *Store) swapTextures(a, b uint32) {
	items := s.Textures.Items
	for _, slot := range [...]uint32{a, b} {
		if t := &items[slot]; t.unfinished.Listed() {
			table.Ring[table.Ref](s.amongUnfinished).Remove(&s.unfinished, t.self)
		}
	}
	items[a], items[b] = items[b], items[a]
	for _, slot := range [...]uint32{a, b} {
		t := &items[slot]
		if t.self = table.RefTo(slot); t.stream != nil {
			t.stream.ID = slot
		}
		if t.inSet.set != nil {
			t.inSet.set[t.inSet.key] = t.self
		}
		s.markUnfinished(t)
	}
	s.Textures.Exchange(a, b)
}

// makeTilesLike gives a texture the tiles that another has, with their numbers of users.
func (s *Store) makeTilesLike(slot uint32, other *Texture) error {
	for use, tile := range other.Tiles {
		if tile.users == 0 {
			continue
		}
		if err := s.newTile(slot, TileUse(use)); err != nil {
			return err
		}
		s.Textures.Items[slot].Tiles[use].users = tile.users
	}
	return nil
}

func (s *Store) markTiles(t *Texture, taken bool) {
	for i := range t.Tiles {
		if t.Tiles[i].users > 0 {
			s.DecalAtlas.mark(&t.Tiles[i], taken)
		}
	}
}

// forgetTiles takes from a texture the tiles whose places it has given up.
func (s *Store) forgetTiles(slot uint32) {
	t := &s.Textures.Items[slot]
	for i := range t.Tiles {
		if t.Tiles[i].users > 0 {
			s.DecalAtlas.tiles--
		}
	}
	clear(t.Tiles[:])
	_ = s.Textures.Charge(slot, t.allBytes()) // A smaller charge is never refused.
}

// ExchangeShaders swaps the programs of a shader and of one that nothing uses. On failure neither is changed.
func (s *Store) ExchangeShaders(slot, other uint32) error {
	programs := s.Shaders.Items
	programs[slot], programs[other] = programs[other], programs[slot]
	err := s.Pipelines.BuildLike(programs[slot], programs[other])
	if err == nil {
		err = s.remakeMaterials(func(m *Material) bool { return m.shader == table.RefTo(slot) }, func(*Material) {})
	}
	if err != nil {
		programs[slot], programs[other] = programs[other], programs[slot]
	}
	return err
}

// remakeMaterials makes the chosen materials again from their specs, since their features, constants and sets follow
// from their textures and shader. It changes all of them or none, and shows the old contents of each to outgoing before
// it frees them. It costs a step for each material.
func (s *Store) remakeMaterials(chosen func(*Material) bool, outgoing func(*Material)) (err error) {
	var (
		slots []uint32
		made  []Material
	)
	for slot := 0; slot < len(s.Materials.Items) && err == nil; slot++ {
		if m := &s.Materials.Items[slot]; chosen(m) {
			slots, made = append(slots, uint32(slot)), append(made, Material{})
			if err = s.makeMaterial(&made[len(made)-1], uint32(slot), m.given); err != nil {
				err = fmt.Errorf("material %q: %w", s.Materials.Name(uint32(slot)), err)
			}
		}
	}
	for i, slot := range slots {
		if m := &made[i]; err == nil {
			m.valueState = s.Materials.Items[slot].valueState
			m.rewrites = 0 // Its constants are new.
			s.swapMaterial(slot, m)
			outgoing(m)
		}
	}
	for i := range made {
		s.freeMaterial(&made[i])
	}
	return err
}
