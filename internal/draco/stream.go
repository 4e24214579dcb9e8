package draco

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
)

// maxElements bounds triangles and points, so that the number of a corner or a vertex fits in an int32.
const maxElements = 1 << 28

// A stream reads the fields of a bitstream, and counts the memory that they ask for.
// Its methods do not return from a fault: they panic with a failure, which Decode recovers.
type stream struct {
	ctx       context.Context
	data      []byte
	offset    int
	minor     int // of the bitstream's version
	bytesLeft int64
}

type failure struct{ err error }

func (s *stream) invalid(format string, args ...any) {
	panic(failure{fmt.Errorf("byte %d: %s", s.offset, fmt.Sprintf(format, args...))})
}

func (s *stream) unsupported(format string, args ...any) {
	panic(failure{fmt.Errorf("byte %d: %s is %w", s.offset, fmt.Sprintf(format, args...), ErrUnsupported)})
}

// poll looks for cancellation now and then in a long loop, of which i is the counter.
func (s *stream) poll(i int) {
	if i&0xffff == 0 {
		s.checkContext()
	}
}

func (s *stream) checkContext() {
	if err := s.ctx.Err(); err != nil {
		panic(failure{err})
	}
}

// allocate makes a slice if the limit leaves room for it.
func allocate[T any](s *stream, count int) []T {
	s.reserve(int64(count) * int64(reflect.TypeFor[T]().Size()))
	return make([]T, count)
}

func (s *stream) reserve(bytes int64) {
	s.checkContext()
	if bytes < 0 || bytes > s.bytesLeft {
		panic(failure{fmt.Errorf("byte %d: the mesh %w", s.offset, ErrLimit)})
	}
	s.bytesLeft -= bytes
}

func (s *stream) bounded(count, limit int, what string) int {
	if count > limit {
		s.invalid("%d %s are more than the %d that there can be", count, what, limit)
	}
	return count
}

// need checks that so many bytes remain.
func (s *stream) need(count int) {
	if count < 0 || count > len(s.data)-s.offset {
		s.invalid("cut short: %d more bytes are needed, and %d remain", count, len(s.data)-s.offset)
	}
}

func (s *stream) bytes(count int) []byte {
	s.need(count)
	s.offset += count
	return s.data[s.offset-count : s.offset]
}

func (s *stream) byte() int { return int(s.bytes(1)[0]) }

// fixed reads a little-endian number of up to four bytes.
func (s *stream) fixed(width int) (v uint32) {
	for i, b := range s.bytes(width) {
		v |= uint32(b) << (8 * i)
	}
	return v
}

func (s *stream) float() float32 { return math.Float32frombits(s.fixed(4)) }

func (s *stream) varint() int {
	v, width := binary.Uvarint(s.data[s.offset:])
	if width == 0 {
		s.invalid("cut short in a number")
	}
	if width < 0 || v > math.MaxInt32 {
		s.invalid("a number is out of range")
	}
	s.offset += width
	return int(v)
}

// size reads a number that is a varint in version 2.2, and has a fixed width in 2.1.
func (s *stream) size(oldWidth int) int {
	if s.minor >= 2 {
		return s.varint()
	}
	v := s.fixed(4)
	if v > math.MaxInt32 || s.fixed(oldWidth-4) != 0 {
		s.invalid("a number is out of range")
	}
	return int(v)
}

// A bitReader reads the lowest bit of each byte first, and gives zeros past the end.
type bitReader struct {
	data []byte
	used uint64 // bits
}

// read returns up to 32 bits.
func (r *bitReader) read(count uint32) uint32 {
	var word uint64
	if at := r.used / 8; at+8 <= uint64(len(r.data)) {
		word = binary.LittleEndian.Uint64(r.data[at:])
	} else if at < uint64(len(r.data)) {
		var tail [8]byte
		copy(tail[:], r.data[at:])
		word = binary.LittleEndian.Uint64(tail[:])
	}
	word >>= r.used % 8
	r.used += uint64(count)
	return uint32(word & (1<<(count&63) - 1))
}

// beginBits starts on a run of bits whose length is not stored, and endBits goes on from the byte after it.
func (s *stream) beginBits() bitReader { return bitReader{data: s.data[s.offset:]} }
func (s *stream) endBits(r *bitReader) { s.bytes(int((r.used + 7) / 8)) }
