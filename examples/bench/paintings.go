package main

import (
	"encoding/binary"
	"io"
	"io/fs"
	"strconv"
	"testing/fstest"
)

const (
	paintingSide, paintingMips = 1024, 11
	ddsHeaderBytes             = 128
	paintingBytes              = ddsHeaderBytes + (4*paintingSide*paintingSide-1)/3*4
)

// paintings is a file system with a DDS file for each number. Its bytes are made as they are read, so it takes no disk.
type paintings struct{}

type paintingFile struct {
	*io.SectionReader
	fs.FileInfo
}

func (paintings) Open(name string) (fs.File, error) {
	number, err := strconv.Atoi(name)
	if err != nil {
		return nil, fs.ErrNotExist
	}
	info, err := fstest.MapFS{name: {}}.Stat(name)
	return paintingFile{io.NewSectionReader(painting(number), 0, paintingBytes), info}, err
}

func (f paintingFile) Size() int64                { return paintingBytes }
func (f paintingFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f paintingFile) Close() error               { return nil }

// A painting is a DDS file of RGBA texels with all its mips.
type painting int

// ReadAt takes only whole texels, which is how a DDS file is read.
func (p painting) ReadAt(data []byte, offset int64) (int, error) {
	header := [ddsHeaderBytes / 4]uint32{
		0x20534444, 124, 0x21007, paintingSide, paintingSide, 7: paintingMips, 19: 32, 0x41, 0, 32, 0xff, 0xff00, 0xff0000, 0xff000000, 0x401008,
	}
	level, first := 0, len(header)
	for i := range len(data) / 4 {
		word := int(offset/4) + i
		if word < len(header) {
			binary.LittleEndian.PutUint32(data[4*i:], header[word])
			continue
		}
		for word >= first+paintingSide*paintingSide>>(2*level) {
			first += paintingSide * paintingSide >> (2 * level)
			level++
		}
		x, y := (word-first)<<level%paintingSide, (word-first)<<level/paintingSide<<level
		copy(data[4*i:], []byte{byte(x/4 + 50*int(p)), byte(y/4 + 90*int(p)), byte((x ^ y) >> (int(p) % 3)), 255})
	}
	return len(data), nil
}
