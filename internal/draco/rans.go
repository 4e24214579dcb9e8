package draco

// A ransState is the state of a range asymmetric numeral system, and the bytes that refill it, last first.
type ransState struct {
	data []byte
	x    uint32
}

// ransState reads a block whose last two bits say how many of its bytes hold the first state.
func (s *stream) ransState(size int, floor uint32) ransState {
	data := s.bytes(size)
	if size == 0 || int(data[size-1]>>6) >= size {
		s.invalid("an entropy-coded block of %d bytes has no room for its state", size)
	}
	width := int(data[size-1]>>6) + 1
	x := uint32(data[size-1] & 0x3f)
	for i := 2; i <= width; i++ {
		x = x<<8 | uint32(data[size-i])
	}
	return ransState{data[:size-width], x + floor}
}

func (r *ransState) refill(floor uint32) {
	for r.x < floor && len(r.data) > 0 {
		last := len(r.data) - 1
		r.x, r.data = r.x<<8|uint32(r.data[last]), r.data[:last]
	}
}

// A flagDecoder reads bits that all have one probability.
type flagDecoder struct {
	ransState
	chance uint32 // of a set flag, out of 256
}

const flagFloor = 4096

func (s *stream) flags() flagDecoder {
	chance := uint32(-s.byte() & 0xff)
	return flagDecoder{s.ransState(s.size(4), flagFloor), chance}
}

func (f *flagDecoder) next() bool {
	f.refill(flagFloor)
	scaled, slot := f.x>>8*f.chance, f.x&0xff
	if slot < f.chance {
		f.x = scaled + slot
		return true
	}
	f.x -= scaled + f.chance
	return false
}

// A symbolDecoder reads symbols whose probabilities are in a table. Each owns a run of 1<<precision slots.
type symbolDecoder struct {
	ransState
	precision uint32
	runs      []slotRun
	owners    []uint32 // the symbol of each slot
}

type slotRun struct{ first, length uint32 }

func (s *stream) symbolDecoder(symbolBits int) symbolDecoder {
	const longestGap = 64 // One byte of the table can skip so many unused symbols.
	t := symbolDecoder{precision: uint32(min(max(3*symbolBits/2, 12), 20))}
	symbols := s.varint()
	s.need(symbols / longestGap)
	t.runs, t.owners = allocate[slotRun](s, symbols), allocate[uint32](s, 1<<t.precision)
	taken := uint32(0)
	for symbol := 0; symbol < symbols; symbol++ {
		head := s.byte()
		if head&3 == 3 {
			symbol += head >> 2
			continue
		}
		length := uint32(head>>2) | s.fixed(head&3)<<6
		if int(taken+length) > len(t.owners) {
			s.invalid("a table's probabilities add up to more than 1")
		}
		t.runs[symbol] = slotRun{taken, length}
		for ; length > 0; length-- {
			t.owners[taken] = uint32(symbol)
			taken++
		}
	}
	if int(taken) != len(t.owners) {
		s.invalid("a table's probabilities add up to less than 1")
	}
	t.ransState = s.ransState(s.varint(), 4<<t.precision)
	return t
}

func (t *symbolDecoder) next() uint32 {
	slots := uint32(len(t.owners))
	t.refill(4 * slots)
	slot := t.x & (slots - 1)
	symbol := t.owners[slot]
	run := t.runs[symbol]
	t.x = t.x>>(t.precision&31)*run.length + slot - run.first
	return symbol
}

// decodeSymbols fills out, whose length is a multiple of components, with entropy-coded numbers.
func decodeSymbols[T int32 | uint32](s *stream, out []T, components int) {
	const tagged, raw = 0, 1
	if len(out) == 0 {
		return
	}
	switch scheme := s.byte(); scheme {
	case tagged: // The symbols are widths, and the numbers follow as plain bits.
		widths, bits := s.symbolDecoder(5), s.beginBits()
		for i := range len(out) / components {
			s.poll(i)
			width := widths.next()
			if width > 32 {
				s.invalid("a number has %d bits", width)
			}
			for c := range components {
				out[i*components+c] = T(bits.read(width))
			}
		}
		s.endBits(&bits)
	case raw:
		symbols := s.symbolDecoder(s.bounded(s.byte(), 18, "bits in a symbol"))
		for i := range out {
			s.poll(i)
			out[i] = T(symbols.next())
		}
	default:
		s.invalid("symbol coding %d is unknown", scheme)
	}
}
