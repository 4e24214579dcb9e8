package texfile

import (
	"math"
	"sync"
)

func encodeSRGB(linear float64) float64 {
	if linear <= 0.0031308 {
		return 12.92 * linear
	}
	return 1.055*math.Pow(linear, 1/2.4) - 0.055
}

func decodeSRGB(encoded float64) float64 {
	if encoded <= 0.04045 {
		return encoded / 12.92
	}
	return math.Pow((encoded+0.055)/1.055, 2.4)
}

// srgbTables convert between sRGB bytes and 16-bit linear values.
var srgbTables struct {
	once     sync.Once
	toLinear [256]uint32
	toByte   [1 << 16]uint8
}

func fillSRGBTables() {
	t := &srgbTables
	for i := range t.toByte {
		t.toByte[i] = unorm8(encodeSRGB(float64(i) / math.MaxUint16))
	}
	for i := range t.toLinear {
		t.toLinear[i] = uint32(decodeSRGB(float64(i)/255)*math.MaxUint16 + 0.5)
	}
}
