// Package decaltile draws a texture into a tile of the atlas of decals.
package decaltile

import (
	_ "embed"
	"image"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/vk"
)

//go:embed decaltile.frag.spv
var code []byte

var program = pass.ScreenProgram("decal tile", code, 1)

// A Conversion says how texels change on their way into a tile.
type Conversion uint32

// The conversions.
const (
	Premultiply Conversion = 1 << iota
	FromSigned             // from the range -1 to 1
	DeriveZ                // of a normal that has two channels
)

// constants is the Tile block of decaltile.frag.
type constants struct {
	corner, size [2]float32
	conversion   Conversion
}

// Prepare gets the pipeline and the view that Draw needs, so that no frame waits for them.
func Prepare(b *pass.Builder, atlas *gpu.Image) error { return b.PrepareRedraw(program, atlas) }

// Draw stretches a texture over a tile that is no smaller, and remakes the tile's mips.
func Draw(b *pass.Builder, atlas, texture *gpu.Image, nearest vk.Sampler, tile image.Rectangle, conversion Conversion) error {
	push := constants{[2]float32{float32(tile.Min.X), float32(tile.Min.Y)}, [2]float32{float32(tile.Dx()), float32(tile.Dy())}, conversion}
	return b.Redraw(program, atlas, texture, nearest, tile, vk.BytesOf(&push))
}
