package gltf

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"
)

// A meteredFS counts the bytes that are read from it.
type meteredFS struct {
	fs.FS
	readBytes int
}

type meteredFile struct {
	fs.File
	from *meteredFS
}

func (m *meteredFS) Open(name string) (fs.File, error) {
	file, err := m.FS.Open(name)
	return meteredFile{file, m}, err
}

func (f meteredFile) Read(p []byte) (int, error) {
	n, err := f.File.Read(p)
	f.from.readBytes += n
	return n, err
}

func TestALongFileThatIsNoModelIsNotReadToItsEnd(t *testing.T) {
	const fileBytes = 32 << 20
	files := &meteredFS{FS: fstest.MapFS{"zeros.glb": {Data: make([]byte, fileBytes)}}}
	if _, err := Read(t.Context(), files, "zeros.glb", Options{}); !errors.Is(err, ErrInvalid) || files.readBytes > fileBytes/2 {
		t.Errorf("it read %d bytes to give %v", files.readBytes, err)
	}
}
