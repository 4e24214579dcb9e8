package texfile

import (
	"encoding/binary"
	"math"

	"github.com/plateau/plateau/internal/half"
)

// Reduced returns a mip of an image that is not compressed, made from its first as the device makes it:
// halved again and again, and rounded each time. srgb counts only for RGBA8.
func (i *Image) Reduced(level int, srgb bool) *Image {
	srgbTables.once.Do(fillSRGBTables)
	for range level {
		i = i.halved(srgb && i.Format == RGBA8)
	}
	return i
}

// nextLevel returns an empty image of half the size.
func (i *Image) nextLevel() *Image {
	out := *i
	out.Width, out.Height = i.LevelSize(1)
	out.Levels = [][]byte{make([]byte, out.Layers*out.Format.LayerBytes(out.Width, out.Height))}
	return &out
}

func (i *Image) row(layer, y int) []byte {
	stride := i.Format.LayerBytes(i.Width, 1)
	return i.Levels[0][(layer*i.Height+y)*stride:][:stride]
}

func (i *Image) channels() int {
	_, bytes := i.Format.Block()
	return min(bytes, 4)
}

func (i *Image) halved(srgb bool) *Image {
	out, n := i.nextLevel(), i.channels()
	columns, rows := halvingTaps(i.Width), halvingTaps(i.Height)
	upper, lower, mixed := make([]float32, n*i.Width), make([]float32, n*i.Width), make([]float32, n*out.Width)
	for layer := range i.Layers {
		for y, row := range rows {
			if i.Format == RGBA8 && i.Width%2 == 0 && row.share == 0.5 {
				halveRow(out.row(layer, y), i.row(layer, row.first), i.row(layer, row.second), srgb)
				continue
			}
			i.readRow(upper, layer, row.first, srgb)
			i.readRow(lower, layer, row.second, srgb)
			for k := range upper {
				upper[k] += (lower[k] - upper[k]) * row.share
			}
			for x, column := range columns {
				for c := range n {
					left := upper[n*column.first+c]
					mixed[n*x+c] = left + (upper[n*column.second+c]-left)*column.share
				}
			}
			out.writeRow(mixed, layer, y, srgb)
		}
	}
	return out
}

// A tap is a linear filter's two texels, and the share of the second.
type tap struct {
	first, second int
	share         float32
}

// halvingTaps follows the blits of gpu.Uploader.FillMips, which give an odd size's spare texel to a short span in the middle.
func halvingTaps(size int) []tap {
	const middleTexels = 64
	taps := make([]tap, max(size/2, 1))
	low := max(len(taps)-middleTexels, 0) / 2
	high := min(low+middleTexels, len(taps))
	for x := range taps {
		at := 2*float64(x) + 0.5
		if size%2 == 1 && x >= high {
			at++
		} else if size%2 == 1 && x >= low {
			at = float64(2*low) + (float64(x-low)+0.5)*float64(min(2*high+1, size)-2*low)/float64(high-low) - 0.5
		}
		taps[x] = tap{int(at), min(int(at)+1, size-1), float32(at - math.Floor(at))}
	}
	return taps
}

// halveRow averages squares of four RGBA8 texels.
func halveRow(dst, upper, lower []byte, srgb bool) {
	linear := &srgbTables.toLinear
	for x := range len(dst) / 4 {
		a, b, out := (*[8]byte)(upper[8*x:]), (*[8]byte)(lower[8*x:]), (*[4]byte)(dst[4*x:])
		for c := range 4 {
			if srgb && c < 3 {
				out[c] = srgbTables.toByte[uint16((linear[a[c]]+linear[a[c+4]]+linear[b[c]]+linear[b[c+4]]+2)/4)]
			} else { // Ties go to the even value, so that errors do not add up from level to level.
				sum := uint32(a[c]) + uint32(a[c+4]) + uint32(b[c]) + uint32(b[c+4])
				out[c] = byte((sum + 1 + sum>>2&1) / 4)
			}
		}
	}
}

// readRow converts a row to linear values.
func (i *Image) readRow(dst []float32, layer, y int, srgb bool) {
	src := i.row(layer, y)
	for k := range dst {
		switch {
		case i.Format == RGBA16F:
			dst[k] = half.Float(binary.LittleEndian.Uint16(src[2*k:]))
		case srgb && k%4 < 3:
			dst[k] = float32(srgbTables.toLinear[src[k]]) / math.MaxUint16
		default:
			dst[k] = float32(src[k]) / 255
		}
	}
}

func (i *Image) writeRow(src []float32, layer, y int, srgb bool) {
	dst := i.row(layer, y)
	for k, v := range src {
		switch {
		case i.Format == RGBA16F:
			binary.LittleEndian.PutUint16(dst[2*k:], half.From(v))
		case srgb && k%4 < 3:
			dst[k] = srgbTables.toByte[uint16(min(v, 1)*math.MaxUint16+0.5)]
		default:
			dst[k] = byte(math.RoundToEven(float64(min(v, 1) * 255)))
		}
	}
}
