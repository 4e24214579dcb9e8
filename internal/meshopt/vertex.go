package meshopt

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

const (
	vertexHeader0    = 0xa0
	vertexHeader1    = 0xa1
	maxStride        = 256
	groupElements    = 16
	maxBlockElements = 256
)

// What version 1's two control bits say about one byte of the element.
const (
	controlNarrow = iota
	controlWide
	controlZero
	controlLiteral
)

// How version 1 takes differences in each four bytes of the element.
const (
	channelBytes = iota
	channelShorts
	channelXOR
)

// The bits for each delta that a group's two header bits choose among.
var (
	widthsVersion0 = [4]int{0, 2, 4, 8}
	widthsNarrow   = [4]int{0, 1, 2, 4}
	widthsWide     = [4]int{1, 2, 4, 8}
)

// A plane is one byte of each element of a block.
type plane [maxBlockElements]byte

func blockElements(stride int) int { return min(8192/stride&^(groupElements-1), maxBlockElements) }

// tailBytes includes the tail's padding.
func tailBytes(header byte, stride int) int {
	if header == vertexHeader0 {
		return max(stride, 32)
	}
	return max(stride+stride/4, 24)
}

func decodeVertices(out, data []byte, stride int) error {
	version1, channels := data[0] == vertexHeader1, stride/4
	in, tail := data[1:len(data)-tailBytes(data[0], stride)], data
	var modes [maxStride / 4]byte
	if version1 {
		copy(modes[:], tail[len(tail)-channels:])
		tail = tail[:len(tail)-channels]
	}
	for _, mode := range modes {
		if mode > channelXOR && mode&15 != channelXOR {
			return fmt.Errorf("channel mode %#02x is unknown", mode)
		}
	}
	previous := tail[len(tail)-stride:]

	var planes [4]plane
	for len(out) > 0 {
		n := min(len(out)/stride, blockElements(stride))
		var controls []byte
		if version1 {
			if len(in) < channels {
				return errShort
			}
			controls, in = in[:channels], in[channels:]
		}
		for c := range channels {
			for p := range planes {
				var ok bool
				if version1 {
					in, ok = planes[p].readControlled(in, n, controls[c]>>(2*p)&3)
				} else {
					in, ok = planes[p].readGroups(in, n, &widthsVersion0)
				}
				if !ok {
					return errShort
				}
			}
			accumulate(out[4*c:], stride, n, &planes, binary.LittleEndian.Uint32(previous[4*c:]), modes[c])
		}
		previous, out = out[(n-1)*stride:], out[n*stride:]
	}
	if len(in) != 0 {
		return errLeftOver
	}
	return nil
}

func (p *plane) readControlled(in []byte, n int, control byte) (rest []byte, ok bool) {
	switch control {
	case controlNarrow:
		return p.readGroups(in, n, &widthsNarrow)
	case controlWide:
		return p.readGroups(in, n, &widthsWide)
	case controlZero:
		clear(p[:n])
		return in, true
	default:
		copied := copy(p[:n], in)
		return in[copied:], copied == n
	}
}

func (p *plane) readGroups(in []byte, n int, widths *[4]int) (rest []byte, ok bool) {
	groups := (n + groupElements - 1) / groupElements
	headerBytes := (groups + 3) / 4
	if len(in) < headerBytes {
		return nil, false
	}
	header, in := in[:headerBytes], in[headerBytes:]
	for g := range groups {
		group := p[g*groupElements:][:groupElements]
		width := widths[header[g/4]>>(g%4*2)&3]
		packedBytes := width * groupElements / 8
		if len(in) < packedBytes {
			return nil, false
		}
		packed := in[:packedBytes]
		in = in[packedBytes:]
		if width == 0 || width == 8 {
			clear(group[copy(group, packed):])
			continue
		}
		escape := byte(1<<width - 1)
		for i := range group {
			shift := i * width & 7
			if width > 1 { // only single bits fill a byte from its low end
				shift = 8 - width - shift
			}
			delta := packed[i*width>>3] >> shift & escape
			if delta == escape {
				if len(in) == 0 {
					return nil, false
				}
				delta, in = in[0], in[1:]
			}
			group[i] = delta
		}
	}
	return in, true
}

// accumulate turns one channel's deltas into four bytes of each of n elements.
func accumulate(out []byte, stride, n int, planes *[4]plane, value uint32, mode byte) {
	for i := range n {
		a, b, c, d := planes[0][i], planes[1][i], planes[2][i], planes[3][i]
		switch mode {
		case channelBytes:
			value = uint32(byte(value)+unzigzag(a)) | uint32(byte(value>>8)+unzigzag(b))<<8 |
				uint32(byte(value>>16)+unzigzag(c))<<16 | uint32(byte(value>>24)+unzigzag(d))<<24
		case channelShorts:
			low := uint16(value) + unzigzag(uint16(a)|uint16(b)<<8)
			high := uint16(value>>16) + unzigzag(uint16(c)|uint16(d)<<8)
			value = uint32(low) | uint32(high)<<16
		default: // the encoder rotated left
			value ^= bits.RotateLeft32(uint32(a)|uint32(b)<<8|uint32(c)<<16|uint32(d)<<24, -int(mode>>4))
		}
		binary.LittleEndian.PutUint32(out[i*stride:], value)
	}
}
