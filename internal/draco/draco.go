// Package draco decodes triangle meshes from versions 2.1 and 2.2 of the Draco bitstream, which
// KHR_draco_mesh_compression puts in glTF files. Points are numbered as the format prescribes, so
// data stored beside a stream fits them.
package draco

import (
	"context"
	"errors"
)

var (
	// ErrUnsupported is matched by the error for a stream that may be sound, but is of a kind that is not read.
	ErrUnsupported = errors.New("not supported")
	// ErrLimit is matched by the error for a stream that needs more memory than it was allowed.
	ErrLimit = errors.New("needs too much memory")
)

// A Mesh is a list of triangles over points, each of which has a value of every attribute.
type Mesh struct {
	Points     int
	Indices    []uint32 // three for each triangle, all less than Points
	Attributes []Attribute
}

// Bytes is the memory that m holds.
func (m *Mesh) Bytes() int64 {
	bytes := 4 * int64(len(m.Indices))
	for _, a := range m.Attributes {
		bytes += int64(len(a.Data))
	}
	return bytes
}

// Decode decodes a stream. All that it allocates, its working memory included, is counted against
// maxBytes first. An error is ctx.Err(), or one line that gives the position in data.
func Decode(ctx context.Context, data []byte, maxBytes int64) (mesh *Mesh, err error) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case failure:
			err = p.err
		default:
			panic(p)
		}
	}()
	d := &decoder{stream: stream{ctx: ctx, data: data, bytesLeft: maxBytes}}
	d.decode()
	return &Mesh{d.points, d.indices, d.attributes}, nil
}

// A decoder is the state of one Decode.
type decoder struct {
	stream
	points     int
	indices    []uint32
	attributes []Attribute

	// A sequential mesh has none of these.
	surface   *cornerTable   // how the triangles join
	seamed    []*cornerTable // the surface, cut along the seams of each attribute that may have some
	positions *attribute     // once they are decoded, if they are integers
}

func (d *decoder) decode() {
	const pointCloud, triangles = 0, 1
	const sequential, edgebreaker = 0, 1
	const hasMetadata = 0x8000
	if string(d.bytes(5)) != "DRACO" {
		d.offset = 0
		d.invalid("this is not Draco data")
	}
	major, minor := d.byte(), d.byte()
	geometry, method, flags := d.byte(), d.byte(), d.fixed(2)
	switch {
	case geometry == pointCloud:
		d.unsupported("a point cloud")
	case major != 2 || minor < 1 || minor > 2:
		d.unsupported("bitstream version %d.%d", major, minor)
	case geometry != triangles || method > edgebreaker:
		d.invalid("geometry type %d with method %d is unknown", geometry, method)
	}
	d.minor = minor
	if flags&hasMetadata != 0 {
		d.skipMetadata()
	}
	if method == sequential {
		d.decodeSequential()
	} else {
		d.decodeEdgebreaker()
	}
	d.decodeAttributes()
}

// skipMetadata passes over the names and values, to which glTF gives no meaning.
func (d *decoder) skipMetadata() {
	for range d.varint() {
		d.varint() // the attribute's ID
		d.skipMetadataTree()
	}
	d.skipMetadataTree()
}

func (d *decoder) skipMetadataTree() {
	for pending := int64(0); ; pending-- {
		for range d.varint() {
			d.bytes(d.byte())
			d.bytes(d.varint())
		}
		if pending += int64(d.varint()); pending == 0 {
			return
		}
		d.bytes(d.byte()) // the next child's name
	}
}

// decodeSequential reads triangles that are stored as a list of indices.
func (d *decoder) decodeSequential() {
	const entropyCoded, plain = 0, 1
	triangles := d.bounded(d.size(4), maxElements, "triangles")
	d.points = d.bounded(d.size(4), maxElements, "points")
	switch method := d.byte(); method {
	case entropyCoded:
		d.indices = allocate[uint32](&d.stream, 3*triangles)
		decodeSymbols(&d.stream, d.indices, 1)
		last := uint32(0)
		for i, step := range d.indices {
			if step&1 != 0 {
				last -= step >> 1
			} else {
				last += step >> 1
			}
			d.indices[i] = last
		}
	case plain:
		d.need(3 * triangles)
		d.indices = allocate[uint32](&d.stream, 3*triangles)
		for i := range d.indices {
			switch {
			case d.points < 1<<8:
				d.indices[i] = d.fixed(1)
			case d.points < 1<<16:
				d.indices[i] = d.fixed(2)
			case d.points < 1<<21:
				d.indices[i] = uint32(d.size(4))
			default:
				d.indices[i] = d.fixed(4)
			}
		}
	default:
		d.invalid("index coding %d is unknown", method)
	}
	for _, index := range d.indices {
		if index >= uint32(d.points) {
			d.invalid("index %d is out of range: there are %d points", index, d.points)
		}
	}
}
