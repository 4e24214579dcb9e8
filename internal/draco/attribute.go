package draco

import (
	"encoding/binary"
	"math"
)

// A Kind says what an attribute is for. glTF goes by IDs instead.
type Kind uint8

// The kinds of attribute.
const (
	Position Kind = iota
	Normal
	Color
	TexCoord
	Generic
)

// A Type is the type of an attribute's numbers.
type Type uint8

// The types that are read. Draco also has 64-bit ones, which glTF does not.
const (
	Int8 Type = iota + 1
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Float32 Type = 9
)

// Size is the bytes in one number, or 0 for a type that is not read.
func (t Type) Size() int {
	switch t {
	case Int8, Uint8:
		return 1
	case Int16, Uint16:
		return 2
	case Int32, Uint32, Float32:
		return 4
	}
	return 0
}

// An Attribute has a value of one or more numbers for each point.
type Attribute struct {
	ID         int
	Kind       Kind
	Type       Type
	Components int
	Normalized bool
	Data       []byte // little-endian and tightly packed
}

// Number returns the i'th number of Data, not normalized.
func (a *Attribute) Number(i int) float64 {
	switch b := a.Data[i*a.Type.Size():]; a.Type {
	case Int8:
		return float64(int8(b[0]))
	case Uint8:
		return float64(b[0])
	case Int16:
		return float64(int16(binary.LittleEndian.Uint16(b)))
	case Uint16:
		return float64(binary.LittleEndian.Uint16(b))
	case Int32:
		return float64(int32(binary.LittleEndian.Uint32(b)))
	case Uint32:
		return float64(binary.LittleEndian.Uint32(b))
	default:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))
	}
}

// The ways in which an attribute's values are stored.
const (
	storedRaw = iota
	storedIntegers
	storedQuantized
	storedOctahedral
)

// An attribute is one that is being decoded. Its Data is in the order of values until it is spread over the points.
type attribute struct {
	Attribute
	storage  int
	count    int        // of values
	order    *traversal // nil if the values are in the order of points
	width    int        // integers in a value
	integers []int32
}

// A group is attributes whose values are in the same order.
type group struct {
	walk
	attributes []attribute
}

type walk struct {
	table  *cornerTable // nil in a sequential mesh
	method int
}

func (d *decoder) decodeAttributes() {
	groups := allocate[group](&d.stream, d.byte())
	if d.surface != nil {
		for i := range groups {
			groups[i].walk = d.readWalk()
		}
	}
	total := 0
	for i := range groups {
		groups[i].attributes = d.readDescriptions()
		total += len(groups[i].attributes)
	}
	d.attributes = allocate[Attribute](&d.stream, total)[:0]
	orders := map[walk]*traversal{}
	for _, g := range groups {
		count, order := d.points, orders[g.walk]
		if g.table != nil {
			if order == nil {
				order = d.traverse(g.table, g.method)
				orders[g.walk] = order
			}
			count = len(order.corners)
		}
		for i := range g.attributes {
			a := &g.attributes[i]
			a.count, a.order = count, order
			d.readValues(a)
		}
		valueOfPoint := d.valuesOfPoints(order)
		for i := range g.attributes {
			a := &g.attributes[i]
			d.restore(a)
			d.spread(a, valueOfPoint)
			d.attributes = append(d.attributes, a.Attribute)
		}
	}
}

func (d *decoder) readWalk() walk {
	seams, perCorner, method := int(int8(d.byte())), d.byte() != 0, d.byte()
	switch {
	case method > byPredictionDegree:
		d.invalid("traversal %d is unknown", method)
	case seams >= len(d.seamed) || perCorner && seams < 0:
		d.invalid("set %d of seams is out of range: there are %d", seams, len(d.seamed))
	case perCorner:
		return walk{d.seamed[seams], method}
	}
	return walk{d.surface, method}
}

func (d *decoder) readDescriptions() []attribute {
	const leastBytesEach = 6
	count := d.varint()
	d.need(leastBytesEach * count)
	list := allocate[attribute](&d.stream, count)
	for i := range list {
		a := &list[i]
		a.Kind, a.Type, a.Components, a.Normalized, a.ID = Kind(d.byte()), Type(d.byte()), d.byte(), d.byte() != 0, d.varint()
		if a.Type.Size() == 0 {
			d.unsupported("attribute %d's type of number, %d,", a.ID, a.Type)
		}
		if a.Components == 0 {
			d.invalid("attribute %d has no components", a.ID)
		}
	}
	for i := range list {
		a := &list[i]
		a.storage, a.width = d.byte(), a.Components
		switch float := a.Type == Float32; {
		case a.storage == storedRaw, a.storage == storedIntegers && !float, a.storage == storedQuantized && float:
		case a.storage == storedOctahedral && float && a.Components == 3:
			a.width = 2
		default:
			d.invalid("attribute %d cannot be stored by method %d", a.ID, a.storage)
		}
	}
	return list
}

func (d *decoder) readValues(a *attribute) {
	if a.storage == storedRaw {
		raw := d.bytes(a.count * a.Components * a.Type.Size())
		a.Data = allocate[byte](&d.stream, len(raw))
		copy(a.Data, raw)
		return
	}
	scheme := d.readScheme(a)
	a.integers = allocate[int32](&d.stream, a.count*a.width)
	if entropyCoded := d.byte() != 0; entropyCoded {
		decodeSymbols(&d.stream, a.integers, a.width)
	} else {
		width := d.bounded(d.byte(), 4, "bytes in a number")
		for i := range a.integers {
			d.poll(i)
			a.integers[i] = int32(d.fixed(width))
		}
	}
	if scheme == noPrediction || a.storage != storedOctahedral { // The lowest bit is the sign.
		for i, v := range a.integers {
			a.integers[i] = int32(uint32(v)>>1) ^ -(v & 1)
		}
	}
	d.predict(a, scheme)
	if a.Kind == Position && a.width == 3 && d.positions == nil {
		d.positions = a
	}
}

// restore turns an attribute's integers into numbers of its own type.
func (d *decoder) restore(a *attribute) {
	if a.storage == storedRaw {
		return
	}
	size := a.Type.Size()
	a.Data = allocate[byte](&d.stream, a.count*a.Components*size)
	putFloat := func(i int, v float32) { binary.LittleEndian.PutUint32(a.Data[4*i:], math.Float32bits(v)) }
	switch a.storage {
	case storedIntegers:
		for i, v := range a.integers {
			for b := range size {
				a.Data[i*size+b] = byte(v >> (8 * b))
			}
		}
	case storedQuantized:
		lows := allocate[float32](&d.stream, a.width)
		for c := range lows {
			lows[c] = d.float()
		}
		extent := d.float()
		step := extent / float32(int32(1)<<d.quantizationBits(1)-1)
		for i := 0; i < len(a.integers); i += a.width {
			for c, low := range lows {
				putFloat(i+c, float32(float32(a.integers[i+c])*step)+low) // The conversion prevents a fused multiply-add.
			}
		}
	case storedOctahedral:
		o := newOctahedron(d.quantizationBits(2))
		for i := range a.count {
			for c, v := range o.direction(a.integers[2*i], a.integers[2*i+1]) {
				putFloat(3*i+c, v)
			}
		}
	}
}

func (s *stream) quantizationBits(least int) int {
	bits := s.byte()
	if bits < least || bits > 30 {
		s.invalid("a quantization of %d bits is out of range", bits)
	}
	return bits
}

func (d *decoder) valuesOfPoints(order *traversal) []int32 {
	if order == nil {
		return nil
	}
	values := allocate[int32](&d.stream, d.points)
	for c, point := range d.indices {
		values[point] = order.values[c]
	}
	return values
}

// spread gives each point a copy of its value.
func (d *decoder) spread(a *attribute, valueOfPoint []int32) {
	if a.order == nil {
		return
	}
	size := a.Components * a.Type.Size()
	data := allocate[byte](&d.stream, d.points*size)
	for point, value := range valueOfPoint {
		copy(data[point*size:][:size], a.Data[int(value)*size:])
	}
	a.Data = data
}
