package texfile

import (
	"encoding/binary"
	"image"

	"github.com/plateau/plateau/internal/half"
)

// Picture returns mip 0 of layer 0, which is +X of a cube. 8-bit and BC values are as stored,
// whatever their space. Float colours are multiplied by Scale, clamped and encoded as sRGB.
// SNORM channels run from black at -1 to full at 1. A missing colour channel is 0, and
// missing alpha is 255.
func (i *Image) Picture() *image.NRGBA {
	first := *i
	first.Layers, first.Cube = 1, false
	first.Levels = [][]byte{i.Levels[0][:i.Format.LayerBytes(i.Width, i.Height)]}
	expanded := first.Decompress()
	src := expanded.Levels[0]

	out := image.NewNRGBA(image.Rect(0, 0, i.Width, i.Height))
	switch expanded.Format {
	case RGBA8:
		copy(out.Pix, src)
	case R8, RG8:
		_, channels := expanded.Format.Block()
		for t := range i.Width * i.Height {
			copy(out.Pix[4*t:], src[channels*t:][:channels])
			out.Pix[4*t+3] = 255
		}
	default:
		scale := float64(i.scale())
		for n := range out.Pix {
			v := float64(half.Float(binary.LittleEndian.Uint16(src[2*n:])))
			switch channel := n % 4; {
			case expanded.signed[channel]:
				v = (v + 1) / 2
			case channel < 3:
				v = encodeSRGB(v * scale)
			}
			out.Pix[n] = unorm8(v)
		}
	}
	return out
}

// unorm8 clamps v to 0..1 and rounds it to a byte. NaN gives 0.
func unorm8(v float64) byte {
	if v > 0 {
		return byte(min(v, 1)*255 + 0.5)
	}
	return 0
}
