package tex

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/texfile"
	"github.com/plateau/plateau/vkmem"
)

// A LUT is a handle to a grading table, which gives a colour for each sRGB-encoded colour. Reports
// count it as a texture, of 8 bytes an entry. The zero LUT refers to nothing.
type LUT struct{ sealedLUT }

type sealedLUT = seal.Box[ledger.Handle]

// DecodeLUT reads a 3D table from a .cube file, for [NewLUT]. An error in the file gives its line.
// It is safe from any goroutine.
func DecodeLUT(ctx context.Context, fsys fs.FS, name string) (*Image, error) {
	var pixels *texfile.Image
	err := ctx.Err()
	if err == nil {
		pixels, err = texfile.ReadLUT(fsys, name)
	}
	if err != nil {
		return nil, fmt.Errorf("tex: %s: %w", name, err)
	}
	return &Image{path.Base(name), pixels}, nil
}

// PaintLUT makes an image for [NewLUT] by asking what becomes of each colour. Both are sRGB-encoded,
// from 0 to 1. The side is kept from 2 to 256, and 33 is usual. It is safe from any goroutine.
func PaintLUT(side int, grade func(color mgl32.Vec3) mgl32.Vec3) *Image {
	side = min(max(side, 2), texfile.MaxLUTSide)
	pixels := texfile.NewLUT(side)
	for i := range side * side * side {
		var entry [3]float32
		for k, c := range grade(mgl32.Vec3{float32(i % side), float32(i / side % side), float32(i / side / side)}.Mul(1 / float32(side-1))) {
			if c > 0 { // This leaves out NaN too.
				entry[k] = c
			}
		}
		pixels.AppendEntry(entry)
	}
	return &Image{pixels: pixels}
}

// NewLUT uploads what [DecodeLUT] or [PaintLUT] made. The name is for reports, and by default the file's.
func NewLUT(scope vkmem.Scope, name string, decoded *Image) (LUT, error) {
	if decoded.empty() || decoded.pixels.Domain == (texfile.Domain{}) {
		return LUT{}, errors.New("tex: the image for a LUT must come from DecodeLUT or PaintLUT")
	}
	config := Config{Name: cmp.Or(name, decoded.name), Wrap: Clamp, NoMips: true}
	t, err := create(scope, config, resource.TextureSpec{Pixels: decoded.pixels, Now: true})
	return LUT{t.sealedTexture}, err
}

// Valid reports whether the handle has been made and not yet released.
func (l LUT) Valid() bool { return seal.Open(l).Valid() }

// String gives the kind and name, as in `LUT "dusk.cube"`. It is safe on any handle and goroutine.
func (l LUT) String() string { return seal.Open(l).Describe("LUT") }

// LogValue makes package slog log the text of String.
func (l LUT) LogValue() slog.Value { return slog.StringValue(l.String()) }

// Retain gives scope a handle of its own to the table. Its bytes count once.
func (l LUT) Retain(scope vkmem.Scope) (LUT, error) {
	t, err := Texture{l.sealedLUT}.Retain(scope)
	return LUT{t.sealedTexture}, err
}

// Release invalidates the handle. The table is freed once no frame in flight
// uses it. Releasing a zero or stale LUT does nothing.
func (l LUT) Release() { seal.Open(l).Release() }
