package basis

import (
	"encoding/binary"
	"fmt"

	"github.com/plateau/plateau/internal/bcn"
)

// A uastcLevel is a level whose data is its blocks.
type uastcLevel struct{ Level }

func newUASTCLevel(l Level) (blockSource, error) {
	across, down := l.blocks()
	if need := blockBytes * int64(across) * int64(down) * int64(l.Layers); int64(len(l.Data)) != need {
		return nil, fmt.Errorf("it has %d bytes of UASTC and needs %d", len(l.Data), need)
	}
	return &uastcLevel{l}, nil
}

func (l *uastcLevel) repeats(block int) bool {
	return [blockBytes]byte(l.Data[block*blockBytes:]) == [blockBytes]byte(l.Data[(block-1)*blockBytes:])
}

func (l *uastcLevel) broken(block int) error {
	across, down := l.blocks()
	return fmt.Errorf("layer %d, UASTC block at %d,%d: its mode or partition does not exist",
		block/across/down, block%across*4, block/across%down*4)
}

// blockBits is what is left of a block, which is read from its lowest bit up.
type blockBits struct{ low, high uint64 }

// take reads fewer than 64 bits, and returns the rest too.
func (b blockBits) take(count uint8) (uint64, blockBits) {
	count &= 63
	return b.low & (1<<count - 1), blockBits{b.low>>count | b.high<<1<<(63-count), b.high >> count}
}

// A uastcBlock is a block's fields.
type uastcBlock struct {
	mode        *uastcMode // nil for a solid colour, which is the first end
	partition   *partition
	secondPlane int // the channel that has weights of its own, if the mode has two planes
	ends        [6][4]uint8
	weights     [32]uint8 // With two planes, each texel's two follow each other.
}

// unpack reports whether the block is valid.
func (b *uastcBlock) unpack(data []byte) bool {
	in := blockBits{binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[8:])}
	number := modeNumbers[data[0]&127]
	if number == reservedMode {
		return false
	}
	m := &uastcModes[number]
	_, in = in.take(m.codeBits + m.hintBits)
	if number == solidMode {
		binary.LittleEndian.PutUint32(b.ends[0][:], uint32(in.low))
		return true
	}
	field, in := in.take(m.partitions.numberBits)
	if int(field) >= len(m.partitions.list) {
		return false
	}
	b.mode, b.partition, b.secondPlane = m, &m.partitions.list[field], 3
	anchors := uint32(b.partition.anchors)
	if m.planes == 2 {
		if anchors = 3; number != greyTwoPlanesMode {
			field, in = in.take(2)
			b.secondPlane = int(field)
		}
	}
	in = b.unpackEnds(in)
	weights, width := b.weights[:16*m.planes], m.weightBits
	for i := range weights {
		field, in = in.take(width - uint8(anchors&1))
		weights[i], anchors = uint8(field), anchors>>1
	}
	return true
}

func (b *uastcBlock) unpackEnds(in blockBits) blockBits {
	r, channels := b.mode.ends, b.mode.channels
	var storage [18]uint8
	var field uint64
	values := storage[:2*channels*b.mode.partitions.subsets]
	for rest := values; r.base > 1 && len(rest) > 0; {
		count := min(len(rest), len(r.groupBits)-1)
		field, in = in.take(r.groupBits[count])
		for i := range count {
			if r.base == 3 { // A constant divisor is much quicker.
				rest[i], field = uint8(field%3), field/3
			} else {
				rest[i], field = uint8(field%5), field/5
			}
		}
		rest = rest[count:]
	}
	for i, digit := range values {
		field, in = in.take(r.bits)
		values[i] = r.values[digit<<r.bits|uint8(field)]
	}
	for e := range 2 * b.mode.partitions.subsets {
		switch v := values[e/2*2*channels+e%2:]; channels {
		case 2:
			b.ends[e] = [4]uint8{v[0], v[0], v[0], v[2]}
		case 3:
			b.ends[e] = [4]uint8{v[0], v[2], v[4], 255}
		default:
			b.ends[e] = [4]uint8{v[0], v[2], v[4], v[6]}
		}
	}
	return in
}

// texels widens the ends by repeating their bits even in sRGB, as the format's own transcoder does.
func (l *uastcLevel) texels(block int, dst *bcn.RGBA) error {
	var b uastcBlock
	if !b.unpack(l.Data[block*blockBytes:]) {
		return l.broken(block)
	}
	if b.mode == nil {
		for t := range dst {
			dst[t] = b.ends[0]
		}
		return nil
	}
	shares, planes := &uastcWeights[b.mode.weightBits], b.mode.planes
	for t := range dst {
		subset := b.partition.subsetOf[t]
		from, to, first := &b.ends[2*subset], &b.ends[2*subset+1], shares[b.weights[t*planes]]
		share := [4]uint32{first, first, first, first}
		share[b.secondPlane] = shares[b.weights[(t+1)*planes-1]]
		for c, w := range share {
			dst[t][c] = uint8((257*(uint32(from[c])*(64-w)+uint32(to[c])*w) + 32) >> 14)
		}
	}
	return nil
}

// bc7IndexBits is the width of an index in each BC7 mode that is used.
var bc7IndexBits = [8]uint8{1: 3, 2: 2, 3: 2, 5: 2, 6: 4, 7: 2}

// nearestIndices gives the BC7 index that is nearest to each weight of each mode.
var nearestIndices = func() (indices [len(uastcModes)][32]uint8) {
	for number, m := range uastcModes {
		for stored, share := range uastcWeights[m.weightBits] {
			least := int32(64 * 64)
			for index, w := range bcn.BC7Weights(bc7IndexBits[m.bc7]) {
				if miss := w - int32(share); miss*miss < least {
					indices[number][stored], least = uint8(index), miss*miss
				}
			}
		}
	}
	return indices
}()

// bc7 keeps the block's partition and lines, so it never looks at texels.
func (l *uastcLevel) bc7(block int, dst []byte) error {
	var b uastcBlock
	data := l.Data[block*blockBytes:]
	if !b.unpack(data) {
		return l.broken(block)
	}
	if b.mode == nil {
		out := bcn.BC7Block{Mode: 5, Indices: 0x55555555, Ends: [6][4]uint8{b.ends[0], b.ends[0]}}
		for c, v := range b.ends[0][:3] {
			out.Ends[0][c], out.Ends[1][c] = flatEnds(v)
		}
		out.Pack(dst)
		return nil
	}
	out := bcn.BC7Block{Mode: b.mode.bc7, Partition: b.partition.bc7, Rotation: uint8(b.secondPlane+1) % 4}
	for s, subset := range b.partition.fromBC7 {
		out.Ends[2*s], out.Ends[2*s+1] = b.ends[2*subset], b.ends[2*subset+1]
	}
	nearest, width, planes := &nearestIndices[modeNumbers[data[0]&127]], bc7IndexBits[out.Mode], b.mode.planes
	indicesOf := func(plane int) (indices uint64) {
		for i := 15*planes + plane; i >= 0; i -= planes {
			indices = indices<<(width&7) | uint64(nearest[b.weights[i&31]&31])
		}
		return indices
	}
	out.Indices = indicesOf(0)
	if out.SecondIndices = out.Indices; planes == 2 {
		out.SecondIndices = indicesOf(1)
	}
	out.Pack(dst)
	return nil
}
