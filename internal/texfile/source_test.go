package texfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"testing"
	"testing/fstest"
	"time"
)

// A countedFS counts the bytes that are read. Its files can seek only if it says so.
type countedFS struct {
	fstest.MapFS
	seeks bool
	bytes int
}

type countedFile struct {
	fs.File
	from *countedFS
}

func (c *countedFS) Open(name string) (fs.File, error) {
	file, err := c.MapFS.Open(name)
	if err != nil || !c.seeks {
		return countedFile{file, c}, err
	}
	return struct {
		countedFile
		io.Seeker
	}{countedFile{file, c}, file.(io.Seeker)}, nil
}

func (f countedFile) Read(p []byte) (int, error) {
	n, err := f.File.Read(p)
	f.from.bytes += n
	return n, err
}

func filesWithMips(t *testing.T) map[string][]byte {
	var levels [][]byte
	for side := 512; side > 0; side /= 2 {
		levels = append(levels, counting(BC1.LayerBytes(side, side) + side)[side:])
	}
	basis, err := os.ReadFile("../basis/testdata/etc1s_large.ktx2")
	if err != nil {
		t.Fatal(err)
	}
	const bc1 = 133
	return map[string][]byte{
		"dds":   slices.Concat(ddsOf(512, 512, 10, fourCC("DXT1")), slices.Concat(levels...)),
		"ktx2":  ktx2Of(bc1, 512, 512, levels...).bytes(),
		"basis": basis,
	}
}

func TestStoredMipsAreReadByRange(t *testing.T) {
	for name, data := range filesWithMips(t) {
		for _, seeks := range []bool{true, false} {
			files := &countedFS{MapFS: fstest.MapFS{name: {Data: data}}, seeks: seeks}
			whole, _ := Decode(data, Limits{})
			tail, err := ReadStreamed(t.Context(), files, name, Limits{})
			if err != nil || tail.Source == nil || max(tail.Width, tail.Height) > tailSide {
				t.Fatalf("%s: got %+v, %v", name, tail, err)
			}
			if seeks && name != "basis" && files.bytes > len(data)/20 {
				t.Errorf("%s: loading read %d bytes of %d", name, files.bytes, len(data))
			}
			for level := range tail.Source.Tail + 1 {
				mips, err := tail.Source.Read(t.Context(), level, true, nil)
				if err != nil {
					t.Fatal(name, err)
				}
				what := fmt.Sprint(name, " from level ", level)
				sameBytes(t, what, slices.Concat(mips.Image.Levels...), slices.Concat(whole.Levels[level:]...))
				sameBytes(t, what, slices.Concat(mips.Image.Decompress().Levels...), slices.Concat(whole.Decompress().Levels[level:]...))
			}
		}
	}
}

func TestAChangedContainerIsNoticed(t *testing.T) {
	data := filesWithMips(t)["dds"]
	for name, change := range map[string]func(*fstest.MapFile){
		"its time":   func(f *fstest.MapFile) { f.ModTime = time.Unix(1, 0) },
		"its length": func(f *fstest.MapFile) { f.Data = f.Data[:len(data)/2] },
		"its header": func(f *fstest.MapFile) { f.Data[0] = 0 },
		"its texels": func(f *fstest.MapFile) { clear(f.Data[ddsHeaderBytes:]) },
	} {
		files := fstest.MapFS{"a": {Data: slices.Clone(data)}}
		tail, _ := ReadStreamed(t.Context(), files, "a", Limits{})
		change(files["a"])
		if _, err := tail.Source.Read(t.Context(), 0, true, nil); !errors.Is(err, ErrChanged) {
			t.Errorf("after a change of %s: %v", name, err)
		}
	}
}

func TestStreamingRefusesWhatDecodingRefuses(t *testing.T) {
	for name, data := range fileOfEachKind() {
		for length := range len(data) + 1 {
			_, want := Decode(data[:length], Limits{})
			if _, err := ReadStreamed(t.Context(), fstest.MapFS{"a": {Data: data[:length]}}, "a", Limits{}); fmt.Sprint(err) != fmt.Sprint(want) {
				t.Fatalf("%s cut at %d: got %v, want %v", name, length, err, want)
			}
		}
	}
}
