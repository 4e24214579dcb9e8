package texfile

import (
	"encoding/binary"

	"github.com/plateau/plateau/internal/half"
)

// Unscaled returns the image with its true colours, clamped to the largest half float, for a reader
// that knows nothing of Scale. It returns i itself when there is no scale.
func (i *Image) Unscaled() *Image {
	if i.scale() == 1 {
		return i
	}
	out := *i
	out.Scale, out.Levels = 0, make([][]byte, len(i.Levels))
	for level, src := range i.Levels {
		dst := make([]byte, len(src))
		for n := range len(src) / 2 {
			bits := binary.LittleEndian.Uint16(src[2*n:])
			if n%4 < 3 {
				bits = half.From(min(max(half.Float(bits)*i.Scale, -half.Max), half.Max))
			}
			binary.LittleEndian.PutUint16(dst[2*n:], bits)
		}
		out.Levels[level] = dst
	}
	return &out
}
