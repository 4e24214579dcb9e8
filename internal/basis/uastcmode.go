package basis

import (
	"strings"

	"github.com/plateau/plateau/internal/bcn"
)

// A uastcMode is the layout of a block, and the BC7 mode that is most like it.
type uastcMode struct {
	code, codeBits uint8
	hintBits       uint8 // for other targets than these
	channels       int   // 2 is grey and alpha
	partitions     *partitionSet
	planes         int
	ends           *endpointRange
	weightBits     uint8
	bc7            uint8
}

const (
	solidMode         = 8
	greyTwoPlanesMode = 17 // Its second plane is always alpha.
	reservedMode      = 19
)

var uastcModes = [reservedMode]uastcMode{
	0:  {0x01, 4, 15, 3, &oneSubset, 1, range192, 4, 6},
	1:  {0x35, 6, 15, 3, &oneSubset, 1, range256, 2, 5},
	2:  {0x1d, 5, 15, 3, &twoSubsets, 1, range16, 3, 1},
	3:  {0x03, 5, 15, 3, &threeSubsets, 1, range12, 2, 2},
	4:  {0x13, 5, 15, 3, &twoSubsets, 1, range40, 2, 3},
	5:  {0x0b, 5, 15, 3, &oneSubset, 1, range256, 3, 6},
	6:  {0x1b, 5, 15, 3, &oneSubset, 2, range160, 2, 5},
	7:  {0x07, 5, 15, 3, &twoOfThreeSubsets, 1, range40, 2, 2},
	8:  {code: 0x17, codeBits: 5},
	9:  {0x0f, 5, 23, 4, &twoSubsets, 1, range16, 2, 7},
	10: {0x02, 3, 17, 4, &oneSubset, 1, range48, 4, 6},
	11: {0x00, 2, 17, 4, &oneSubset, 2, range48, 2, 5},
	12: {0x06, 3, 17, 4, &oneSubset, 1, range192, 3, 6},
	13: {0x1f, 5, 23, 4, &oneSubset, 2, range256, 1, 5},
	14: {0x0d, 5, 23, 4, &oneSubset, 1, range256, 2, 5},
	15: {0x05, 7, 23, 2, &oneSubset, 1, range256, 4, 6},
	16: {0x15, 6, 23, 2, &twoSubsets, 1, range256, 2, 7},
	17: {0x25, 6, 23, 2, &oneSubset, 2, range256, 2, 5},
	18: {0x09, 4, 15, 3, &oneSubset, 1, range32, 5, 6},
}

// modeNumbers is indexed by a block's first seven bits.
var modeNumbers = func() (numbers [1 << 7]uint8) {
	for start := range numbers {
		numbers[start] = reservedMode
		for number, m := range uastcModes {
			if uint8(start)&(1<<m.codeBits-1) == m.code {
				numbers[start] = uint8(number)
			}
		}
	}
	return numbers
}()

// An endpointRange stores each value as some bits and a digit. Several digits are packed as one number.
type endpointRange struct {
	bits      uint8
	base      uint32     // of the digit: 3, 5, or 1 for none
	groupBits []uint8    // what each count of digits takes, up to a full group
	values    [256]uint8 // by the digit above the bits
}

var (
	range16, range32, range256 = bitRange(4), bitRange(5), bitRange(8)

	range12  = digitRange(3, 2, 93, "b000b0bb0")
	range48  = digitRange(3, 4, 22, "dcb000dcb")
	range192 = digitRange(3, 6, 5, "fedcb000f")
	range40  = digitRange(5, 3, 26, "cb0000cbc")
	range160 = digitRange(5, 5, 6, "edcb0000e")
)

func bitRange(bits uint8) *endpointRange {
	r := &endpointRange{bits: bits, base: 1}
	for v := range 1 << bits {
		r.values[v] = uint8(v<<(8-bits) | v>>(2*bits-8))
	}
	return r
}

// digitRange follows ASTC's unquantization. The pattern places the stored bits, of which a is the
// lowest. That bit mirrors the result.
func digitRange(base uint32, bits uint8, scale int, pattern string) *endpointRange {
	r := &endpointRange{bits: bits, base: base, groupBits: []uint8{0, 2, 4, 5, 7, 8}}
	if base == 5 {
		r.groupBits = []uint8{0, 3, 5, 7}
	}
	for stored := range int(base) << bits {
		offset := 0
		for _, letter := range pattern {
			if offset <<= 1; letter != '0' {
				offset |= stored >> (letter - 'a') & 1
			}
		}
		r.values[stored] = uint8((stored>>bits*scale+offset)>>2) ^ uint8(stored&1*255)
	}
	return r
}

// uastcWeights gives the second endpoint's share, out of 64, for each weight of 1 to 5 bits.
var uastcWeights = func() (weights [6][32]uint32) {
	for bits := 1; bits < len(weights); bits++ {
		for stored := range uint32(1) << bits {
			var w uint32
			for shift := 0; shift < 6; shift += bits {
				w |= stored << (6 - bits) >> shift
			}
			weights[bits][stored] = w + w>>5
		}
	}
	return weights
}()

// A partitionSet is the partitions that a mode chooses from.
type partitionSet struct {
	subsets    int
	numberBits uint8
	list       []partition
}

// A partition is one of BC7's, with its subsets renumbered or merged.
type partition struct {
	bc7      uint8
	fromBC7  [3]uint8 // the subset that each of BC7's is
	subsetOf [16]uint8
	anchors  uint16 // a bit for the first texel of each subset, whose weight is stored one bit short
}

var (
	oneSubset  = newPartitions(1, 0, []uint8{0}, "0")
	twoSubsets = newPartitions(2, 5,
		[]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 29, 32, 33, 52},
		"01 01 10 01 10 01 10 10 01 10 01 10 10 10 01 10 10 10 01 01 01 10 10 01 10 01 10 10 10 10")
	threeSubsets = newPartitions(3, 4,
		[]uint8{4, 8, 9, 10, 11, 12, 13, 20, 35, 36, 57},
		"012 102 102 120 120 012 021 201 201 102 012")
	twoOfThreeSubsets = newPartitions(2, 5,
		[]uint8{10, 11, 0, 2, 8, 13, 1, 33, 40, 20, 21, 58, 3, 32, 59, 34, 20, 14, 31},
		"010 010 100 010 101 010 011 011 100 010 001 100 001 011 110 100 110 010 100")
)

func newPartitions(subsets int, numberBits uint8, inBC7 []uint8, orders string) partitionSet {
	set := partitionSet{subsets: subsets, numberBits: numberBits}
	for i, order := range strings.Fields(orders) {
		p := partition{bc7: inBC7[i]}
		for s := range len(order) {
			p.fromBC7[s] = order[s] - '0'
		}
		var seen [3]bool
		for t := range p.subsetOf {
			s := p.fromBC7[bcn.BC7Subset(len(order), int(p.bc7), t)]
			if p.subsetOf[t] = s; !seen[s] {
				p.anchors, seen[s] = p.anchors|1<<t, true
			}
		}
		set.list = append(set.list, p)
	}
	return set
}
