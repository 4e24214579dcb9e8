package gltf

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/plateau/plateau/internal/filerange"
)

// A folder reads the model's file and those around it, each once.
type folder struct {
	fsys       fs.FS
	model, dir string
	budget     *budget
	contents   map[string][]byte
	listings   map[string]map[string][]string // a directory's entries, by their folded names
	supplied   map[string]bool
}

func newFolder(fsys fs.FS, model string, b *budget) folder {
	model = path.Clean(model)
	return folder{
		fsys: fsys, model: model, dir: path.Dir(model), budget: b,
		contents: map[string][]byte{}, listings: map[string]map[string][]string{}, supplied: map[string]bool{},
	}
}

// has reports whether something other than a directory is at name, even if it cannot be read.
func (f *folder) has(name string) bool {
	info, err := fs.Stat(f.fsys, name)
	return err == nil && !info.IsDir() || errors.Is(err, fs.ErrPermission)
}

// locate finds a file without reading it. Its errors leave the naming to the caller.
func (f *folder) locate(name string) (filerange.Range, error) {
	if !fs.ValidPath(name) {
		return filerange.Range{}, place{}.fault(fs.ErrNotExist, "is outside the file system that was given")
	}
	info, err := fs.Stat(f.fsys, name)
	if err != nil {
		return filerange.Range{}, errUnreadable(err)
	}
	if !info.Mode().IsRegular() { // opening a pipe could block for ever
		return filerange.Range{}, place{}.invalid("is not a regular file")
	}
	return filerange.Whole(&filerange.File{FS: f.fsys, Name: strings.Clone(name)}, max(info.Size(), 0)), nil
}

// read returns a whole file. Its errors leave the naming to the caller.
func (f *folder) read(ctx context.Context, name string) ([]byte, error) {
	if data, ok := f.contents[name]; ok {
		return data, nil
	}
	whole, err := f.locate(name)
	if err != nil {
		return nil, err
	}
	left := f.budget.limits.FileBytes - f.budget.readBytes
	tooLong := func() error { return place{}.exceeds("FileBytes", f.budget.limits.FileBytes, "bytes of files") }
	if whole.Length > left {
		return nil, tooLong()
	}
	file, err := f.fsys.Open(name)
	if err != nil {
		return nil, errUnreadable(err)
	}
	defer file.Close()
	const bytesBetweenChecks = 8 << 20
	buffer := bytes.NewBuffer(make([]byte, 0, whole.Length+bytes.MinRead))
	for err == nil {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if _, err = io.CopyN(buffer, file, bytesBetweenChecks); int64(buffer.Len()) > left {
			return nil, tooLong()
		}
		if name == f.model && !mayBeGLTF(buffer.Bytes()) {
			err = io.EOF // its start is enough to say what is wrong
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, errUnreadable(err)
	}
	data := buffer.Bytes()
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return nil, place{}.invalid("is a Git LFS pointer, not the file itself; run git lfs pull")
	}
	f.budget.readBytes += int64(len(data))
	f.contents[name] = data
	return data, nil
}

func errUnreadable(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return place{}.fault(fs.ErrNotExist, "file not found")
	}
	return place{}.fault(errors.Join(ErrInvalid, err), "cannot be read: %s", oneLine(err.Error()))
}

// fold makes names equal that differ only in case, or in how their accents are composed.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// alike returns the files whose paths fold to the same as name. The model's own folders are taken as spelled.
func (f *folder) alike(name string) []string {
	start := f.dir
	for start != "." && !strings.HasPrefix(name, start+"/") {
		start = path.Dir(start)
	}
	found := []string{start}
	for segment := range strings.SplitSeq(strings.TrimPrefix(name, start+"/"), "/") {
		var next []string
		for _, dir := range found {
			next = append(next, f.list(dir)[fold(segment)]...)
		}
		found = next
	}
	var files []string
	for _, name := range found {
		if f.has(name) {
			files = append(files, name)
		}
	}
	return files
}

func (f *folder) list(dir string) map[string][]string {
	listing, ok := f.listings[dir]
	if ok {
		return listing
	}
	listing = map[string][]string{}
	if info, err := fs.Stat(f.fsys, dir); err == nil && info.IsDir() {
		entries, _ := fs.ReadDir(f.fsys, dir) // what cannot be listed offers no match
		for _, entry := range entries {
			key := fold(entry.Name())
			listing[key] = append(listing[key], path.Join(dir, entry.Name()))
		}
	}
	f.listings[dir] = listing
	return listing
}
