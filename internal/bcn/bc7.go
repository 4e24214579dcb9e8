package bcn

import "math/bits"

// A bc7Mode gives the width, in bits, of each of a block's fields.
type bc7Mode struct {
	subsets                       int
	partition, rotation, selector uint8
	colour, alpha                 uint8
	endpointsPerLowBit            int // how many endpoints share one more bit below all their channels; 0 for none
	index, secondIndex            uint8
}

var bc7Modes = [8]bc7Mode{
	{3, 4, 0, 0, 4, 0, 1, 3, 0},
	{2, 6, 0, 0, 6, 0, 2, 3, 0},
	{3, 6, 0, 0, 5, 0, 0, 2, 0},
	{2, 6, 0, 0, 7, 0, 1, 2, 0},
	{1, 0, 2, 1, 5, 6, 0, 2, 3},
	{1, 0, 2, 0, 7, 8, 0, 2, 2},
	{1, 0, 0, 0, 7, 7, 1, 4, 0},
	{2, 6, 0, 0, 5, 5, 1, 2, 0},
}

// BC7 decodes a block. The reserved mode gives transparent black.
func BC7(block []byte) (out RGBA) {
	number := bits.TrailingZeros8(block[0])
	if number == len(bc7Modes) {
		return out
	}
	mode := &bc7Modes[number]
	in := newBlockBits(block)
	in.take(uint8(number) + 1)

	shape := partitionOf(mode.subsets, int(in.take(mode.partition)))
	rotation, swapIndices := in.take(mode.rotation), in.take(mode.selector) == 1
	ends := mode.takeEndpoints(&in)
	colourWeights := in.takeWeights(shape, mode.index)
	alphaWeights := colourWeights
	if mode.secondIndex != 0 {
		alphaWeights = in.takeWeights(shape, mode.secondIndex)
	}
	if swapIndices {
		colourWeights, alphaWeights = alphaWeights, colourWeights
	}
	for t := range out {
		texel, subset := &out[t], shape.subset(t)
		a, b := &ends[2*subset], &ends[2*subset+1]
		for c := range 3 {
			texel[c] = uint8(mix(a[c], b[c], colourWeights[t]))
		}
		texel[3] = uint8(mix(a[3], b[3], alphaWeights[t]))
		if rotation != 0 {
			texel[3], texel[rotation-1] = texel[rotation-1], texel[3]
		}
	}
	return out
}

// takeEndpoints returns two 8-bit colours for each subset.
func (m *bc7Mode) takeEndpoints(in *blockBits) (ends [6][4]int32) {
	widths := [4]uint8{m.colour, m.colour, m.colour, m.alpha}
	for c, width := range widths {
		for e := range 2 * m.subsets {
			ends[e][c] = in.take(width)
		}
	}
	var lowBit int32
	for e := range 2 * m.subsets {
		if m.endpointsPerLowBit != 0 && e%m.endpointsPerLowBit == 0 {
			lowBit = in.take(1)
		}
		for c, width := range widths {
			switch {
			case width == 0:
				ends[e][c] = 255
			case m.endpointsPerLowBit != 0:
				ends[e][c] = widen(ends[e][c]<<1|lowBit, width+1)
			default:
				ends[e][c] = widen(ends[e][c], width)
			}
		}
	}
	return ends
}
