package gltf

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

const glbHeaderBytes, chunkHeaderBytes = 12, 8

// splitGLB takes the start of a file of a size, at least as far as the header of its second chunk.
func (r *reader) splitGLB(data []byte, size int64) (text []byte, err error) {
	header := place{field: "GLB header"}
	if len(data) < glbHeaderBytes {
		return nil, header.invalid("cut short at %d bytes", len(data))
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, errVersion(fmt.Sprintf("%d.0", version))
	}
	end := int64(binary.LittleEndian.Uint32(data[8:]))
	switch {
	case end > size:
		return nil, header.invalid("cut short: the file has %d of its %d bytes", size, end)
	case end < glbHeaderBytes+chunkHeaderBytes:
		return nil, header.invalid("a length of %d bytes leaves no room for JSON", end)
	case end < size:
		r.repair(header, "ignored %d bytes after the stated end", size-end)
	}
	offset := int64(glbHeaderBytes)
	for i := 0; i < 2 && offset+chunkHeaderBytes <= min(end, int64(len(data))); i++ { // later chunks belong to extensions
		at := place{field: fmt.Sprintf("GLB chunk %d", i)}
		length, kind := int64(binary.LittleEndian.Uint32(data[offset:])), string(data[offset+4:offset+8])
		if offset += chunkHeaderBytes; length > end-offset {
			return nil, at.invalid("cut short: it has %d of its %d bytes", end-offset, length)
		}
		switch {
		case i == 0 && kind != "JSON":
			return nil, at.invalid("is %q, and must be JSON", kind)
		case i == 0 && length > int64(len(data))-offset:
			return nil, at.invalid("changed while it was read")
		case i == 0:
			if text = bytes.TrimRight(data[offset:][:length], "\x00"); int64(len(text)) < length {
				r.repair(at, "is padded with zeros in place of spaces")
			}
		case kind == "BIN\x00" && r.options.Streamed:
			r.bin = &buffer{where: r.whole.Slice(offset, length)}
		case kind == "BIN\x00":
			r.bin = &buffer{data: data[offset:][:length]}
		}
		offset += length
	}
	return text, nil
}
