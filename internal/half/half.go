// Package half converts between float32 and IEEE 754 binary16.
package half

import "math"

// Max is the largest finite value.
const Max = 65504

// One is 1.0.
const One uint16 = 0x3c00

// From returns the value nearest to f, with ties to even. Finite values beyond [Max] saturate;
// infinities and NaN stay what they are.
func From(f float32) uint16 {
	bits := math.Float32bits(f)
	sign := uint16(bits>>16) & 0x8000
	bits &= 0x7fffffff
	switch {
	case bits > 0x7f800000:
		return sign | 0x7e00
	case bits == 0x7f800000:
		return sign | 0x7c00
	case bits >= 0x477fe000: // Max
		return sign | 0x7bff
	case bits < 0x38800000: // below 2^-14, the least normal value
		// Floats near 0.5 are 2^-24 apart, as subnormal halves are, so the sum does the rounding.
		return sign | uint16(math.Float32bits(math.Float32frombits(bits)+0.5)-0x3f000000)
	}
	bits += 0xfff + bits>>13&1
	return sign | uint16((bits-(127-15)<<23)>>13)
}

// Float returns the exact value of h.
func Float(h uint16) float32 {
	sign := uint32(h&0x8000) << 16
	rest := uint32(h & 0x7fff)
	switch {
	case rest >= 0x7c00:
		return math.Float32frombits(sign | 0x7f800000 | rest<<13)
	case rest < 0x400:
		return math.Float32frombits(sign | math.Float32bits(float32(rest)*0x1p-24))
	}
	return math.Float32frombits(sign | (rest<<13 + (127-15)<<23))
}
