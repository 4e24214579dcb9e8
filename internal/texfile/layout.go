package texfile

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/plateau/plateau/internal/half"
)

// A number is the meaning of a channel's bits.
type number uint8

const (
	unorm          number = iota
	snorm                 // two's complement, from -1 to 1
	float                 // 32 or 16 bits, or 11 or 10 without a sign
	sharedExponent        // nine bits each, under five of exponent
)

// A field is where a channel lies in a little-endian texel. A missing channel has no bits.
type field struct{ shift, bits uint8 }

// A layout is how a container stores texels, and the format that they are read into.
type layout struct {
	format Format
	space  Space

	// The rest is for formats that are not compressed.
	number     number
	texelBytes int
	fields     [4]field // red, green, blue and alpha
}

func blocks(f Format) layout { return layout{format: f} }

// packed describes a texel by its channels from the lowest bit up, where x is padding. The last
// width serves for all the channels that remain.
func packed(n number, channels string, widths ...uint8) layout {
	var fields [4]field
	var shift uint8
	for i, name := range channels {
		bits := widths[min(i, len(widths)-1)]
		if c := strings.IndexRune("rgba", name); c >= 0 {
			fields[c] = field{shift, bits}
		}
		shift += bits
	}
	return plain(n, int(shift)/8, fields)
}

// plain narrows UNORM channels to 8 bits, as for a 16-bit PNG: they are often sRGB colours,
// which a device cannot decode from floats.
func plain(n number, texelBytes int, fields [4]field) layout {
	l := layout{format: RGBA8, number: n, texelBytes: texelBytes, fields: fields}
	switch {
	case n != unorm:
		l.format = RGBA16F
	case fields[1].bits|fields[2].bits|fields[3].bits == 0:
		l.format = R8
	case fields[2].bits|fields[3].bits == 0:
		l.format = RG8
	}
	return l
}

func (l layout) in(space Space) layout {
	l.space = space
	if space == SRGB && (l.format == R8 || l.format == RG8) {
		l.format = RGBA8 // a device need not have the narrow sRGB formats
	}
	return l
}

// storedBytes is the size of one layer of one mip in the file.
func (l layout) storedBytes(width, height int) int64 {
	if l.format.Compressed() {
		return l.format.layerBytes64(width, height)
	}
	return int64(width) * int64(height) * int64(l.texelBytes)
}

var nativeLayouts = [...]layout{
	RGBA8:   packed(unorm, "rgba", 8),
	R8:      packed(unorm, "r", 8),
	RG8:     packed(unorm, "rg", 8),
	RGBA16F: packed(float, "rgba", 16),
}

// native reports whether the stored bytes are already those of l.format.
func (l layout) native() bool {
	return l.format.Compressed() || l.in(Unstated) == nativeLayouts[l.format]
}

// fill sets the levels of img. Each level is given as runs of whole texels, in order. Where
// the runs are owned by the caller and not by the file, they may become the levels.
func (l layout) fill(img *Image, levels [][][]byte, owned bool) {
	img.Format, img.Space = l.format, l.space
	for c, f := range l.fields {
		img.signed[c] = l.number == snorm && f.bits != 0
	}
	if l.number == float && l.fields[0].bits == 32 {
		img.Scale = scaleFor(l.peak(levels))
	}
	_, outBytes := l.format.Block()
	img.Levels = make([][]byte, len(levels))
	for level, runs := range levels {
		var out []byte
		switch {
		case !l.native():
			width, height := img.LevelSize(level)
			out = make([]byte, l.format.LayerBytes(width, height)*img.Layers)
			dst := out
			for _, run := range runs {
				if l.format == RGBA16F {
					l.toHalves(dst, run, img.scale())
				} else {
					l.toBytes(dst, run)
				}
				dst = dst[len(run)/l.texelBytes*outBytes:]
			}
		case owned && len(runs) == 1:
			out = runs[0]
		default:
			out = bytes.Join(runs, nil)
		}
		if l.format == RGBA16F {
			makeFinite(out)
		}
		img.Levels[level] = out
	}
}

func (f field) of(texel []byte) uint32 {
	var v uint64
	for i := (f.shift + f.bits + 7) / 8; i > f.shift/8; i-- {
		v = v<<8 | uint64(texel[i-1])
	}
	return uint32(v >> (f.shift % 8) & (1<<f.bits - 1))
}

func (l layout) toBytes(dst, src []byte) {
	_, channels := l.format.Block()
	// A channel at a time keeps the choice of conversion out of the inner loop, and a piece at a
	// time keeps the passes in the cache.
	const pieceTexels = 1024
	for piece := range slices.Chunk(src, pieceTexels*l.texelBytes) {
		count := len(piece) / l.texelBytes
		for c, f := range l.fields[:channels] {
			switch {
			case f.bits == 0 && c == 3:
				for t := range count {
					dst[t*channels+c] = 255
				}
			case f.bits == 8 && f.shift%8 == 0:
				for t := range count {
					dst[t*channels+c] = piece[t*l.texelBytes+int(f.shift/8)]
				}
			case f.bits != 0:
				most := uint64(1)<<f.bits - 1
				for t := range count {
					dst[t*channels+c] = byte((uint64(f.of(piece[t*l.texelBytes:]))*255 + most/2) / most)
				}
			}
		}
		dst = dst[count*channels:]
	}
}

func (l layout) toHalves(dst, src []byte, scale float32) {
	for texel := range slices.Chunk(src, l.texelBytes) {
		out := [4]uint16{3: half.One}
		for c, f := range l.fields {
			if f.bits == 0 {
				continue
			}
			switch v := f.of(texel); {
			case l.number == snorm:
				signed := int32(v) << (32 - f.bits) >> (32 - f.bits)
				out[c] = half.From(max(float32(signed)/float32(int64(1)<<(f.bits-1)-1), -1))
			case l.number == sharedExponent:
				out[c] = half.From(float32(v) * float32(uint32(1)<<(texel[3]>>3)) * 0x1p-24)
			case f.bits == 32 && c == 3:
				out[c] = half.From(math.Float32frombits(v))
			case f.bits == 32:
				out[c] = half.From(math.Float32frombits(v) / scale)
			case f.bits == 16:
				out[c] = uint16(v)
			default: // a half without its sign and its lowest bits
				out[c] = uint16(v) << (15 - f.bits)
			}
		}
		putHalves(dst, out[0], out[1], out[2], out[3])
		dst = dst[8:]
	}
}

// peak is the largest finite magnitude among the colours of 32-bit float texels.
func (l layout) peak(levels [][][]byte) (peak float64) {
	for _, runs := range levels {
		for _, run := range runs {
			for texel := range slices.Chunk(run, l.texelBytes) {
				for at := 0; at < min(l.texelBytes, 12); at += 4 {
					v := math.Abs(float64(math.Float32frombits(binary.LittleEndian.Uint32(texel[at:]))))
					if v > peak && v <= math.MaxFloat32 {
						peak = v
					}
				}
			}
		}
	}
	return peak
}

// scaleFor returns the least power of two that brings peak within a half float, or 0 for 1.
func scaleFor(peak float64) float32 {
	// This is enough for the sun at 1.6e9 nits. A brighter texel saturates,
	// rather than scaling the rest to black.
	const maxScale = 1 << 16
	if peak <= half.Max {
		return 0
	}
	return float32(min(math.Exp2(math.Ceil(math.Log2(peak/half.Max))), maxScale))
}

// makeFinite saturates infinities and zeroes NaN, since filtering would spread either.
func makeFinite(halves []byte) {
	for at := 0; at+1 < len(halves); at += 2 {
		switch h := binary.LittleEndian.Uint16(halves[at:]); {
		case h&0x7fff == 0x7c00:
			binary.LittleEndian.PutUint16(halves[at:], h-1)
		case h&0x7fff > 0x7c00:
			binary.LittleEndian.PutUint16(halves[at:], 0)
		}
	}
}
