package texfile

import (
	"bytes"
	"compress/zlib"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"
)

// The supercompression schemes of KTX2.
const (
	schemeNone = iota
	schemeBasisLZ
	schemeZstandard
	schemeZlib
)

// A Zstandard block spends at least four bytes on 128 KiB.
const maxZstandardRatio = 128 << 10 / 4

// backed reports whether the stored bytes could inflate to as many as the level needs.
func (l ktx2Level) backed(scheme uint32) bool {
	ratio := int64(maxDeflateRatio)
	if scheme == schemeZstandard {
		ratio = maxZstandardRatio
	}
	return l.inflatedBytes <= int64(l.length)*ratio
}

var errOverlong = errors.New("it holds more")

// inflate returns exactly inflatedBytes, and stops as soon as a stream gives more.
func (l ktx2Level) inflate(scheme uint32) ([]byte, error) {
	name, inflate := "zlib", inflateZlib
	switch scheme {
	case schemeNone, schemeBasisLZ: // The transcoder undoes BasisLZ.
		return l.stored, nil
	case schemeZstandard:
		name, inflate = "Zstandard", inflateZstandard
	}
	out, err := inflate(l.stored, l.inflatedBytes)
	switch {
	case errors.Is(err, errOverlong):
		return nil, invalidf("%s: the %s data holds more than the level's %d bytes", l.place, name, l.inflatedBytes)
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF), err == nil && int64(len(out)) != l.inflatedBytes:
		return nil, invalidf("%s: the %s data is cut short of the level's %d bytes", l.place, name, l.inflatedBytes)
	case err != nil:
		return nil, invalidf("%s: the %s data is damaged: %v", l.place, name, err)
	}
	return out, nil
}

func inflateZstandard(stored []byte, size int64) ([]byte, error) {
	// Each call makes its own decoder, since a shared one would hold its buffers
	// for good.
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	var frame zstd.Header
	if err := frame.Decode(stored); err != nil {
		return nil, err
	}
	out, err := decoder.DecodeAll(stored, make([]byte, 0, size))
	if errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return nil, errOverlong
	}
	return out, err
}

func inflateZlib(stored []byte, size int64) ([]byte, error) {
	r, err := zlib.NewReader(bytes.NewReader(stored))
	if err != nil {
		return nil, err
	}
	defer r.Close()
	out := make([]byte, size)
	if _, err := io.ReadFull(r, out); err != nil {
		return nil, err
	}
	// Reading on to the end also checks the checksum.
	switch extra, err := io.CopyN(io.Discard, r, 1); {
	case extra > 0:
		return nil, errOverlong
	case !errors.Is(err, io.EOF):
		return nil, err
	}
	return out, nil
}
