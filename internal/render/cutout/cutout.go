// Package cutout draws the mips that materials which mask or blend read in place of a texture's own.
package cutout

import (
	_ "embed"
	"image"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/vk"
)

//go:embed cutout.frag.spv
var code []byte

var program = pass.ScreenProgram("cut-out mips", code, 1)

// Prepare gets the pipeline and the view that Draw needs, so that no frame waits for them.
func Prepare(b *pass.Builder, mips *gpu.Image) error { return b.PrepareRedraw(program, mips) }

// Draw redraws the texels of mips that depend on an area of the texture. The
// cutoff is the least alpha that covers, or below 0 where alpha blends.
func Draw(b *pass.Builder, mips, texture *gpu.Image, nearest vk.Sampler, cutoff float32, area image.Rectangle) error {
	area = image.Rect(area.Min.X*mips.Width/texture.Width, area.Min.Y*mips.Height/texture.Height,
		(area.Max.X*mips.Width+texture.Width-1)/texture.Width, (area.Max.Y*mips.Height+texture.Height-1)/texture.Height)
	return b.Redraw(program, mips, texture, nearest, area, vk.BytesOf(&cutoff))
}
