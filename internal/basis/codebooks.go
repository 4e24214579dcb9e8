package basis

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// Codebooks is the global data of a BasisLZ file, which all its levels refer to.
type Codebooks struct {
	endpoints []endpoint
	selectors []selector
	images    []imageDescriptor // level by level, and within each layer by layer

	predictions, endpointDeltas, selectorSymbols, selectorRuns huffman
	historyLength                                              int

	fits [fitKinds]fitCache
}

// An endpoint is the four colours of an ETC1S block, from dark to light.
type endpoint [4][3]uint8

// A selector holds two bits for each texel of a block, the first lowest, which choose its colour.
type selector struct {
	choices uint32
	used    uint8 // a bit for each colour that is chosen
}

// An imageDescriptor says where a layer's slices are within its level.
type imageDescriptor struct {
	Flags  uint32
	Slices [2]struct{ Offset, Length uint32 } // colour, and alpha if it has a length
}

// A P-frame of a video takes some of its blocks from the layer before it.
const flagPFrame = 2

// ReadCodebooks reads the global data of a file with so many images: its levels times its layers.
// It keeps nothing of data.
func ReadCodebooks(data []byte, images int) (*Codebooks, error) {
	var header struct {
		Endpoints, Selectors uint16
		Lengths              [4]uint32 // of the endpoints, the selectors, the tables and an extension
	}
	const headerBytes, descriptorBytes = 20, 20
	_, err := binary.Decode(data, binary.LittleEndian, &header)
	need := headerBytes + descriptorBytes*int64(images)
	for _, length := range header.Lengths {
		need += int64(length)
	}
	switch {
	case err != nil || need > int64(len(data)):
		return nil, fmt.Errorf("it has %d bytes and needs %d", len(data), need)
	case header.Endpoints == 0 || header.Selectors == 0:
		return nil, errors.New("a codebook is empty")
	}
	c := &Codebooks{images: make([]imageDescriptor, images)}
	if _, err := binary.Decode(data[headerBytes:], binary.LittleEndian, c.images); err != nil {
		return nil, err
	}
	data = data[headerBytes+descriptorBytes*images:]
	for i, part := range []struct {
		name string
		read func(*bitReader)
	}{
		{"endpoints", func(r *bitReader) { c.readEndpoints(r, int(header.Endpoints)) }},
		{"selectors", func(r *bitReader) { c.readSelectors(r, int(header.Selectors)) }},
		{"tables", c.readTables},
	} {
		r := bitReader{data: data[:header.Lengths[i]]}
		if part.read(&r); r.err() != nil {
			return nil, fmt.Errorf("%s: %w", part.name, r.err())
		}
		data = data[len(r.data):]
	}
	return c, nil
}

// intensities gives the small and the large step of each of ETC1's modifier tables.
var intensities = [8][2]int{{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}}

func (c *Codebooks) readEndpoints(r *bitReader, count int) {
	var afterDark, afterMiddle, afterLight, intensityDeltas huffman
	for _, h := range []*huffman{&afterDark, &afterMiddle, &afterLight, &intensityDeltas} {
		r.readTable(h)
	}
	grey := r.take(1) == 1
	intensity, base := 0, [3]int{16, 16, 16}
	for len(c.endpoints) < count && r.err() == nil {
		intensity = (intensity + r.symbol(&intensityDeltas)) & 7
		small, large := intensities[intensity][0], intensities[intensity][1]
		var e endpoint
		for channel, last := range base {
			switch {
			case grey && channel > 0:
				base[channel] = base[0]
			case last <= 9:
				base[channel] = (last + r.symbol(&afterDark)) & 31
			case last <= 21:
				base[channel] = (last + r.symbol(&afterMiddle)) & 31
			default:
				base[channel] = (last + r.symbol(&afterLight)) & 31
			}
			for i, step := range [4]int{-large, -small, small, large} {
				e[i][channel] = uint8(min(max((base[channel]<<3|base[channel]>>2)+step, 0), 255))
			}
		}
		c.endpoints = append(c.endpoints, e)
	}
}

func (c *Codebooks) readSelectors(r *bitReader, count int) {
	if r.take(2) != 0 {
		r.fail(errors.New("they use a global codebook, which KTX2 does not allow"))
	}
	var deltas huffman
	raw := r.take(1) == 1
	if !raw {
		r.readTable(&deltas)
	}
	var last uint32
	for len(c.selectors) < count && r.err() == nil {
		var s selector
		for shift := 0; shift < 32; shift += 8 {
			if raw || len(c.selectors) == 0 {
				s.choices |= uint32(r.take(8)) << shift
			} else {
				s.choices |= uint32(uint8(r.symbol(&deltas))^uint8(last>>shift)) << shift
			}
		}
		for t := range 16 {
			s.used |= 1 << (s.choices >> (2 * t) & 3)
		}
		c.selectors, last = append(c.selectors, s), s.choices
	}
}

func (c *Codebooks) readTables(r *bitReader) {
	for _, h := range []*huffman{&c.predictions, &c.endpointDeltas, &c.selectorSymbols, &c.selectorRuns} {
		r.readTable(h)
	}
	c.historyLength = r.take(13)
}
