package texfile

import (
	"encoding/binary"
	"slices"

	"github.com/plateau/plateau/internal/bcn"
	"github.com/plateau/plateau/internal/half"
)

// Decompress expands every level and layer of a BC image, for a device that cannot sample it:
// BC4 to R8, BC5 to RG8, BC6H and the signed formats to RGBA16F, and the rest to RGBA8. The result
// is up to 16 times the size. It returns i itself when i is not compressed. A Basis texture
// gives its own texels, without the loss of its BC form.
func (i *Image) Decompress() *Image {
	if !i.Format.Compressed() {
		return i
	}
	out := *i
	out.Format = i.Format.Expanded()
	out.Warnings = slices.Clone(i.Warnings)
	if i.exact != nil {
		out.Levels, out.exact = i.exact.expand(&out), nil
		return &out
	}
	out.Levels = make([][]byte, len(i.Levels))
	out.signed = [4]bool{i.Format == BC4Signed || i.Format == BC5Signed, i.Format == BC5Signed}
	_, blockBytes := i.Format.Block()
	_, texelBytes := out.Format.Block()
	var tile [16 * 8]byte
	for level, src := range i.Levels {
		width, height := i.LevelSize(level)
		layerBytes := out.Format.LayerBytes(width, height)
		out.Levels[level] = make([]byte, layerBytes*i.Layers)
		for dst := range slices.Chunk(out.Levels[level], layerBytes) {
			for y := 0; y < height; y += 4 {
				for x := 0; x < width; x += 4 {
					expandBlock(&tile, src[:blockBytes], i.Format)
					src = src[blockBytes:]
					for row := range min(4, height-y) {
						copy(dst[((y+row)*width+x)*texelBytes:], tile[4*row*texelBytes:][:min(4, width-x)*texelBytes])
					}
				}
			}
		}
	}
	return &out
}

// Expanded is the format that Decompress gives.
func (f Format) Expanded() Format {
	switch f {
	case BC4:
		return R8
	case BC5:
		return RG8
	case BC4Signed, BC5Signed, BC6H, BC6HSigned:
		return RGBA16F
	case BC1, BC1Opaque, BC2, BC3, BC7:
		return RGBA8
	}
	return f
}

// expandBlock fills the start of tile with 16 texels of f.Expanded().
func expandBlock(tile *[16 * 8]byte, block []byte, f Format) {
	var colours bcn.RGBA
	switch f {
	case BC4, BC5:
		channels := len(block) / 8
		for c := range channels {
			for t, v := range bcn.BC4(block[8*c:]) {
				tile[channels*t+c] = v
			}
		}
		return
	case BC4Signed, BC5Signed:
		var greens [16]float32
		if f == BC5Signed {
			greens = bcn.BC4Signed(block[8:])
		}
		for t, red := range bcn.BC4Signed(block) {
			putHalves(tile[8*t:], half.From(red), half.From(greens[t]), 0, half.One)
		}
		return
	case BC6H, BC6HSigned:
		for t, rgb := range bcn.BC6H(block, f == BC6HSigned) {
			putHalves(tile[8*t:], rgb[0], rgb[1], rgb[2], half.One)
		}
		return
	case BC1:
		colours = bcn.BC1(block)
	case BC1Opaque:
		colours = bcn.BC1Opaque(block)
	case BC2:
		colours = bcn.BC2(block)
	case BC3:
		colours = bcn.BC3(block)
	case BC7:
		colours = bcn.BC7(block)
	}
	for t, texel := range colours {
		*(*[4]byte)(tile[4*t:]) = texel
	}
}

func putHalves(dst []byte, r, g, b, a uint16) {
	binary.LittleEndian.PutUint64(dst, uint64(r)|uint64(g)<<16|uint64(b)<<32|uint64(a)<<48)
}
