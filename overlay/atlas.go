package overlay

import (
	"errors"
	"fmt"
	"image"

	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/typeface"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// ErrAtlasFull means that the canvases which have been neither reset nor collected hold more glyphs
// of a font than its atlas does. Raise [FontConfig.AtlasSide].
var ErrAtlasFull = errors.New("its atlas is full")

// An atlas is a texture of shelves. Glyphs are drawn texel for pixel and
// unfiltered, so they need no gaps. The first column belongs to no shelf, and
// starts with the white texel that plain shapes use.
type atlas struct {
	name          string
	texture       tex.Texture
	side, tallest int
	shelves       []shelf
	pins          pins
	clock         uint64
	full          error
}

// A shelf is a row of glyphs, which are evicted together.
type shelf struct {
	top, usedWidth int
	count          int            // of its glyphs
	newest         typeface.Index // from which glyph.next leads to the others
	lastUse        uint64
}

func (a *atlas) open(scope vkmem.Scope, name string, side, tallest int) (err error) {
	a.texture, err = tex.New(scope, tex.Pixels{Width: side, Height: side},
		tex.Config{Name: name, Space: tex.Linear, Wrap: tex.Clamp, Nearest: true, NoMips: true})
	if err != nil {
		return err
	}
	if err := a.texture.Update(0, image.Rect(0, 0, 1, 1), []byte{255, 255, 255, 255}); err != nil {
		a.texture.Release()
		return err
	}
	a.name, a.side, a.tallest, a.shelves = name, side, tallest, make([]shelf, side/tallest)
	a.pins.counts = make([]int, len(a.shelves))
	a.full = fmt.Errorf("overlay: font %q: %w", name, ErrAtlasFull)
	for i := range a.shelves {
		a.shelves[i].top = i * tallest
	}
	return nil
}

// err says why the atlas is gone, if it is.
func (a *atlas) err() error {
	if err := seal.Open(a.texture).Err(); err != nil {
		return fmt.Errorf("overlay: font %q: %w", a.name, err)
	}
	return nil
}

func (a *atlas) widest() int { return a.side - 1 }

// room returns a shelf with width to spare, emptying one if it must. It is nil if all are pinned.
func (a *atlas) room(width int, glyphs []glyph) *shelf {
	if s := a.unpinnedRoom(width, glyphs); s != nil {
		return s
	}
	a.pins.sweep()
	return a.unpinnedRoom(width, glyphs)
}

func (a *atlas) unpinnedRoom(width int, glyphs []glyph) *shelf {
	var oldest *shelf
	for i := range a.shelves {
		s := &a.shelves[i]
		if s.usedWidth+width <= a.widest() {
			return s
		}
		if a.pins.counts[i] == 0 && (oldest == nil || s.lastUse < oldest.lastUse) {
			oldest = s
		}
	}
	if oldest != nil {
		for index := oldest.newest; oldest.count > 0; oldest.count-- {
			glyphs[index].state, index = measured, glyphs[index].next
		}
		oldest.usedWidth = 0
	}
	return oldest
}

func (a *atlas) add(s *shelf, g *glyph, size image.Point, texels []byte) error {
	corner := image.Pt(1+s.usedWidth, s.top)
	if err := a.texture.Update(0, image.Rectangle{corner, corner.Add(size)}, texels); err != nil {
		return fmt.Errorf("overlay: font %q: %w", a.name, err)
	}
	g.state, g.shelf, g.x, g.next = inAtlas, uint16(s.top/a.tallest), uint16(corner.X), s.newest
	s.count, s.newest, s.usedWidth = s.count+1, g.index, s.usedWidth+size.X
	a.touch(s)
	return nil
}

func (a *atlas) touch(s *shelf) {
	a.clock++
	s.lastUse = a.clock
}
