// Package bcn decodes single 4x4 blocks of BC1 to BC7, as the Khronos Data Format specification
// defines them. Texels come in rows, top row first. Every bit pattern decodes to something, and a
// block must be whole: 8 bytes for BC1 and BC4, and 16 for the rest. It also packs BC7 and BC4 blocks
// for package basis.
package bcn

import "encoding/binary"

// RGBA is a block of 8-bit texels with straight alpha.
type RGBA [16][4]uint8

// BC1 decodes a block with one-bit alpha. A transparent texel is black.
func BC1(block []byte) RGBA { return colours(block, true, 0) }

// BC1Opaque decodes a BC1 block whose transparent texels are opaque black.
func BC1Opaque(block []byte) RGBA { return colours(block, true, 255) }

// BC2 decodes a block with four bits of alpha for each texel.
func BC2(block []byte) RGBA {
	out := colours(block[8:], false, 0)
	alphas := binary.LittleEndian.Uint64(block)
	for t := range out {
		out[t][3] = uint8(alphas>>(4*t)&15) * 17
	}
	return out
}

// BC3 decodes a block with interpolated alpha.
func BC3(block []byte) RGBA {
	out := colours(block[8:], false, 0)
	for t, alpha := range BC4(block) {
		out[t][3] = alpha
	}
	return out
}

// colours decodes the half that BC1, BC2 and BC3 share. Only in BC1 does the order of the two
// endpoints choose between four colours, and three colours and black.
func colours(block []byte, orderMatters bool, blackAlpha uint8) (out RGBA) {
	first, second := binary.LittleEndian.Uint16(block), binary.LittleEndian.Uint16(block[2:])
	a, b := widen565(first), widen565(second)
	threeColours := orderMatters && first <= second
	palette := [4][4]uint8{{3: 255}, {3: 255}, {3: 255}, {3: 255}}
	for c := range 3 {
		palette[0][c], palette[1][c] = uint8(a[c]), uint8(b[c])
		if threeColours {
			palette[2][c], palette[3][3] = uint8((a[c]+b[c]+1)/2), blackAlpha
		} else {
			palette[2][c], palette[3][c] = uint8((2*a[c]+b[c]+1)/3), uint8((a[c]+2*b[c]+1)/3)
		}
	}
	indices := binary.LittleEndian.Uint32(block[4:])
	for t := range out {
		out[t] = palette[indices>>(2*t)&3]
	}
	return out
}

func widen565(c uint16) [3]int32 {
	return [3]int32{widen(int32(c>>11), 5), widen(int32(c>>5&63), 6), widen(int32(c&31), 5)}
}

// widen stretches a value of four bits or more to eight, by repeating its top bits.
func widen(v int32, bits uint8) int32 { return v<<(8-bits) | v>>(2*bits-8) }
