// Package filerange names a run of bytes in a file system, so that parts of it can be read later.
package filerange

import (
	"bytes"
	"encoding/base64"
	"errors"
	"io"
	"io/fs"
	"time"
)

// A File is a path in a file system. The ranges of one file share it.
type File struct {
	FS   fs.FS
	Name string
}

// A Range is a run of a file's bytes, or of the bytes that base64 text in it stands for.
type Range struct {
	File   *File
	Length int64

	offset int64
	text   span   // of the base64 text, without padding; empty for plain bytes
	held   []byte // the bytes themselves, where the file cannot give them by range
}

type span struct{ offset, length int64 }

// Whole is the range of a file of a size.
func Whole(f *File, size int64) Range { return Range{File: f, Length: size} }

// Held is a range whose bytes came from a file, and stay in memory. It keeps data.
func Held(f *File, data []byte) Range { return Range{File: f, Length: int64(len(data)), held: data} }

// Base64 is the range that unpadded base64 text in a file stands for.
func Base64(f *File, textOffset, textLength int64) Range {
	return Range{File: f, Length: textLength * 3 / 4, text: span{textOffset, textLength}}
}

// Slice is a part of the range, which must lie within it.
func (r Range) Slice(offset, length int64) Range {
	if r.held != nil {
		return Held(r.File, bytes.Clone(r.held[offset:][:length]))
	}
	r.offset, r.Length = r.offset+offset, length
	return r
}

// A Stamp tells two versions of a file apart, as far as its size and time can.
type Stamp struct {
	size     int64
	modified time.Time
}

// Equal reports whether two stamps are of one version.
func (s Stamp) Equal(other Stamp) bool {
	return s.size == other.size && s.modified.Equal(other.modified)
}

// A Reader reads a range, for one goroutine.
type Reader struct {
	Range
	Stamp Stamp

	file     fs.File
	position int64 // in a file that cannot seek
}

// Open opens the range's file.
func (r Range) Open() (_ *Reader, err error) {
	reader := &Reader{Range: r}
	if r.held != nil {
		return reader, nil
	}
	if reader.file, err = r.File.FS.Open(r.File.Name); err != nil {
		return nil, err
	}
	info, err := reader.file.Stat()
	if err != nil {
		reader.Close()
		return nil, err
	}
	reader.Stamp = Stamp{info.Size(), info.ModTime()}
	return reader, nil
}

// Close closes the file.
func (r *Reader) Close() {
	if r.file != nil {
		_ = r.file.Close() // It was only read.
	}
}

// Seeks reports whether reading by range skips what lies before. An entry of a ZIP archive, for one, does not.
func (r *Reader) Seeks() bool {
	switch r.file.(type) {
	case nil, io.ReaderAt, io.Seeker:
		return true
	}
	return false
}

// Read returns bytes of the range, which the caller must not change. A file that ends before them gives [io.ErrUnexpectedEOF].
func (r *Reader) Read(offset, length int64) ([]byte, error) {
	switch {
	case offset < 0 || length < 0 || length > r.Length-offset:
		return nil, io.ErrUnexpectedEOF
	case r.held != nil:
		return r.held[offset:][:length], nil
	case r.text.length == 0:
		return r.readFile(r.offset+offset, length)
	}
	offset += r.offset
	from, to := offset/3*4, min((offset+length+2)/3*4, r.text.length)
	text, err := r.readFile(r.text.offset+from, to-from)
	if err != nil {
		return nil, err
	}
	data, err := base64.RawStdEncoding.AppendDecode(nil, text)
	if err != nil || int64(len(data)) < offset%3+length {
		return nil, errors.New("its base64 text is damaged")
	}
	return data[offset%3:][:length], nil
}

func (r *Reader) readFile(offset, length int64) (data []byte, err error) {
	data = make([]byte, length)
	if file, ok := r.file.(io.ReaderAt); ok {
		_, err = io.ReadFull(io.NewSectionReader(file, offset, length), data)
	} else if err = r.seek(offset); err == nil {
		_, err = io.ReadFull(r.file, data)
		r.position = offset + length
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return data, err
}

func (r *Reader) seek(offset int64) error {
	if file, ok := r.file.(io.Seeker); ok {
		_, err := file.Seek(offset, io.SeekStart)
		return err
	}
	if offset < r.position {
		again, err := r.File.FS.Open(r.File.Name)
		if err != nil {
			return err
		}
		r.Close()
		r.file, r.position = again, 0
	}
	_, err := io.CopyN(io.Discard, r.file, offset-r.position)
	return err
}
