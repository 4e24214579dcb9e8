package draco

// An edgebreaker rebuilds a surface one triangle at a time, in the reverse of the encoder's order.
type edgebreaker struct {
	*stream
	cornerTable
	symbols symbolSource
	active  []int32 // a stack of corners, each facing an edge from which a piece grows
	splits  []split
	waiting map[int]int32 // the active corner that a split has left for an S symbol, by its triangle

	// An S symbol finds that two vertices are one. Corners keep the old number until all are decoded.
	mergedInto []int32 // for each vertex, which is itself if it was not merged
	merged     []int32 // the vertices that went, in order
}

// A split is an edge by which a triangle also joins a later S triangle, round a hole or a handle.
type split struct {
	source, target int // triangles
	right          bool
}

func (d *decoder) decodeEdgebreaker() {
	const standard, valence = 0, 2
	coding := d.byte()
	if coding != standard && coding != valence {
		d.unsupported("Edgebreaker coding %d", coding)
	}
	if d.minor < 2 {
		d.varint() // the vertices that were added to make the mesh manifold
	}
	vertices := d.varint()
	triangles := d.bounded(d.varint(), maxElements, "triangles")
	d.bounded(vertices, 3*triangles, "vertices")
	seams := allocate[flagDecoder](&d.stream, d.byte())
	symbols := d.bounded(d.varint(), triangles, "symbols")
	d.bounded(triangles, symbols+symbols/3, "triangles") // A piece with a triangle that has no symbol has three that do.
	merges := d.bounded(d.varint(), symbols, "S symbols")
	vertices += merges

	e := edgebreaker{stream: &d.stream, symbols: symbolSource{list: none}, waiting: map[int]int32{}}
	end := 0
	if d.minor < 2 { // The splits come after the symbols.
		size := d.varint()
		start := d.offset
		d.bytes(size)
		e.readSplits(symbols)
		end, d.offset = d.offset, start
	} else {
		e.readSplits(symbols)
	}
	if coding == standard || d.minor < 2 {
		e.symbols.plain.data = d.bytes(d.size(8))
	}
	if coding == standard {
		d.bounded(symbols, 8*len(e.symbols.plain.data), "symbols")
	}
	closed := e.readClosedFlags()
	for i := range seams {
		seams[i] = d.flags()
	}
	if coding == valence {
		e.symbols.readLists(e.stream, symbols, vertices)
	}
	d.offset = max(d.offset, end)

	e.opposites, e.vertex = allocate[int32](e.stream, 3*triangles), allocate[int32](e.stream, 3*triangles)
	e.leftmost, e.mergedInto = allocate[int32](e.stream, vertices)[:0], allocate[int32](e.stream, vertices)[:0]
	e.active, e.merged = allocate[int32](e.stream, vertices/3+len(e.splits))[:0], allocate[int32](e.stream, merges)[:0]
	for c := range e.opposites {
		e.opposites[c] = none
	}
	for t := range symbols {
		d.poll(t)
		e.addTriangle(t)
	}
	e.closePieces(symbols, closed)
	for c := range e.vertex {
		e.vertex[c] = e.vertexAt(int32(c))
	}
	d.surface = &e.cornerTable
	d.checkFans(d.surface)

	d.indices = allocate[uint32](e.stream, 3*triangles)
	if len(seams) == 0 {
		e.fillGaps()
		d.points = len(e.leftmost)
		for c, v := range e.vertex {
			d.indices[c] = uint32(v)
		}
		return
	}
	for _, flags := range seams {
		d.seamed = append(d.seamed, d.cut(flags))
	}
	d.splitPoints()
}

func (e *edgebreaker) readSplits(symbols int) {
	const waitingEntryBytes = 64
	count := e.bounded(e.varint(), symbols, "splits")
	e.need(2 * count)
	e.reserve(int64(count) * waitingEntryBytes)
	e.splits = allocate[split](e.stream, count)
	source := 0 // in the encoder's order
	for i := range e.splits {
		source += e.varint()
		back := e.varint()
		if source >= symbols || back > source {
			e.invalid("a split is outside the mesh")
		}
		e.splits[i] = split{source: symbols - 1 - source, target: symbols - 1 - source + back}
	}
	bits, width := e.beginBits(), uint32(1)
	if e.minor < 2 {
		width = 2
	}
	for i := range e.splits {
		e.splits[i].right = bits.read(width)&1 != 0
	}
	e.endBits(&bits)
}

// readClosedFlags returns the source of a flag for each piece, set if a last triangle closes it.
func (e *edgebreaker) readClosedFlags() func() bool {
	if e.minor < 2 {
		bits := bitReader{data: e.bytes(e.size(8))}
		return func() bool { return bits.read(1) != 0 }
	}
	flags := e.flags()
	return flags.next
}

func (e *edgebreaker) addTriangle(t int) {
	c, symbol := int32(3*t), e.symbols.next(e.stream)
	v := e.vertex[c : c+3]
	switch symbol {
	case symbolC:
		a := e.pop()
		v[0] = e.vertexAt(next(a))
		b := next(e.leftmost[v[0]])
		e.join(a, c+1)
		e.join(b, c+2)
		v[1], v[2] = e.vertexAt(next(b)), e.vertexAt(previous(a))
		e.leftmost[v[2]] = c + 2
	case symbolS:
		b := e.pop()
		a, ok := e.waiting[t]
		if !ok {
			a = e.pop()
		}
		e.join(a, c+2)
		e.join(b, c+1)
		v[0], v[1], v[2] = e.vertexAt(previous(a)), e.vertexAt(next(a)), e.vertexAt(previous(b))
		e.leftmost[v[2]] = c + 2
		e.merge(e.vertexAt(next(b)), v[0])
		v[1], v[2] = e.vertexAt(c+1), e.vertexAt(c+2)
	case symbolL, symbolR:
		a, tip := e.pop(), c+1
		if symbol == symbolR {
			tip = c + 2
		}
		e.join(a, tip)
		e.addVertex(tip)
		right := e.vertexAt(previous(a))
		e.vertex[next(tip)], e.vertex[previous(tip)] = right, e.vertexAt(next(a))
		e.leftmost[right] = next(tip)
	case symbolE:
		e.addVertex(c)
		e.addVertex(c + 1)
		e.addVertex(c + 2)
	}
	e.active = append(e.active, c)
	if e.symbols.valences != nil {
		e.symbols.added(symbol, v)
	}
	for last := len(e.splits) - 1; last >= 0 && e.splits[last].source == t; last-- {
		if s := e.splits[last]; s.right {
			e.waiting[s.target] = c + 1
		} else {
			e.waiting[s.target] = c + 2
		}
		e.splits = e.splits[:last]
	}
}

// closePieces adds the triangles from which the encoder started, beginning with triangle t.
func (e *edgebreaker) closePieces(t int, closed func() bool) {
	corner := int32(3 * t)
	for len(e.active) > 0 {
		a := e.pop()
		if !closed() {
			continue
		}
		if int(corner) == len(e.vertex) {
			e.invalid("there are more triangles than the header says")
		}
		for i := range int32(3) {
			v := e.vertexAt(next(a))
			e.join(a, corner+i)
			e.vertex[previous(corner+i)], a = v, next(e.leftmost[v])
		}
		corner += 3
	}
	if int(corner) != len(e.vertex) {
		e.invalid("there are fewer triangles than the header says")
	}
}

func (e *edgebreaker) pop() int32 {
	if len(e.active) == 0 {
		e.invalid("a triangle has no edge to join")
	}
	c := e.active[len(e.active)-1]
	e.active = e.active[:len(e.active)-1]
	return c
}

func (e *edgebreaker) join(old, fresh int32) {
	if e.opposites[old] != none {
		e.invalid("an edge has more than two triangles")
	}
	e.opposites[old], e.opposites[fresh] = fresh, old
}

func (e *edgebreaker) addVertex(c int32) {
	if len(e.leftmost) == cap(e.leftmost) {
		e.invalid("there are more vertices than the header says")
	}
	e.vertex[c] = int32(len(e.leftmost))
	e.leftmost, e.mergedInto = append(e.leftmost, c), append(e.mergedInto, e.vertex[c])
}

// vertexAt follows the merges of a corner's vertex, and shortens the path for the next time.
func (e *edgebreaker) vertexAt(c int32) int32 {
	v := e.vertex[c]
	for e.mergedInto[v] != v {
		e.mergedInto[v] = e.mergedInto[e.mergedInto[v]]
		v = e.mergedInto[v]
	}
	return v
}

func (e *edgebreaker) merge(from, into int32) {
	if from == into || len(e.merged) == cap(e.merged) {
		e.invalid("an S symbol has no two vertices to merge")
	}
	e.mergedInto[from], e.merged = into, append(e.merged, from)
	e.leftmost[into], e.leftmost[from] = e.leftmost[from], none
	if valences := e.symbols.valences; valences != nil {
		valences[into] += valences[from]
	}
}

// fillGaps gives the number of each merged vertex to the last vertex that is in use.
func (e *edgebreaker) fillGaps() {
	trim := func() int32 {
		for e.leftmost[len(e.leftmost)-1] == none {
			e.leftmost = e.leftmost[:len(e.leftmost)-1]
		}
		return int32(len(e.leftmost) - 1)
	}
	for _, gap := range e.merged {
		if last := trim(); last > gap {
			first := e.leftmost[last]
			for f := (fan{start: first, corner: first}); f.corner != none; f.advance(e.opposites) {
				e.vertex[f.corner] = gap
			}
			e.leftmost[gap], e.leftmost = first, e.leftmost[:last]
		}
	}
}
