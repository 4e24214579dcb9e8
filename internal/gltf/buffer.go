package gltf

import (
	"cmp"

	"github.com/plateau/plateau/internal/meshopt"
)

// buffer returns as many bytes as the buffer says it has.
func (r *reader) buffer(from place, index *int) ([]byte, error) {
	if err := from.requires(index, "buffers", len(r.json.Buffers)); err != nil {
		return nil, err
	}
	if data, ok := r.buffers[*index]; ok {
		return data, nil
	}
	at, b := item("buffers", *index), r.json.Buffers[*index]
	var data []byte
	var name string
	var err error
	switch {
	case b.URI == "" && (*index != 0 || r.bin == nil):
		err = at.invalid("has no URI, and is not a GLB's binary chunk")
	case b.URI == "":
		data = r.bin
	case isDataURI(b.URI):
		data, _, err = decodeDataURI(at, b.URI)
	default:
		if name, err = r.locateBuffer(at, b.URI); err == nil {
			data, err = r.readNamed(at, name)
		}
	}
	switch {
	case err != nil:
		return nil, err
	case b.ByteLength < 1:
		return nil, at.dot("byteLength").invalid("is %d, and must be at least 1", b.ByteLength)
	case len(data) < b.ByteLength:
		return nil, at.inFile(name).invalid("cut short: it has %d of its %d bytes", len(data), b.ByteLength)
	}
	r.buffers[*index] = data[:b.ByteLength]
	return data[:b.ByteLength], nil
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

func (r *reader) bufferRange(at place, j *rangeJSON) ([]byte, error) {
	data, err := r.buffer(at.dot("buffer"), j.Buffer.get())
	if err != nil {
		return nil, err
	}
	if j.ByteOffset < 0 || j.ByteLength < 0 || j.ByteLength > len(data)-j.ByteOffset {
		return nil, at.invalid("%d bytes at offset %d are out of range: buffers[%d] has %d", j.ByteLength, j.ByteOffset, j.Buffer.index, len(data))
	}
	return data[j.ByteOffset:][:j.ByteLength], nil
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
