package gltf

import (
	"cmp"

	"github.com/plateau/plateau/internal/meshopt"
)

// buffer finds a buffer, which has as many bytes as it says.
func (r *reader) buffer(from place, index *int) (*buffer, error) {
	if err := from.requires(index, "buffers", len(r.json.Buffers)); err != nil {
		return nil, err
	}
	if b, ok := r.buffers[*index]; ok {
		return b, nil
	}
	at, j, b := item("buffers", *index), r.json.Buffers[*index], &buffer{}
	var name string
	var err error
	switch {
	case j.URI == "" && (*index != 0 || r.bin == nil):
		err = at.invalid("has no URI, and is not a GLB's binary chunk")
	case j.URI == "":
		b = r.bin
	case isDataURI(j.URI):
		if b.data, _, err = decodeDataURI(at, j.URI); err == nil && r.options.Streamed {
			b.where = r.locateDataURI(j.URI, b.data)
		}
	default:
		if name, err = r.locateBuffer(at, j.URI); err == nil {
			err = r.readBuffer(at, name, b)
		}
	}
	switch has := max(len(b.data), int(b.where.Length)); {
	case err != nil:
		return nil, err
	case j.ByteLength < 1:
		return nil, at.dot("byteLength").invalid("is %d, and must be at least 1", j.ByteLength)
	case has < j.ByteLength:
		return nil, at.inFile(name).invalid("cut short: it has %d of its %d bytes", has, j.ByteLength)
	}
	b.length, r.buffers[*index] = j.ByteLength, b
	return b, nil
}

// readBuffer reads a buffer's file. If images are streamed it only finds it, unless it is so short that it may be a Git LFS pointer.
func (r *reader) readBuffer(at place, name string, b *buffer) (err error) {
	const shortBytes = 1024
	if r.options.Streamed {
		if b.where, err = r.files.locate(name); err != nil {
			return at.inFile(name).wrap(err)
		}
	}
	if b.where.Length <= shortBytes {
		b.data, err = r.readNamed(at, name)
	}
	return err
}

func (r *reader) locateBuffer(at place, uri string) (string, error) {
	readings, err := r.files.readings(at, uri)
	if err != nil {
		return "", err
	}
	name, err := r.choose(at, uri, readings, r.files.has)
	if name == "" && err == nil {
		err = r.errNotFound(at, uri)
	}
	return name, err
}

// bufferOf finds the buffer of a range, and checks that the range lies in it.
func (r *reader) bufferOf(at place, j *rangeJSON) (*buffer, error) {
	b, err := r.buffer(at.dot("buffer"), j.Buffer.get())
	if err == nil && (j.ByteOffset < 0 || j.ByteLength < 0 || j.ByteLength > b.length-j.ByteOffset) {
		err = at.invalid("%d bytes at offset %d are out of range: buffers[%d] has %d", j.ByteLength, j.ByteOffset, j.Buffer.index, b.length)
	}
	return b, err
}

func (r *reader) bufferRange(at place, j *rangeJSON) ([]byte, error) {
	b, err := r.bufferOf(at, j)
	if err != nil {
		return nil, err
	}
	data, err := r.bytesOf(b, j.ByteOffset, j.ByteLength)
	if err != nil {
		return nil, at.wrap(err)
	}
	return data, nil
}

// storedView is the range of a view that a streamed image can be read from, or nil if it is not one.
func (r *reader) storedView(index *int) *rangeJSON {
	if !r.options.Streamed || index == nil || *index < 0 || *index >= len(r.json.BufferViews) {
		return nil
	}
	if j := &r.json.BufferViews[*index]; cmp.Or(j.Extensions.KHR, j.Extensions.EXT) == nil {
		return &j.rangeJSON
	}
	return nil
}

// A view is a buffer view that lies inside its buffer.
type view struct {
	at             place
	length, stride int
	data           []byte // nil until the second phase when it is compressed
}

func (r *reader) view(from place, index *int) (*view, error) {
	if err := from.requires(index, "bufferViews", len(r.json.BufferViews)); err != nil {
		return nil, err
	}
	if v := r.views[*index]; v != nil {
		return v, nil
	}
	j := &r.json.BufferViews[*index]
	v := r.viewSlab.keep(view{at: item("bufferViews", *index), length: j.ByteLength, stride: j.ByteStride})
	var err error
	if compressed := cmp.Or(j.Extensions.KHR, j.Extensions.EXT); compressed != nil {
		err = r.planDecompression(v, compressed)
	} else {
		v.data, err = r.bufferRange(v.at, &j.rangeJSON)
	}
	r.views[*index] = v
	return v, err
}

func (r *reader) planDecompression(v *view, j *meshoptJSON) error {
	at := place{field: v.at.say("meshopt")}
	data, err := r.bufferRange(at, &j.rangeJSON)
	if err != nil {
		return err
	}
	stream := meshopt.Stream{Data: data, Mode: j.Mode, Filter: j.Filter, Count: j.Count, Stride: j.ByteStride}
	if err := stream.Check(); err != nil {
		return at.invalid("%v", err)
	}
	if err := r.charge(at, j.Count, j.ByteStride); err != nil {
		return err
	}
	if v.length < 0 || v.length > j.Count*j.ByteStride {
		return at.invalid("%d elements of %d bytes do not fill a byteLength of %d", j.Count, j.ByteStride, v.length)
	}
	r.later(func() (err error) {
		if v.data, err = stream.Decode(); err != nil {
			return at.invalid("%v", err)
		}
		return nil
	})
	return nil
}

// holds checks that count elements fit in the view.
func (v *view) holds(at place, offset, count, stride, size int) error {
	if offset < 0 || offset > v.length-size || count-1 > (v.length-size-offset)/stride {
		return at.invalid("%d elements of %d bytes at offset %d are out of range: %v has %d bytes", count, stride, offset, v.at, v.length)
	}
	return nil
}
