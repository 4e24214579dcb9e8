package gltf

import (
	"bytes"
	"encoding/binary"
	"strings"

	"github.com/plateau/plateau/internal/filerange"
)

// When images are streamed, files are read by range, so that a load holds only the JSON and the geometry.

// A buffer is one of the file's buffers: its bytes, or where they can be read.
type buffer struct {
	data      []byte          // nil while it is read by range
	where     filerange.Range // set only when images are streamed
	length    int
	reader    *filerange.Reader
	readBytes int
}

// readModel returns the model's file and its size. Of a GLB whose images are streamed, it reads only as far as the
// header of the second chunk.
func (r *reader) readModel() (start []byte, size int64, err error) {
	if r.options.Streamed {
		if start, err = r.readGLBStart(); start != nil || err != nil {
			return start, r.whole.Length, err
		}
	}
	start, err = r.files.read(r.ctx, r.files.model)
	return start, int64(len(start)), err
}

// readGLBStart returns nil for a file that is no GLB.
func (r *reader) readGLBStart() (_ []byte, err error) {
	const headersBytes = glbHeaderBytes + chunkHeaderBytes
	if r.whole, err = r.files.locate(r.files.model); err != nil || r.whole.Length < headersBytes {
		return nil, err
	}
	file := &buffer{where: r.whole, length: int(r.whole.Length)}
	if err := r.open(file); err != nil {
		return nil, err
	}
	start, err := file.reader.Read(0, headersBytes)
	if err != nil {
		return nil, errUnreadable(err)
	}
	if !bytes.HasPrefix(start, []byte("glTF")) {
		return nil, nil
	}
	length := headersBytes + int64(binary.LittleEndian.Uint32(start[glbHeaderBytes:])) + chunkHeaderBytes
	return r.readCharged(file, 0, min(length, r.whole.Length))
}

func (r *reader) open(b *buffer) (err error) {
	if b.reader != nil {
		return nil
	}
	if b.reader, err = b.where.Open(); err != nil {
		return errUnreadable(err)
	}
	// Each is closed when the next is opened, since a file may have more buffers than a process has descriptors.
	r.closeBuffer()
	r.opened = b
	return nil
}

func (r *reader) closeBuffer() {
	if r.opened != nil {
		r.opened.reader.Close()
		r.opened.reader, r.opened = nil, nil
	}
}

func (r *reader) readCharged(b *buffer, offset, length int64) ([]byte, error) {
	if length > r.limits.FileBytes-r.readBytes {
		return nil, place{}.exceeds("FileBytes", r.limits.FileBytes, "bytes of files")
	}
	data, err := b.reader.Read(offset, length)
	if err != nil {
		return nil, errUnreadable(err)
	}
	r.readBytes += length
	return data, nil
}

// bytesOf returns a range of a buffer. It reads the whole buffer where its file cannot seek, or its views overlap.
func (r *reader) bytesOf(b *buffer, offset, length int) (_ []byte, err error) {
	if b.data == nil {
		if err := r.open(b); err != nil {
			return nil, err
		}
		if b.readBytes += length; b.reader.Seeks() && b.readBytes <= b.length {
			return r.readCharged(b, int64(offset), int64(length))
		}
		if b.data, err = r.readCharged(b, 0, int64(b.length)); err != nil {
			return nil, err
		}
	}
	return b.data[offset:][:length], nil
}

// locateDataURI finds where the model's file has a data URI, whose bytes are data. One that is escaped, or not
// base64, cannot be read by range, so its bytes are kept.
func (r *reader) locateDataURI(uri string, data []byte) filerange.Range {
	header, payload, _ := strings.Cut(uri, ",")
	payload = strings.TrimRight(payload, "=")
	if strings.HasSuffix(strings.ToLower(header), ";base64") && len(payload)*3/4 == len(data) {
		// URIs are mostly met in the file's order, so the search starts after the last.
		for _, from := range [...]int{r.searchFrom, 0} {
			if at := bytes.Index(r.start[from:], []byte(payload)); at >= 0 && payload != "" {
				r.searchFrom = from + at + len(payload)
				return filerange.Base64(r.whole.File, int64(from+at), int64(len(payload)))
			}
		}
	}
	return filerange.Held(r.whole.File, data)
}

// planStreamed finds where an image's bytes are, and leaves reading them to the goroutines that decode.
func (r *reader) planStreamed(at place, j *imageJSON, source imageSource, index int) (err error) {
	p := picture{at: at.inFile(source.path), index: index}
	var uriType string
	switch {
	case source.stored != nil:
		var b *buffer
		if b, err = r.bufferOf(item("bufferViews", *j.BufferView), source.stored); err == nil {
			p.where = b.where.Slice(int64(source.stored.ByteOffset), int64(source.stored.ByteLength))
		}
	case source.dataURI != "":
		var data []byte
		if data, uriType, err = decodeDataURI(at, source.dataURI); err == nil {
			p.where = r.locateDataURI(source.dataURI, data)
		}
	default:
		if p.where, err = r.files.locate(source.path); err != nil {
			err = p.at.wrap(err)
		}
	}
	if err == nil && p.where.Length > r.limits.FileBytes {
		err = p.at.exceeds("FileBytes", r.limits.FileBytes, "bytes of files")
	}
	p.labels = r.labelsOf(j, source, uriType)
	r.pictures = append(r.pictures, p)
	return err
}
