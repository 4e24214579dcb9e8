package draco

// none stands for a corner or a vertex that does not exist.
const none = -1

// Triangle t has the corners 3t, 3t+1 and 3t+2.
func next(c int32) int32 {
	if uint32(c)%3 == 2 {
		return c - 2
	}
	return c + 1
}

func previous(c int32) int32 {
	if uint32(c)%3 == 0 {
		return c + 2
	}
	return c - 1
}

// opposites gives, for each corner, the one that faces it across the edge that it does not touch, or none.
// Corners are only ever joined in pairs, so swinging round a vertex reaches a border or comes back to its start.
type opposites []int32

// swingLeft returns the corner at the same vertex in the triangle to the left, or none.
func (o opposites) swingLeft(c int32) int32 {
	if c = o[next(c)]; c == none {
		return none
	}
	return next(c)
}

func (o opposites) swingRight(c int32) int32 {
	if c = o[previous(c)]; c == none {
		return none
	}
	return previous(c)
}

// A fan visits the corners at one vertex: leftwards from the start, then rightwards if it met a border.
type fan struct {
	start, corner int32 // corner is none at the end
	rightwards    bool
}

func (f *fan) advance(o opposites) {
	if f.rightwards {
		f.corner = o.swingRight(f.corner)
		return
	}
	switch f.corner = o.swingLeft(f.corner); f.corner {
	case f.start:
		f.corner = none
	case none:
		f.corner, f.rightwards = o.swingRight(f.start), true
	}
}

// A cornerTable says how triangles join. The corners at each vertex make one fan.
type cornerTable struct {
	opposites
	vertex   []int32 // of each corner
	leftmost []int32 // the corner that starts each vertex's fan, or none for a vertex that is not used
}

func (t *cornerTable) onBorder(vertex int32) bool {
	return t.opposites[next(t.leftmost[vertex])] == none
}

// checkFans makes sure that each vertex has one fan, on which all later steps rely.
func (s *stream) checkFans(t *cornerTable) {
	corners := 0
	for v, first := range t.leftmost {
		s.poll(v)
		for c := first; c != none; {
			if corners++; t.vertex[c] != int32(v) {
				s.invalid("triangles that share an edge do not share its vertices")
			}
			if c = t.swingRight(c); c == first {
				break
			}
		}
	}
	if corners != len(t.vertex) {
		s.invalid("the triangles at a vertex do not form one fan")
	}
}

// cut makes the table of an attribute, in which the edges flagged as seams are borders.
func (d *decoder) cut(seams flagDecoder) *cornerTable {
	whole := d.surface
	t := &cornerTable{opposites: allocate[int32](&d.stream, len(whole.vertex)), vertex: allocate[int32](&d.stream, len(whole.vertex))}
	copy(t.opposites, whole.opposites)
	cuts := 0
	for c, facing := range whole.opposites {
		if int(facing) > c && seams.next() {
			t.opposites[c], t.opposites[facing] = none, none
			cuts++
		}
	}
	if cuts == 0 {
		return whole
	}
	t.leftmost = allocate[int32](&d.stream, len(whole.leftmost)+2*cuts)[:0]
	for v, start := range whole.leftmost {
		if d.poll(v); start == none {
			continue
		}
		first := start
		for c := t.swingLeft(start); c != none; c = t.swingLeft(c) {
			if first = c; c == start {
				break
			}
		}
		for c := first; c != none; {
			if c == first || t.opposites[next(c)] == none {
				t.leftmost = append(t.leftmost, c)
			}
			t.vertex[c] = int32(len(t.leftmost) - 1)
			if c = whole.swingRight(c); c == first {
				break
			}
		}
	}
	return t
}

// splitPoints makes a point of each run of corners round a vertex that no attribute's seam divides.
func (d *decoder) splitPoints() {
	var tables []*cornerTable
	for _, t := range d.seamed {
		if t != d.surface {
			tables = append(tables, t)
		}
	}
	for v, first := range d.surface.leftmost {
		if d.poll(v); first == none {
			continue
		}
		if !d.surface.onBorder(int32(v)) {
			first = d.surface.afterSeam(first, tables)
		}
		for before, c := int32(none), first; c != none; {
			fresh := before == none
			for _, t := range tables {
				fresh = fresh || t.vertex[c] != t.vertex[before]
			}
			if fresh {
				d.points++
			}
			d.indices[c] = uint32(d.points - 1)
			if before, c = c, d.surface.swingRight(c); c == first {
				break
			}
		}
	}
}

// afterSeam returns the first corner of a closed fan at which the first attribute that varies round it changes.
func (t *cornerTable) afterSeam(start int32, seamed []*cornerTable) int32 {
	for _, attribute := range seamed {
		if !attribute.onBorder(attribute.vertex[start]) {
			continue
		}
		for c := t.swingRight(start); c != start; c = t.swingRight(c) {
			if attribute.vertex[c] != attribute.vertex[start] {
				return c
			}
		}
	}
	return start
}
