package bcn

import "math/bits"

// A component is one channel of one of a BC6H block's four endpoints.
type component uint8

const (
	r0 component = iota
	g0
	b0
	r1
	g1
	b1
	r2
	g2
	b2
	r3
	g3
	b3
)

// A bc6hField is a run of a block's bits that fills bits high down to low of a component.
// Where high is below low, the run is stored reversed.
type bc6hField struct {
	to        component
	high, low uint8
}

type bc6hMode struct {
	subsets   int  // 0 for a reserved mode
	deltas    bool // the later endpoints are offsets from the first
	firstBits uint8
	laterBits [3]uint8
	fields    []bc6hField // after the mode's own bits
}

var bc6hModes = [32]bc6hMode{
	0: {2, true, 10, [3]uint8{5, 5, 5}, []bc6hField{
		{g2, 4, 4}, {b2, 4, 4}, {b3, 4, 4}, {r0, 9, 0}, {g0, 9, 0}, {b0, 9, 0}, {r1, 4, 0}, {g3, 4, 4},
		{g2, 3, 0}, {g1, 4, 0}, {b3, 0, 0}, {g3, 3, 0}, {b1, 4, 0}, {b3, 1, 1}, {b2, 3, 0}, {r2, 4, 0},
		{b3, 2, 2}, {r3, 4, 0}, {b3, 3, 3},
	}},
	1: {2, true, 7, [3]uint8{6, 6, 6}, []bc6hField{
		{g2, 5, 5}, {g3, 4, 4}, {g3, 5, 5}, {r0, 6, 0}, {b3, 0, 0}, {b3, 1, 1}, {b2, 4, 4}, {g0, 6, 0},
		{b2, 5, 5}, {b3, 2, 2}, {g2, 4, 4}, {b0, 6, 0}, {b3, 3, 3}, {b3, 5, 5}, {b3, 4, 4}, {r1, 5, 0},
		{g2, 3, 0}, {g1, 5, 0}, {g3, 3, 0}, {b1, 5, 0}, {b2, 3, 0}, {r2, 5, 0}, {r3, 5, 0},
	}},
	2: {2, true, 11, [3]uint8{5, 4, 4}, []bc6hField{
		{r0, 9, 0}, {g0, 9, 0}, {b0, 9, 0}, {r1, 4, 0}, {r0, 10, 10}, {g2, 3, 0}, {g1, 3, 0}, {g0, 10, 10},
		{b3, 0, 0}, {g3, 3, 0}, {b1, 3, 0}, {b0, 10, 10}, {b3, 1, 1}, {b2, 3, 0}, {r2, 4, 0}, {b3, 2, 2},
		{r3, 4, 0}, {b3, 3, 3},
	}},
	6: {2, true, 11, [3]uint8{4, 5, 4}, []bc6hField{
		{r0, 9, 0}, {g0, 9, 0}, {b0, 9, 0}, {r1, 3, 0}, {r0, 10, 10}, {g3, 4, 4}, {g2, 3, 0}, {g1, 4, 0},
		{g0, 10, 10}, {g3, 3, 0}, {b1, 3, 0}, {b0, 10, 10}, {b3, 1, 1}, {b2, 3, 0}, {r2, 3, 0}, {b3, 0, 0},
		{b3, 2, 2}, {r3, 3, 0}, {g2, 4, 4}, {b3, 3, 3},
	}},
	10: {2, true, 11, [3]uint8{4, 4, 5}, []bc6hField{
		{r0, 9, 0}, {g0, 9, 0}, {b0, 9, 0}, {r1, 3, 0}, {r0, 10, 10}, {b2, 4, 4}, {g2, 3, 0}, {g1, 3, 0},
		{g0, 10, 10}, {b3, 0, 0}, {g3, 3, 0}, {b1, 4, 0}, {b0, 10, 10}, {b2, 3, 0}, {r2, 3, 0}, {b3, 1, 1},
		{b3, 2, 2}, {r3, 3, 0}, {b3, 4, 4}, {b3, 3, 3},
	}},
	14: {2, true, 9, [3]uint8{5, 5, 5}, []bc6hField{
		{r0, 8, 0}, {b2, 4, 4}, {g0, 8, 0}, {g2, 4, 4}, {b0, 8, 0}, {b3, 4, 4}, {r1, 4, 0}, {g3, 4, 4},
		{g2, 3, 0}, {g1, 4, 0}, {b3, 0, 0}, {g3, 3, 0}, {b1, 4, 0}, {b3, 1, 1}, {b2, 3, 0}, {r2, 4, 0},
		{b3, 2, 2}, {r3, 4, 0}, {b3, 3, 3},
	}},
	18: {2, true, 8, [3]uint8{6, 5, 5}, []bc6hField{
		{r0, 7, 0}, {g3, 4, 4}, {b2, 4, 4}, {g0, 7, 0}, {b3, 2, 2}, {g2, 4, 4}, {b0, 7, 0}, {b3, 3, 3},
		{b3, 4, 4}, {r1, 5, 0}, {g2, 3, 0}, {g1, 4, 0}, {b3, 0, 0}, {g3, 3, 0}, {b1, 4, 0}, {b3, 1, 1},
		{b2, 3, 0}, {r2, 5, 0}, {r3, 5, 0},
	}},
	22: {2, true, 8, [3]uint8{5, 6, 5}, []bc6hField{
		{r0, 7, 0}, {b3, 0, 0}, {b2, 4, 4}, {g0, 7, 0}, {g2, 5, 5}, {g2, 4, 4}, {b0, 7, 0}, {g3, 5, 5},
		{b3, 4, 4}, {r1, 4, 0}, {g3, 4, 4}, {g2, 3, 0}, {g1, 5, 0}, {g3, 3, 0}, {b1, 4, 0}, {b3, 1, 1},
		{b2, 3, 0}, {r2, 4, 0}, {b3, 2, 2}, {r3, 4, 0}, {b3, 3, 3},
	}},
	26: {2, true, 8, [3]uint8{5, 5, 6}, []bc6hField{
		{r0, 7, 0}, {b3, 1, 1}, {b2, 4, 4}, {g0, 7, 0}, {b2, 5, 5}, {g2, 4, 4}, {b0, 7, 0}, {b3, 5, 5},
		{b3, 4, 4}, {r1, 4, 0}, {g3, 4, 4}, {g2, 3, 0}, {g1, 4, 0}, {b3, 0, 0}, {g3, 3, 0}, {b1, 5, 0},
		{b2, 3, 0}, {r2, 4, 0}, {b3, 2, 2}, {r3, 4, 0}, {b3, 3, 3},
	}},
	30: {2, false, 6, [3]uint8{6, 6, 6}, []bc6hField{
		{r0, 5, 0}, {g3, 4, 4}, {b3, 0, 0}, {b3, 1, 1}, {b2, 4, 4}, {g0, 5, 0}, {g2, 5, 5}, {b2, 5, 5},
		{b3, 2, 2}, {g2, 4, 4}, {b0, 5, 0}, {g3, 5, 5}, {b3, 3, 3}, {b3, 5, 5}, {b3, 4, 4}, {r1, 5, 0},
		{g2, 3, 0}, {g1, 5, 0}, {g3, 3, 0}, {b1, 5, 0}, {b2, 3, 0}, {r2, 5, 0}, {r3, 5, 0},
	}},
	3: {1, false, 10, [3]uint8{10, 10, 10}, []bc6hField{
		{r0, 9, 0}, {g0, 9, 0}, {b0, 9, 0}, {r1, 9, 0}, {g1, 9, 0}, {b1, 9, 0},
	}},
	7: {1, true, 11, [3]uint8{9, 9, 9}, []bc6hField{
		{r0, 9, 0}, {g0, 9, 0}, {b0, 9, 0}, {r1, 8, 0}, {r0, 10, 10}, {g1, 8, 0}, {g0, 10, 10}, {b1, 8, 0},
		{b0, 10, 10},
	}},
	11: {1, true, 12, [3]uint8{8, 8, 8}, []bc6hField{
		{r0, 9, 0}, {g0, 9, 0}, {b0, 9, 0}, {r1, 7, 0}, {r0, 10, 11}, {g1, 7, 0}, {g0, 10, 11}, {b1, 7, 0},
		{b0, 10, 11},
	}},
	15: {1, true, 16, [3]uint8{4, 4, 4}, []bc6hField{
		{r0, 9, 0}, {g0, 9, 0}, {b0, 9, 0}, {r1, 3, 0}, {r0, 10, 15}, {g1, 3, 0}, {g0, 10, 15}, {b1, 3, 0},
		{b0, 10, 15},
	}},
}

// BC6H decodes a block to red, green and blue half floats. A reserved mode gives black.
func BC6H(block []byte, signed bool) (out [16][3]uint16) {
	in := newBlockBits(block)
	number := in.take(2)
	if number >= 2 {
		number |= in.take(3) << 2
	}
	mode := &bc6hModes[number]
	if mode.subsets == 0 {
		return out
	}
	ends := mode.takeEndpoints(&in, signed)
	shape, indexBits := oneSubset, uint8(4)
	if mode.subsets == 2 {
		shape, indexBits = twoSubsets[in.take(5)], 3
	}
	for t, weight := range in.takeWeights(shape, indexBits) {
		pair := ends[6*shape.subset(t):]
		for c := range 3 {
			// The factor of 31 maps the largest value to the largest finite half.
			switch v := mix(pair[c], pair[3+c], weight); {
			case !signed:
				out[t][c] = uint16(v * 31 >> 6)
			case v < 0:
				out[t][c] = uint16(-v*31>>5) | 0x8000
			default:
				out[t][c] = uint16(v * 31 >> 5)
			}
		}
	}
	return out
}

// takeEndpoints returns each component, stretched to 16 bits.
func (m *bc6hMode) takeEndpoints(in *blockBits, signed bool) (ends [12]int32) {
	for _, f := range m.fields {
		if f.high >= f.low {
			ends[f.to] |= in.take(f.high-f.low+1) << f.low
		} else {
			ends[f.to] |= int32(bits.Reverse16(uint16(in.take(f.low-f.high+1))) >> (15 - f.low))
		}
	}
	if m.deltas {
		for i := 3; i < len(ends); i++ {
			ends[i] = (ends[i%3] + signExtend(ends[i], m.laterBits[i%3])) & (1<<m.firstBits - 1)
		}
	}
	for i, v := range ends {
		if !signed {
			ends[i] = stretch(v, m.firstBits, 16)
		} else if v = signExtend(v, m.firstBits); v < 0 {
			ends[i] = -stretch(-v, m.firstBits-1, 15)
		} else {
			ends[i] = stretch(v, m.firstBits-1, 15)
		}
	}
	return ends
}

func signExtend(v int32, width uint8) int32 { return v << (32 - width) >> (32 - width) }

// stretch widens a magnitude to the middle of its step, and keeps both extremes exact.
func stretch(v int32, fromBits, toBits uint8) int32 {
	switch {
	case fromBits == toBits || v == 0:
		return v
	case v >= 1<<fromBits-1:
		return 1<<toBits - 1
	}
	return (2*v + 1) << (toBits - fromBits - 1)
}
