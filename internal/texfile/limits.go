package texfile

import (
	"cmp"
	"math"
	"math/bits"
)

// Limits bound what a file may ask for. They are checked before any texel is allocated, and a
// zero field takes its default.
type Limits struct {
	Side  int   // width or height in texels; 16384 by default
	Bytes int64 // all of [Image.Levels]; 1 GiB by default
}

const (
	defaultSide  = 16384
	defaultBytes = 1 << 30

	// These two keep every product of sizes within 64 bits, whatever the caller's limits.
	maxSide   = 1 << 20
	maxLayers = 1 << 14

	// A deflate stream spends at least two bits on 258 bytes.
	maxDeflateRatio = 1032
)

func (l Limits) withDefaults() Limits {
	return Limits{
		Side:  min(cmp.Or(l.Side, defaultSide), maxSide),
		Bytes: min(cmp.Or(l.Bytes, defaultBytes), math.MaxInt),
	}
}

func (l Limits) checkSide(place string, width, height int64) error {
	if width <= 0 || height <= 0 {
		return invalidf("%s: the size %dx%d has no texels", place, width, height)
	}
	if max(width, height) > int64(l.Side) {
		return limitf("%s: the size %dx%d is over the limit of %d texels a side", place, width, height, l.Side)
	}
	return nil
}

func (l Limits) checkBytes(place string, decodedBytes int64) error {
	if decodedBytes > l.Bytes {
		return limitf("%s: the texels take %d bytes, over the limit of %d", place, decodedBytes, l.Bytes)
	}
	return nil
}

// fullChain is the number of mips from the given size down to 1x1.
func fullChain(width, height int) int { return bits.Len(uint(max(width, height))) }
