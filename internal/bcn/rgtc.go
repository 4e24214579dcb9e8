package bcn

import "encoding/binary"

// BC4 decodes one unsigned channel. A BC5 block is two of these, red and then green.
func BC4(block []byte) (out [16]uint8) {
	var palette [8]uint8
	for i, v := range ramp(float32(block[0]), float32(block[1]), block[0] > block[1], 0, 255) {
		palette[i] = uint8(v + 0.5)
	}
	indices := binary.LittleEndian.Uint64(block) >> 16
	for t := range out {
		out[t] = palette[indices>>(3*t)&7]
	}
	return out
}

// BC4Signed decodes one channel that runs from -1 to 1. A signed BC5 block is two of these.
func BC4Signed(block []byte) (out [16]float32) {
	a, b := int8(block[0]), int8(block[1])
	palette := ramp(float32(max(a, -127))/127, float32(max(b, -127))/127, a > b, -1, 1)
	indices := binary.LittleEndian.Uint64(block) >> 16
	for t := range out {
		out[t] = palette[indices>>(3*t)&7]
	}
	return out
}

// ramp lists the endpoints, and then either six values between them, or four and the two extremes.
func ramp(a, b float32, sixBetween bool, least, most float32) [8]float32 {
	palette := [8]float32{0: a, 1: b, 6: least, 7: most}
	steps := 5
	if sixBetween {
		steps = 7
	}
	for i := 1; i < steps; i++ {
		palette[i+1] = (a*float32(steps-i) + b*float32(i)) / float32(steps)
	}
	return palette
}
