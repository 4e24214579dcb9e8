package typeface

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/go-text/typesetting/font/opentype"
)

// A deflate stream spends at least two bits on 258 bytes.
const maxDeflateRatio = 1032

// ErrWOFF2 refuses the one kind of web font that the library does not unpack.
var ErrWOFF2 = errors.New("WOFF2 files are not supported; save it as TrueType, OpenType or WOFF")

var errCutShort = errors.New("the file is cut short")

// openFile finds the tables of a file's first font.
func openFile(file []byte) (*opentype.Loader, error) {
	if bytes.HasPrefix(file, []byte("wOF2")) {
		return nil, ErrWOFF2
	}
	loaders, err := opentype.NewLoaders(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	return loaders[0], checkExtents(file)
}

// checkExtents checks that a file holds every table that it lists. The library would allocate whatever
// length is claimed, and go on without a table that it cannot read. It has read the directories by now.
func checkExtents(file []byte) error {
	word := func(at int64) int64 { return int64(binary.BigEndian.Uint32(file[at:])) }
	var directories []int64
	switch string(file[:4]) {
	case "wOFF":
		for i := range word(12) >> 16 {
			entry := 44 + 20*i
			if stored := word(entry + 8); word(entry+4)+stored > int64(len(file)) || word(entry+12) > stored*maxDeflateRatio {
				return errCutShort
			}
		}
	case "ttcf":
		for i := range word(8) {
			directories = append(directories, word(12+4*i))
		}
	case "\x00\x00\x01\x00": // a Macintosh resource file, whose map comes last and has been read
	default:
		directories = []int64{0}
	}
	for _, start := range directories {
		for i := range word(start+4) >> 16 {
			if entry := start + 12 + 16*i; entry+16 > int64(len(file)) || word(entry+8)+word(entry+12) > int64(len(file)) {
				return errCutShort
			}
		}
	}
	return nil
}

// usedTags are the tables that plain glyphs need, in sorted order. The library is shown no others, so
// they cost no memory and a fault in one does no harm.
var usedTags = []string{"CFF ", "CFF2", "OS/2", "cmap", "fvar", "glyf", "head", "hhea", "hmtx", "kern", "loca", "maxp"}

// A tableSet is the content of a font's tables, by tag.
type tableSet map[string][]byte

func usedTables(loader *opentype.Loader) (_ tableSet, err error) {
	used := tableSet{}
	for _, name := range usedTags {
		if tag := opentype.MustNewTag(name); loader.HasTable(tag) {
			if used[name], err = loader.RawTable(tag); err != nil {
				return nil, fmt.Errorf("table %q: %w", name, err)
			}
		}
	}
	return used, nil
}
