package meshopt

import (
	"encoding/binary"
	"errors"
)

const (
	triangleHeader     = 0xe1
	triangleTableBytes = 16
	sequenceHeader     = 0xd1
	sequenceTailBytes  = 4
)

var (
	errUnwritten = errors.New("a triangle refers to an edge or vertex that has not been seen")
	errLongDelta = errors.New("an index delta is longer than five bytes")
)

// A cursor reads bytes and remembers the first thing that went wrong.
type cursor struct {
	data []byte
	err  error
}

func (c *cursor) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *cursor) byte() byte {
	if len(c.data) == 0 {
		c.fail(errShort)
		return 0
	}
	b := c.data[0]
	c.data = c.data[1:]
	return b
}

func (c *cursor) varint() uint32 {
	v, n := binary.Uvarint(c.data)
	switch {
	case n == 0:
		c.fail(errShort)
	case n < 0 || n > binary.MaxVarintLen32:
		c.fail(errLongDelta)
	default:
		c.data = c.data[n:]
	}
	return uint32(v)
}

func (c *cursor) finish() error {
	if len(c.data) != 0 {
		c.fail(errLeftOver)
	}
	return c.err
}

// A history holds the last sixteen things pushed.
type history[T uint32 | [2]uint32] struct {
	ring   [16]T
	pushed int
}

func (h *history[T]) push(v T) {
	h.ring[h.pushed&15] = v
	h.pushed++
}

// recall returns the newest for an age of 0.
func (h *history[T]) recall(age byte, in *cursor) T {
	if int(age) >= h.pushed {
		in.fail(errUnwritten)
	}
	return h.ring[(h.pushed-1-int(age))&15]
}

type triangleDecoder struct {
	in         cursor
	table      []byte
	next, last uint32
	edges      history[[2]uint32]
	vertices   history[uint32]
}

func decodeTriangles(out, data []byte, stride int) error {
	extra, table := 1+len(out)/stride/3, len(data)-triangleTableBytes
	d := triangleDecoder{in: cursor{data: data[extra:table]}, table: data[table:]}
	for i, code := range data[1:extra] {
		var triangle [3]uint32
		if code < 0xf0 {
			triangle = d.adjoining(code)
		} else {
			triangle = d.detached(code)
		}
		if d.in.err != nil {
			break
		}
		for corner, index := range triangle {
			putUnsigned(out, 3*i+corner, stride, index)
		}
	}
	return d.in.finish()
}

func (d *triangleDecoder) fresh() uint32 {
	d.next++
	return d.next - 1
}

func (d *triangleDecoder) explicit() uint32 {
	d.last += unzigzag(d.in.varint())
	return d.last
}

// adjoining decodes a triangle that shares an edge with a recent one.
func (d *triangleDecoder) adjoining(code byte) [3]uint32 {
	edge := d.edges.recall(code>>4, &d.in)
	var c uint32
	source := code & 15
	switch source {
	case 0:
		c = d.fresh()
	case 13:
		d.last--
		c = d.last
	case 14:
		d.last++
		c = d.last
	case 15:
		c = d.explicit()
	default:
		c = d.vertices.recall(source, &d.in)
	}
	if source == 0 || source >= 13 {
		d.vertices.push(c)
	}
	d.edges.push([2]uint32{c, edge[1]})
	d.edges.push([2]uint32{edge[0], c})
	return [3]uint32{edge[0], edge[1], c}
}

// detached decodes a triangle that names each of its corners.
func (d *triangleDecoder) detached(code byte) (t [3]uint32) {
	pair := d.table[code&15]
	if code >= 0xfe {
		if pair = d.in.byte(); pair == 0 {
			d.next = 0
		}
	}
	sources := [3]byte{0, pair >> 4, pair & 15}
	if code == 0xff {
		sources[0] = 15
	}
	for i, source := range sources {
		switch source {
		case 0:
			t[i] = d.fresh()
		case 15:
			t[i] = d.explicit()
		default:
			t[i] = d.vertices.recall(source-1, &d.in)
		}
	}
	for i, source := range sources {
		if source == 0 || source == 15 {
			d.vertices.push(t[i])
		}
		d.edges.push([2]uint32{t[(i+1)%3], t[i]})
	}
	return t
}

func decodeSequence(out, data []byte, stride int) error {
	in := cursor{data: data[1 : len(data)-sequenceTailBytes]}
	var baselines [2]uint32
	for i := 0; i < len(out)/stride && in.err == nil; i++ {
		v := in.varint()
		baselines[v&1] += unzigzag(v >> 1)
		putUnsigned(out, i, stride, baselines[v&1])
	}
	return in.finish()
}

// putUnsigned stores the low size bytes of v as the i'th number in out.
func putUnsigned(out []byte, i, size int, v uint32) {
	switch size {
	case 1:
		out[i] = byte(v)
	case 2:
		binary.LittleEndian.PutUint16(out[2*i:], uint16(v))
	default:
		binary.LittleEndian.PutUint32(out[4*i:], v)
	}
}
