// Package meshopt decodes the buffer views of EXT_meshopt_compression and KHR_meshopt_compression.
package meshopt

import (
	"errors"
	"fmt"
)

// Mode is a codec, as glTF spells it.
type Mode string

// The modes.
const (
	Attributes Mode = "ATTRIBUTES"
	Triangles  Mode = "TRIANGLES"
	Indices    Mode = "INDICES"
)

// A Stream is Count compressed elements of Stride bytes each.
type Stream struct {
	Data          []byte
	Mode          Mode
	Filter        Filter // empty means None
	Count, Stride int
}

var (
	errShort    = errors.New("the compressed data is cut short")
	errLeftOver = errors.New("the compressed data is longer than its count needs")
)

// Check reports, without allocating, whether the fields agree and Data is long enough to hold Count elements.
func (s *Stream) Check() error {
	if s.Count < 1 {
		return fmt.Errorf("count is %d, and must be at least 1", s.Count)
	}
	if len(s.Data) == 0 {
		return errShort
	}
	var most int64 // elements that the densest stream of this length holds
	header, payload := s.Data[0], int64(len(s.Data)-1)
	switch s.Mode {
	case Attributes:
		if s.Stride < 4 || s.Stride > maxStride || s.Stride%4 != 0 {
			return fmt.Errorf("byteStride is %d, and must be a multiple of 4 up to %d", s.Stride, maxStride)
		}
		if header != vertexHeader0 && header != vertexHeader1 {
			return fmt.Errorf("the attribute data starts with %#02x, which is no known version", header)
		}
		payload -= int64(tailBytes(header, s.Stride))
		if header == vertexHeader0 {
			most = payload / int64(s.Stride) * 4 * groupElements
		} else {
			most = payload / int64(s.Stride/4) * int64(blockElements(s.Stride))
		}
	case Triangles:
		if header != triangleHeader {
			return fmt.Errorf("the triangle data starts with %#02x, which is no known version", header)
		}
		if s.Count%3 != 0 {
			return fmt.Errorf("count is %d, and must be a multiple of 3", s.Count)
		}
		most = (payload - triangleTableBytes) * 3
	case Indices:
		if header != sequenceHeader {
			return fmt.Errorf("the index data starts with %#02x, which is no known version", header)
		}
		most = payload - sequenceTailBytes
	default:
		return fmt.Errorf("mode %.40q is unknown", s.Mode)
	}
	if s.Mode != Attributes {
		if s.Stride != 2 && s.Stride != 4 {
			return fmt.Errorf("byteStride is %d, and must be 2 or 4", s.Stride)
		}
		if s.Filter != "" && s.Filter != None {
			return fmt.Errorf("mode %s takes no filter", s.Mode)
		}
	}
	if int64(s.Count) > most {
		return fmt.Errorf("%d compressed bytes cannot hold %d elements", len(s.Data), s.Count)
	}
	return s.Filter.check(s.Stride)
}

// Decode returns Count × Stride new bytes.
func (s *Stream) Decode() ([]byte, error) {
	err := s.Check()
	if err != nil {
		return nil, err
	}
	out := make([]byte, s.Count*s.Stride)
	switch s.Mode {
	case Attributes:
		err = decodeVertices(out, s.Data, s.Stride)
	case Triangles:
		err = decodeTriangles(out, s.Data, s.Stride)
	case Indices:
		err = decodeSequence(out, s.Data, s.Stride)
	}
	if err != nil {
		return nil, err
	}
	s.Filter.apply(out, s.Stride)
	return out, nil
}

// unzigzag maps 0, 1, 2, 3… to 0, -1, 1, -2…
func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }
