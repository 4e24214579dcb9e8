package texfile

import (
	"encoding/binary"
	"image"
	"image/jpeg"
	"math/bits"
	"slices"
)

// decodeJPEG works round a fault of package jpeg. In a scan of one component, a restart interval counts
// single blocks, but the package counts as many at a time as the component has in an interleaved scan.
// That is right for a grey picture. So where chroma is subsampled and there are restarts, the scans of
// luma alone are decoded apart, as a grey picture.
func decodeJPEG(segments []jpegSegment, frame jpegSegment) (image.Image, error) {
	components, luma, sampling := frame.data[5], frame.data[6], frame.data[7]
	var (
		colour, grey            []jpegSegment
		restarts, apart, shared bool // shared is whether luma's DC coefficients are interleaved with chroma's
	)
	for _, s := range segments {
		switch s.marker {
		case jpegSOS:
			alone := len(s.data) == 6 && s.data[1] == luma
			if alone && (!shared || s.data[3] != 0) {
				grey, apart = append(grey, s), true
			} else {
				colour, shared = append(colour, s), shared || len(s.data) > 6 && s.data[1] == luma
			}
			continue
		case jpegDRI:
			restarts = restarts || string(s.data) != "\x00\x00"
		}
		if colour = append(colour, s); s.isFrame() {
			s.data = slices.Concat(frame.data[:5], []byte{1}, frame.data[6:9])
		}
		grey = append(grey, s)
	}
	if components != 3 || sampling == 0x11 || !restarts || !apart {
		return jpeg.Decode(jpegReader(segments))
	}
	decoded, err := jpeg.Decode(jpegReader(colour))
	if err != nil {
		return nil, err
	}
	picture, ok := decoded.(*image.YCbCr)
	if !ok {
		return nil, jpeg.UnsupportedError("restart markers in subsampled RGB")
	}
	if shared {
		grey = withBlockMeans(grey, picture, luma)
	}
	if decoded, err = jpeg.Decode(jpegReader(grey)); err != nil {
		return nil, err
	}
	plane := decoded.(*image.Gray)
	picture.Y, picture.YStride = plane.Pix, plane.Stride
	return picture, nil
}

// withBlockMeans gives a progressive grey picture the DC scan that it lacks. The luma of means was
// decoded from DC coefficients alone, so each of its blocks is flat.
func withBlockMeans(grey []jpegSegment, means *image.YCbCr, component byte) []jpegSegment {
	// The code of a difference of n bits has 16 - n, so that each block takes two bytes.
	const table = "\x00" + "\x00\x00\x00\x00\x00\x00\x00\x01\x01\x01\x01\x01\x01\x01\x01\x01" + "\x08\x07\x06\x05\x04\x03\x02\x01\x00"
	var blocks []byte
	previous := 128
	for y := 0; y < means.Rect.Dy(); y += 8 {
		for x := 0; x < means.Rect.Dx(); x += 8 {
			difference := int(means.Y[means.YOffset(x, y)]) - previous
			previous += difference
			n := bits.Len(uint(max(difference, -difference)))
			if difference < 0 {
				difference += 1<<n - 1
			}
			if blocks = binary.BigEndian.AppendUint16(blocks, uint16(512-2<<n+difference)); blocks[len(blocks)-1] == 0xff {
				blocks = append(blocks, 0)
			}
		}
	}
	// A DC step of 8 is one level. The first entry of each table, of one byte or two, is that step.
	for i, s := range grey {
		if s.marker == jpegDQT {
			grey[i].data = slices.Clone(s.data)
			for rest := grey[i].data; len(rest) > 64; {
				entryBytes := 1 + int(rest[0]>>4&1)
				rest[1], rest[entryBytes] = 0, 8
				rest = rest[min(1+64*entryBytes, len(rest)):]
			}
		}
	}
	// A first scan sets only its own coefficients, so it can come last.
	return slices.Insert(grey, len(grey)-1,
		jpegSegment{marker: jpegDHT, data: []byte(table)}, jpegSegment{marker: jpegDRI, data: []byte{0, 0}},
		jpegSegment{jpegSOS, []byte{1, component, 0, 0, 0, 0}, blocks})
}
