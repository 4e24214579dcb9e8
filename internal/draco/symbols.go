package draco

// Edgebreaker has a symbol for each triangle, which says how it joins those decoded before it.
const (
	symbolC = iota // It closes the fan of a vertex.
	symbolS        // It joins two borders.
	symbolL        // It adds a vertex, and goes on from its right edge.
	symbolR        // It adds a vertex, and goes on from its left edge.
	symbolE        // It starts a new piece.
)

const minValence, maxValence = 2, 7

// A symbolSource gives Edgebreaker's symbols. The standard coding stores them in order. The valence
// coding keeps a list for each number of edges that the active vertex may have so far.
type symbolSource struct {
	plain     bitReader
	valences  []int32 // of each vertex; nil in the standard coding
	byValence [maxValence - minValence + 1][]uint32
	list      int // that has the next symbol, or none
}

// valenceGains has the edges that a symbol adds at each corner of its triangle.
var valenceGains = [...][3]int32{symbolC: {0, 1, 1}, symbolS: {0, 1, 1}, symbolL: {1, 2, 1}, symbolR: {1, 1, 2}, symbolE: {2, 2, 2}}

func (y *symbolSource) readLists(s *stream, symbols, vertices int) {
	if s.minor < 2 {
		s.varint() // the number of S symbols, again
		if mode := s.byte(); mode != 0 {
			s.invalid("valence mode %d is unknown", mode)
		}
	}
	y.valences = allocate[int32](s, vertices)
	for i := range y.byValence {
		count := s.bounded(s.varint(), symbols, "symbols")
		y.byValence[i], symbols = allocate[uint32](s, count), symbols-count
		decodeSymbols(s, y.byValence[i], 1)
	}
}

func (y *symbolSource) next(s *stream) uint32 {
	switch {
	case y.list != none:
		list := y.byValence[y.list]
		if len(list) == 0 || list[len(list)-1] > symbolE {
			s.invalid("a triangle has no symbol")
		}
		y.byValence[y.list] = list[:len(list)-1]
		return list[len(list)-1]
	case y.valences != nil && s.minor >= 2:
		return symbolE
	case y.plain.read(1) == 0:
		return symbolC
	}
	return symbolS + y.plain.read(2)
}

// added picks the next list, given the triangle that a symbol made.
func (y *symbolSource) added(symbol uint32, vertices []int32) {
	for i, gain := range valenceGains[symbol] {
		y.valences[vertices[i]] += gain
	}
	y.list = int(min(max(y.valences[vertices[1]], minValence), maxValence) - minValence)
}
