package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

// Filter is a transform applied to each decoded attribute, as glTF spells it.
type Filter string

// The filters.
const (
	None        Filter = "NONE"
	Octahedral  Filter = "OCTAHEDRAL"
	Quaternion  Filter = "QUATERNION"
	Exponential Filter = "EXPONENTIAL"
	Color       Filter = "COLOR"
)

func (f Filter) check(stride int) error {
	switch f {
	case "", None, Exponential:
		return nil
	case Octahedral, Color, Quaternion:
		if stride == 8 || stride == 4 && f != Quaternion {
			return nil
		}
		return fmt.Errorf("filter %s cannot have a byteStride of %d", f, stride)
	}
	return fmt.Errorf("filter %.40q is unknown", f)
}

func (f Filter) apply(data []byte, stride int) {
	switch f {
	case Octahedral:
		mapQuads(data, stride/4, unfoldOctahedron)
	case Quaternion:
		mapQuads(data, stride/4, completeQuaternion)
	case Color:
		mapQuads(data, stride/4, colorFromYCoCg)
	case Exponential:
		for i := 0; i < len(data); i += 4 {
			v := int32(binary.LittleEndian.Uint32(data[i:]))
			x := float32(math.Ldexp(float64(v<<8>>8), int(v>>24)))
			binary.LittleEndian.PutUint32(data[i:], math.Float32bits(x))
		}
	}
}

// mapQuads rewrites each element of four signed components, given the all-ones value of their size.
func mapQuads(data []byte, componentBytes int, f func(in [4]int32, ones int32) [4]int32) {
	for ; len(data) > 0; data = data[4*componentBytes:] {
		var in [4]int32
		for i := range in {
			if componentBytes == 1 {
				in[i] = int32(int8(data[i]))
			} else {
				in[i] = int32(int16(binary.LittleEndian.Uint16(data[2*i:])))
			}
		}
		for i, v := range f(in, 1<<(8*componentBytes)-1) {
			putUnsigned(data, i, componentBytes, uint32(v))
		}
	}
}

func round(x float64) int32 { return int32(math.Round(x)) }

func unfoldOctahedron(in [4]int32, ones int32) [4]int32 {
	one := float64(max(in[2], 1))
	x, y := float64(in[0])/one, float64(in[1])/one
	z := 1 - math.Abs(x) - math.Abs(y)
	if z < 0 { // the lower half is folded over the square's corners
		x, y = x-math.Copysign(z, x), y-math.Copysign(z, y)
	}
	scale := float64(ones>>1) / math.Sqrt(x*x+y*y+z*z)
	return [4]int32{round(x * scale), round(y * scale), round(z * scale), in[3]}
}

func completeQuaternion(in [4]int32, _ int32) (out [4]int32) {
	largest, scale := int(in[3]&3), 1/(math.Sqrt2*float64(in[3]|3))
	remainder := 1.0
	for i, stored := range in[:3] {
		v := float64(stored) * scale
		remainder -= v * v
		out[(largest+1+i)%4] = round(v * math.MaxInt16)
	}
	out[largest] = round(math.Sqrt(max(remainder, 0)) * math.MaxInt16)
	return out
}

func colorFromYCoCg(in [4]int32, ones int32) (out [4]int32) {
	luma, orange, green := in[0]&ones, in[1], in[2]
	// Alpha's highest set bit marks how many bits the other components have.
	full := int32(1)<<bits.Len32(uint32(in[3]&ones|1)) - 1
	alpha := in[3] & (full >> 1)
	scale := float64(ones) / float64(full)
	for i, v := range [4]int32{luma + orange - green, luma + green, luma - orange - green, alpha<<1 | alpha&1} {
		out[i] = round(float64(v) * scale)
	}
	return out
}
