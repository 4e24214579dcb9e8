package resource

import (
	"errors"
	"fmt"
	"image"
	"math/bits"
	"slices"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/render/decaltile"
	"github.com/plateau/plateau/internal/texfile"
	"github.com/plateau/plateau/internal/vk"
)

// AtlasCell is the side, in texels, of the cells that tiles are made of.
const AtlasCell = 16

// A DecalAtlas is one image with a tile for each texture that decals use. It is made with its first
// tile, and once it has none, Settle and Trim free it.
//
// A tile's sides are powers of two, and its corner is a multiple of them. So every mip in which it is
// still a texel wide holds it apart from its neighbours, and it needs no border.
type DecalAtlas struct {
	gpu.Image
	taken []bool // by cell, row after row
	tiles int
}

// A TileUse is what a tile holds. A texture has a tile for each use that decals make of it.
type TileUse uint8

// The uses.
const (
	ColorTile TileUse = iota // premultiplied
	NormalTile
	PlainTile
	tileUses
)

// A Tile is a texture's copy in the atlas. It counts as the texture's bytes.
type Tile struct {
	users               uint32
	X, Y                uint16 // in cells
	LogWidth, LogHeight uint8  // in texels
	outdated            bool
}

func (t *Tile) texels() image.Rectangle {
	return image.Rect(0, 0, 1<<t.LogWidth, 1<<t.LogHeight).Add(image.Pt(int(t.X), int(t.Y)).Mul(AtlasCell))
}

func (t *Tile) cells() image.Rectangle {
	return image.Rect(0, 0, max(1<<t.LogWidth/AtlasCell, 1), max(1<<t.LogHeight/AtlasCell, 1)).Add(image.Pt(int(t.X), int(t.Y)))
}

// bytes is the tile's share of the atlas, with its mips, or 0 if it has no users.
func (t *Tile) bytes() int64 {
	if t.users == 0 {
		return 0
	}
	const cellBytes = AtlasCell * AtlasCell * 4 * 4 / 3
	cells := t.cells()
	return int64(cells.Dx()*cells.Dy()) * cellBytes
}

// HoldTile holds a texture and its tile, which it makes for the first user. On failure it holds nothing.
func (s *Store) HoldTile(slot uint32, use TileUse) error {
	t := &s.Textures.Items[slot]
	if t.Tiles[use].users > 0 {
		t.Tiles[use].users++
	} else if err := s.newTile(slot, use); err != nil {
		return fmt.Errorf("texture %q: %w", s.Textures.Name(slot), err)
	}
	s.Textures.Hold(slot)
	return nil
}

func (s *Store) newTile(slot uint32, use TileUse) error {
	a, t := &s.DecalAtlas, &s.Textures.Items[slot]
	if t.ViewType != vk.ImageViewType2d {
		return errors.New("it is an array or a cube, and a decal needs a plain texture")
	}
	full := t.FullSize()
	tile := Tile{users: 1, LogWidth: uint8(bits.Len(uint(full.X - 1))), LogHeight: uint8(bits.Len(uint(full.Y - 1)))}
	if err := s.Textures.Afford(slot, t.allBytes()+tile.bytes()); err != nil {
		return err
	}
	side := s.config.DecalAtlasSide
	if !a.place(&tile, side/AtlasCell) {
		size := tile.texels().Size()
		return fmt.Errorf("the decal atlas's %w: its %d×%d texels hold %d textures, and have no room for %d×%d more; use smaller textures, or raise Config.DecalAtlasSide",
			ledger.ErrPoolFull, side, side, a.tiles, size.X, size.Y)
	}
	if err := s.openDecalAtlas(); err != nil {
		s.TrimDecalAtlas()
		return fmt.Errorf("the decal atlas: %w", err)
	}
	if err := s.Textures.Charge(slot, t.allBytes()+tile.bytes()); err != nil {
		return err
	}
	t.Tiles[use] = tile
	a.mark(&tile, true)
	a.tiles++
	if s.Ready(t.Ticket) { // If it is not, the end of its upload outdates the tile.
		t.Tiles[use].outdated = true
		s.markUnfinished(t)
	}
	return nil
}

// DropTile undoes HoldTile.
func (s *Store) DropTile(slot uint32, use TileUse) {
	t := &s.Textures.Items[slot]
	tile := &t.Tiles[use]
	if tile.users--; tile.users == 0 {
		s.DecalAtlas.mark(tile, false)
		s.DecalAtlas.tiles--
		*tile = Tile{}
		_ = s.Textures.Charge(slot, t.allBytes()) // A smaller charge is never refused.
	}
	s.Textures.Drop(slot)
}

func (s *Store) openDecalAtlas() (err error) {
	a, side := &s.DecalAtlas, s.config.DecalAtlasSide
	if a.Handle != 0 {
		return nil
	}
	a.Image, err = s.Device.NewImage(gpu.ImageShape{
		Format: vk.FormatR8g8b8a8Srgb, Width: side, Height: side, Levels: gpu.FullLevels(side, side),
		Usage: vk.ImageUsageSampled | vk.ImageUsageTransferSrc | vk.ImageUsageTransferDst | vk.ImageUsageColorAttachment,
	}, meter.Lighting, "decal atlas")
	if err != nil {
		return err
	}
	a.taken = make([]bool, side/AtlasCell*side/AtlasCell)
	if err := decaltile.Prepare(&s.passes, &a.Image); err != nil {
		return err
	}
	return s.Device.Uploader.Clear(&a.Image)
}

// TrimDecalAtlas frees the atlas if it has no tiles.
func (s *Store) TrimDecalAtlas() {
	if s.DecalAtlas.tiles == 0 {
		s.Device.RetireImage(&s.DecalAtlas.Image)
		s.DecalAtlas = DecalAtlas{}
	}
}

// place moves a tile to the first free place in an atlas of so many cells a side. It looks in Z order,
// so that small tiles gather in a corner and leave whole squares for large ones.
func (a *DecalAtlas) place(tile *Tile, side int) bool {
	size := tile.cells().Size()
	if max(size.X, size.Y) > side {
		return false
	}
	for i, step := 0, min(size.X, size.Y)*min(size.X, size.Y); i < side*side; i += step {
		x, y := evenBits(i), evenBits(i>>1)
		if tile.X, tile.Y = uint16(x), uint16(y); x%size.X == 0 && y%size.Y == 0 && a.isFree(tile) {
			return true
		}
	}
	return false
}

// evenBits packs every second bit of n together.
func evenBits(n int) (packed int) {
	for bit := 0; n != 0; bit, n = bit+1, n>>2 {
		packed |= n & 1 << bit
	}
	return packed
}

// row returns a tile's part of a row of cells.
func (a *DecalAtlas) row(cells image.Rectangle, y int) []bool {
	return a.taken[y*a.Width/AtlasCell:][cells.Min.X:cells.Max.X]
}

func (a *DecalAtlas) isFree(tile *Tile) bool {
	cells := tile.cells()
	for y := cells.Min.Y; a.tiles > 0 && y < cells.Max.Y; y++ {
		if slices.Contains(a.row(cells, y), true) {
			return false
		}
	}
	return true
}

func (a *DecalAtlas) mark(tile *Tile, taken bool) {
	cells := tile.cells()
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		row := a.row(cells, y)
		for x := range row {
			row[x] = taken
		}
	}
}

// OutdateTiles has the next frame redraw a texture's tiles.
func (s *Store) OutdateTiles(t *Texture) {
	for i := range t.Tiles {
		if t.Tiles[i].users > 0 {
			t.Tiles[i].outdated = true
			s.markUnfinished(t)
		}
	}
}

func (s *Store) drawTiles(t *Texture) error {
	conversions := [tileUses]decaltile.Conversion{ColorTile: decaltile.Premultiply}
	switch t.Texels {
	case texfile.RG8, texfile.BC5:
		conversions[NormalTile] = decaltile.DeriveZ
	case texfile.BC5Signed:
		conversions[NormalTile] = decaltile.DeriveZ | decaltile.FromSigned
	}
	for use := range t.Tiles {
		if tile := &t.Tiles[use]; tile.outdated {
			if err := decaltile.Draw(&s.passes, &s.DecalAtlas.Image, &t.Image, s.Fallbacks.Nearest, tile.texels(), conversions[use]); err != nil {
				return err
			}
			tile.outdated = false
		}
	}
	return nil
}
