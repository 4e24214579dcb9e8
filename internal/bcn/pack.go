package bcn

import (
	"encoding/binary"
	"slices"
)

// A BC7Block is the fields of a block, with its endpoints not yet rounded to the mode's precision.
type BC7Block struct {
	Mode      uint8 // any but 0 and 4
	Partition uint8
	Rotation  uint8       // in mode 5, one more than the channel that changes places with alpha
	Ends      [6][4]uint8 // two colours for each subset, before the rotation
	// Each holds 16 indices of the mode's width, the first lowest. Only mode 5 has the second.
	Indices, SecondIndices uint64
}

// BC7Weights gives the second endpoint's share, out of 64, for each index of 2, 3 or 4 bits.
func BC7Weights(indexBits uint8) []int32 { return weightsByBits[indexBits] }

// BC7Subset says which subset a texel is in.
func BC7Subset(subsets, partition, texel int) int {
	return partitionOf(subsets, partition).subset(texel)
}

// Pack writes the block's 16 bytes, and spoils b. An endpoint's alpha of 0 or 255 is kept exactly.
func (b *BC7Block) Pack(dst []byte) {
	if b.Mode == 5 {
		b.packTwoPlanes(dst)
		return
	}
	mode := &bc7Modes[b.Mode]
	indices := b.anchorIndices(mode)
	ends := b.Ends[:2*mode.subsets]
	channels := 3
	if mode.alpha != 0 {
		channels = 4
	}
	var lowBits uint64
	var lowBitCount uint8
	if n := mode.endpointsPerLowBit; n != 0 {
		for e := 0; e < len(ends); e += n {
			lowBits |= roundWithLowBit(ends[e:e+n], channels, mode.colour) << lowBitCount
			lowBitCount++
		}
	} else {
		for e := range ends {
			for c := range channels {
				ends[e][c] = uint8(narrow(ends[e][c], mode.colour))
			}
		}
	}
	// The fields are pushed from the last to the first.
	out := blockBits{low: indices}
	out.push(lowBits, lowBitCount)
	for c := channels - 1; c >= 0; c-- {
		var codes uint64
		for e := len(ends) - 1; e >= 0; e-- {
			codes = codes<<(mode.colour&7) | uint64(ends[e][c])
		}
		out.push(codes, mode.colour*uint8(len(ends)))
	}
	out.push(uint64(b.Partition), mode.partition)
	out.push(1<<b.Mode, b.Mode+1)
	binary.LittleEndian.PutUint64(dst, out.low)
	binary.LittleEndian.PutUint64(dst[8:], out.high)
}

// anchorIndices reverses each subset whose anchor has its top bit set, and returns the indices
// without those bits.
func (b *BC7Block) anchorIndices(mode *bc7Mode) uint64 {
	indices, width := b.Indices, int(mode.index)
	if mode.subsets == 1 {
		if indices>>(width-1)&1 != 0 {
			indices, b.Ends[0], b.Ends[1] = ^indices, b.Ends[1], b.Ends[0]
		}
		return dropBit(indices, width-1)
	}
	shape := partitionOf(mode.subsets, int(b.Partition))
	var masks [3]uint64
	var topBits [3]int
	for t := range 16 {
		masks[shape.subset(t)] |= (1<<width - 1) << (t * width)
		if shape[t] < 'a' {
			topBits[shape.subset(t)] = (t+1)*width - 1
		}
	}
	for s := range mode.subsets {
		if indices>>topBits[s]&1 != 0 {
			indices, b.Ends[2*s], b.Ends[2*s+1] = indices^masks[s], b.Ends[2*s+1], b.Ends[2*s]
		}
	}
	slices.Sort(topBits[:mode.subsets])
	for s := mode.subsets - 1; s >= 0; s-- {
		indices = dropBit(indices, topBits[s])
	}
	return indices
}

func (b *BC7Block) packTwoPlanes(dst []byte) {
	from, to, first, second := &b.Ends[0], &b.Ends[1], uint32(b.Indices), uint32(b.SecondIndices)
	if c := b.Rotation; c != 0 {
		from[c-1], from[3], to[c-1], to[3] = from[3], from[c-1], to[3], to[c-1]
	}
	alphaFrom, alphaTo := uint64(from[3]), uint64(to[3])
	if second&2 != 0 {
		second, alphaFrom, alphaTo = ^second, alphaTo, alphaFrom
	}
	if first&2 != 0 {
		first, from, to = ^first, to, from
	}
	low := 1<<5 | uint64(b.Rotation)<<6 | alphaFrom<<50 | alphaTo<<58
	for c := range 3 {
		low |= (narrow(from[c], 7) | narrow(to[c], 7)<<7) << (8 + 14*c)
	}
	binary.LittleEndian.PutUint64(dst, low)
	binary.LittleEndian.PutUint64(dst[8:], alphaTo>>6|dropBit(uint64(first), 1)<<2|dropBit(uint64(second), 1)<<33)
}

func dropBit(v uint64, bit int) uint64 { return v&(1<<bit-1) | v>>(bit+1)<<bit }

// narrow rounds a byte to fewer bits.
func narrow(v, width uint8) uint64 { return (uint64(v)*(1<<width-1) + 127) / 255 }

// push puts a field below those that the block has.
func (b *blockBits) push(v uint64, count uint8) {
	b.low, b.high = b.low<<count|v, b.high<<count|b.low>>(64-count)
}

// A rounding is the nearest code to a byte, and the square of its distance.
type rounding struct{ code, cost uint8 }

// roundings is indexed by the width of the code less 5, the byte, and the bit that lies below the code.
var roundings = func() (table [3][256][2]rounding) {
	for i := range table {
		width := uint8(5 + i)
		for v := range int32(256) {
			for low := range int32(2) {
				best, near := rounding{cost: 255}, v>>(8-width)
				for code := max(near-1, 0); code <= min(near+1, 1<<width-1); code++ {
					if d := widen(code<<1|low, width+1) - v; d*d < int32(best.cost) {
						best = rounding{uint8(code), uint8(d * d)}
					}
				}
				table[i][v][low] = best
			}
		}
	}
	return table
}()

// roundWithLowBit replaces endpoints by their codes, and returns the low bit that they share.
func roundWithLowBit(ends [][4]uint8, channels int, width uint8) (low uint64) {
	table, savedByOne := &roundings[width-5], 0
	for e := range ends {
		for _, v := range ends[e][:channels] {
			savedByOne += int(table[v][0].cost) - int(table[v][1].cost)
		}
	}
	if alpha := ends[0][3]; channels == 4 && (alpha == 0 || alpha == 255) {
		low = uint64(alpha & 1)
	} else if savedByOne > 0 {
		low = 1
	}
	for e := range ends {
		for c, v := range ends[e][:channels] {
			ends[e][c] = table[v][low].code
		}
	}
	return low
}

// PackBC4 writes the 8 bytes of a block whose eight levels span the values.
func PackBC4(dst []byte, values *[16]uint8) {
	low, high := slices.Min(values[:]), slices.Max(values[:])
	block := uint64(high) | uint64(low)<<8
	if span := uint32(high - low); span > 0 {
		indexOfStep := [8]uint64{0, 2, 3, 4, 5, 6, 7, 1}
		for t, v := range values {
			block |= indexOfStep[(14*uint32(high-v)+span)/(2*span)] << (16 + 3*t)
		}
	}
	binary.LittleEndian.PutUint64(dst, block)
}
