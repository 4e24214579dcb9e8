package basis

import (
	"encoding/binary"
	"errors"
	"math/bits"
)

var (
	errCutShort = errors.New("the data is cut short")
	errCode     = errors.New("a Huffman code has no symbol")
	errTable    = errors.New("a Huffman table is damaged")
)

// A bitReader reads from the lowest bit of each byte up. After a fault it goes on giving values that
// are within their bounds, so that its user need only check err now and then.
type bitReader struct {
	data  []byte
	at    int64 // in bits
	fault error
}

// peek returns at least 25 bits, which are zero beyond the end.
func (r *bitReader) peek() uint32 {
	if i := r.at >> 3; i+4 <= int64(len(r.data)) {
		return binary.LittleEndian.Uint32(r.data[i:]) >> (r.at & 7)
	}
	var tail [4]byte
	copy(tail[:], r.data[min(r.at>>3, int64(len(r.data))):])
	return binary.LittleEndian.Uint32(tail[:]) >> (r.at & 7)
}

func (r *bitReader) take(count int) int {
	v := r.peek() & (1<<count - 1)
	r.at += int64(count)
	return int(v)
}

// takeRun reads a count in chunks, each followed by a bit that says whether there is another.
func (r *bitReader) takeRun(chunkBits int) (count int64) {
	for shift := 0; shift < 32; shift += chunkBits {
		count |= int64(r.take(chunkBits)) << shift
		if r.take(1) == 0 {
			return count
		}
	}
	r.fail(errors.New("a run is too long"))
	return 0
}

func (r *bitReader) fail(err error) {
	if r.err() == nil {
		r.fault = err
	}
}

func (r *bitReader) err() error {
	if r.fault == nil && r.at > 8*int64(len(r.data)) {
		return errCutShort
	}
	return r.fault
}

const (
	maxCodeBits   = 16
	shortCodeBits = 10
)

// A huffman is a canonical code, as in Deflate.
type huffman struct {
	short   [1 << shortCodeBits]struct{ symbol, length uint16 } // by the next bits; empty for longer codes
	counts  [maxCodeBits + 1]int                                // of the codes of each length
	symbols []uint16                                            // in the order of their codes
}

// build reports whether a code with such lengths can exist. A symbol of length 0 is unused.
func (h *huffman) build(lengths []uint8) bool {
	var counts, nextCode, nextSlot [maxCodeBits + 1]int
	for _, length := range lengths {
		counts[length]++
	}
	code, slot := 0, 0
	for length := 1; length <= maxCodeBits; length++ {
		nextCode[length], nextSlot[length] = code, slot
		if code += counts[length]; code > 1<<length {
			return false
		}
		code, slot = code<<1, slot+counts[length]
	}
	h.counts, h.symbols = counts, make([]uint16, slot)
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		h.symbols[nextSlot[length]] = uint16(symbol)
		if length <= shortCodeBits {
			for i := int(bits.Reverse16(uint16(nextCode[length])) >> (16 - length)); i < len(h.short); i += 1 << length {
				h.short[i].symbol, h.short[i].length = uint16(symbol), uint16(length)
			}
		}
		nextCode[length]++
		nextSlot[length]++
	}
	return true
}

func (r *bitReader) symbol(h *huffman) int {
	next := r.peek()
	if entry := h.short[next%(1<<shortCodeBits)]; entry.length != 0 {
		r.at += int64(entry.length)
		return int(entry.symbol)
	}
	// The rank is the code's place among those of its length or longer.
	rank, slot := 0, 0
	for length := 1; length <= maxCodeBits; length++ {
		rank, next = rank<<1|int(next&1), next>>1
		if rank < h.counts[length] {
			r.at += int64(length)
			return int(h.symbols[slot+rank])
		}
		rank, slot = rank-h.counts[length], slot+h.counts[length]
	}
	r.fail(errCode)
	return 0
}

// The lengths of a table's codes are themselves coded. These give the order in which that code is
// stored, and the meaning of its symbols above 16.
var (
	lengthSymbolOrder = [...]uint8{17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16}
	lengthRuns        = [...]struct {
		countBits, least int
		repeats          bool // the last length, in place of 0
	}{{3, 3, false}, {7, 11, false}, {2, 3, true}, {7, 7, true}}
)

func (r *bitReader) readTable(h *huffman) {
	if lengths, ok := r.readLengths(); !ok || !h.build(lengths) {
		r.fail(errTable)
	}
}

func (r *bitReader) readLengths() (lengths []uint8, ok bool) {
	total := r.take(14)
	if total == 0 {
		return nil, true
	}
	var lengthsOfLengths [len(lengthSymbolOrder)]uint8
	stored := r.take(5)
	if stored > len(lengthSymbolOrder) {
		return nil, false
	}
	for _, symbol := range lengthSymbolOrder[:stored] {
		lengthsOfLengths[symbol] = uint8(r.take(3))
	}
	var code huffman
	if !code.build(lengthsOfLengths[:]) {
		return nil, false
	}
	lengths = make([]uint8, 0, total)
	for len(lengths) < total && r.err() == nil {
		symbol := r.symbol(&code)
		if symbol <= maxCodeBits {
			lengths = append(lengths, uint8(symbol))
			continue
		}
		run, length := lengthRuns[symbol-maxCodeBits-1], uint8(0)
		if run.repeats {
			if len(lengths) == 0 {
				return nil, false
			}
			length = lengths[len(lengths)-1]
		}
		for range run.least + r.take(run.countBits) {
			lengths = append(lengths, length)
		}
	}
	return lengths, len(lengths) == total
}
