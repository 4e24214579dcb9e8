package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"io"
	"io/fs"
	"sync/atomic"
	"testing"
	"testing/fstest"

	gb "github.com/plateau/plateau/internal/gltfbuild"
)

// A rangeFS counts the bytes that are read, which must be by range.
type rangeFS struct {
	fstest.MapFS
	bytes *atomic.Int64
}

type rangeFile struct {
	fs.File
	bytes *atomic.Int64
}

func (r rangeFS) Open(name string) (fs.File, error) {
	file, err := r.MapFS.Open(name)
	return rangeFile{file, r.bytes}, err
}

func (f rangeFile) Read([]byte) (int, error) { return 0, errors.New("it is read whole") }

func (f rangeFile) ReadAt(p []byte, offset int64) (int, error) {
	f.bytes.Add(int64(len(p)))
	return f.File.(io.ReaderAt).ReadAt(p, offset)
}

func fileWithImages(images ...[]byte) *gb.File {
	f := &gb.File{}
	quad := f.Quad()
	for _, data := range images {
		material := gb.Unlit(1, 1, 1, 1)
		material.PBR.BaseColorMap = f.AddMap(gb.Image{BufferView: new(f.AddView(data))})
		quad.Material = new(f.AddMaterial(material))
		f.AddNode(gb.Node{Mesh: new(f.AddMesh(quad))})
	}
	return f
}

func TestAStreamedGLBIsReadByRangeAndChargedOnlyForItsTails(t *testing.T) {
	const side, mips, bodyBytes = 1024, 11, (256*256*4-1)/3*8 + 16
	header := [32]uint32{0x20534444, 124, 0x21007, side, side, 7: mips, 19: 32, 4, 0x31545844, 27: 0x401008}
	dds, _ := binary.Append(nil, binary.LittleEndian, header)
	dds = append(dds, make([]byte, bodyBytes)...)
	data := fileWithImages(dds, dds, dds).GLB()
	files := rangeFS{fstest.MapFS{"a.glb": {Data: data}}, new(atomic.Int64)}
	doc, err := Read(t.Context(), files, "a.glb", Options{Streamed: true, Strict: true, Limits: Limits{DecodedBytes: 1 << 20, FileBytes: 1 << 20}})
	if err != nil {
		t.Fatal(err)
	}
	if pixels := doc.Images[2].Pixels; pixels.Width != 64 || pixels.Source.Width != side || files.bytes.Load() > int64(len(data)/100) {
		t.Errorf("it kept a side of %d, and read %d bytes of %d", pixels.Width, files.bytes.Load(), len(data))
	}
}

func TestADamagedFileIsRefusedAlikeWhenStreamed(t *testing.T) {
	f := fileWithImages(gb.PNG(gb.Checker(96, 2, color.NRGBA{A: 255}, color.NRGBA{R: 255})))
	for _, whole := range [][]byte{f.GLB(), f.GLTF()} {
		for at := 0; at < len(whole); at += 1 + at/40 {
			flipped := append([]byte(nil), whole...)
			flipped[at] ^= 4
			for _, data := range [][]byte{whole[:at], flipped} {
				_, want := readBytes(data, Options{})
				if _, err := readBytes(data, Options{Streamed: true}); fmt.Sprint(err) != fmt.Sprint(want) {
					t.Fatalf("with damage at %d: got %v, want %v", at, err, want)
				}
			}
		}
	}
}
