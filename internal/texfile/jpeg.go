package texfile

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"io"
	"iter"
	"slices"
)

// The markers of JPEG segments, by their names in ITU-T T.81.
const (
	jpegSOF0  = 0xc0 // a baseline frame
	jpegSOF1  = 0xc1 // an extended sequential frame
	jpegSOF2  = 0xc2 // a progressive frame
	jpegDHT   = 0xc4 // Huffman tables
	jpegRST0  = 0xd0 // the first of eight restart markers
	jpegEOI   = 0xd9 // the end
	jpegSOS   = 0xda // a scan
	jpegDQT   = 0xdb // quantization tables
	jpegDRI   = 0xdd // the restart interval
	jpegAPP14 = 0xee // Adobe's colour transform
)

// A jpegSegment is a marker and its data. A scan's coded blocks follow it.
type jpegSegment struct {
	marker       byte
	data, blocks []byte
}

func (s jpegSegment) isFrame() bool { return s.marker >= jpegSOF0 && s.marker <= jpegSOF2 }

// jpegSegments yields the segments of a file. The last is EOI unless the file is cut short.
func jpegSegments(file []byte) iter.Seq[jpegSegment] {
	return func(yield func(jpegSegment) bool) {
		for at := nextJPEGMarker(file, 2); at < len(file); {
			s := jpegSegment{marker: file[at+1]}
			if s.marker == jpegEOI {
				yield(s)
				return
			}
			if at+4 > len(file) {
				return
			}
			end := at + 2 + max(int(binary.BigEndian.Uint16(file[at+2:])), 2)
			if end > len(file) {
				return
			}
			s.data, at = file[at+4:end], nextJPEGMarker(file, end)
			if s.marker == jpegSOS {
				s.blocks = file[end:at]
			}
			if !yield(s) {
				return
			}
		}
	}
}

// nextJPEGMarker skips coded data, fill bytes and restart markers. It gives the file's length if there is no more.
func nextJPEGMarker(file []byte, at int) int {
	for {
		i := bytes.IndexByte(file[at:], 0xff)
		if at += i + 1; i < 0 || at == len(file) {
			return len(file)
		}
		if m := file[at]; m > 1 && m != 0xff && m&^7 != jpegRST0 {
			return at - 1
		}
	}
}

// jpegReader makes a file of segments.
func jpegReader(segments []jpegSegment) io.Reader {
	parts := []io.Reader{bytes.NewReader([]byte(jpegMagic[:2]))}
	for _, s := range segments {
		start := binary.BigEndian.AppendUint16([]byte{0xff, s.marker}, uint16(2+len(s.data)))
		parts = append(parts, bytes.NewReader(start), bytes.NewReader(s.data), bytes.NewReader(s.blocks))
	}
	return io.MultiReader(parts...)
}

// maxJPEGSegments bounds the list of a file's segments. One with a scan for each bit of each coefficient has fewer.
const maxJPEGSegments = 1 << 14

func planJPEG(data []byte, l Limits) (plan, error) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return plan{}, libraryError("JPEG header", err)
	}
	width, height := int64(config.Width), int64(config.Height)
	if err := l.checkSide("JPEG header", width, height); err != nil {
		return plan{}, err
	}
	// Each 8x8 block costs at least one bit, for its DC coefficient.
	if width*height/64/8 > int64(len(data)) {
		return plan{}, tooShortForSize("JPEG header", width, height, int64(len(data)))
	}
	var (
		segments []jpegSegment
		frame    jpegSegment
	)
	for s := range jpegSegments(data) {
		if s.isFrame() && frame.data == nil {
			frame = s
		}
		if segments = append(segments, s); len(segments) > maxJPEGSegments {
			return plan{}, limitf("JPEG: it has over %d segments", maxJPEGSegments)
		}
	}
	if len(frame.data) < 9 {
		return plan{}, invalidf("JPEG header: there is no frame")
	}
	if bytes := progressiveBytes(frame, width, height); bytes > l.Bytes {
		return plan{}, limitf("JPEG header: a progressive picture of %dx%d takes %d bytes to decode, over the limit of %d; save it as baseline",
			width, height, bytes, l.Bytes)
	}
	return planPhoto("JPEG", width, height, l, func() (image.Image, error) {
		if segments[len(segments)-1].marker != jpegEOI {
			return nil, io.ErrUnexpectedEOF
		}
		return decodeJPEG(withJPEGDefaults(segments, frame), frame)
	})
}

// progressiveBytes is what the library allocates before it reads a progressive JPEG's first block: a
// byte and a 32-bit coefficient for each sample. It is 0 for other JPEGs.
func progressiveBytes(frame jpegSegment, width, height int64) int64 {
	if frame.marker != jpegSOF2 {
		return 0
	}
	var blocks, mostBlocks int64 = 0, 1
	for c := 7; c < len(frame.data); c += 3 {
		n := int64(frame.data[c]>>4) * int64(frame.data[c]&15)
		blocks, mostBlocks = blocks+n, max(mostBlocks, n)
	}
	return 5 * width * height * blocks / mostBlocks
}

// withJPEGDefaults prepends the defaults that browsers assume and package jpeg
// does not: the standard Huffman tables, which cameras leave out of video
// frames, and that four components are CMYK. The file's own segments replace
// these.
func withJPEGDefaults(segments []jpegSegment, frame jpegSegment) (all []jpegSegment) {
	if !slices.ContainsFunc(segments, func(s jpegSegment) bool { return s.marker == jpegDHT }) {
		var sample bytes.Buffer
		_ = jpeg.Encode(&sample, image.NewRGBA(image.Rect(0, 0, 1, 1)), nil) // a buffer takes every write
		all = slices.DeleteFunc(slices.Collect(jpegSegments(sample.Bytes())), func(s jpegSegment) bool { return s.marker != jpegDHT })
	}
	if components := frame.data[5]; components == 4 {
		all = append(all, jpegSegment{marker: jpegAPP14, data: []byte("Adobe\x00\x64\x00\x00\x00\x00\x00")})
	}
	for _, s := range segments {
		if s.marker == jpegSOF0 {
			s.marker = jpegSOF1 // which is the same, but may use all four Huffman tables
		}
		all = append(all, s)
	}
	return all
}
