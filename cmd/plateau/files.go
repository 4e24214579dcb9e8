package main

import (
	"context"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// inputs are the files that were looked at for a picture, which must not be written over.
type inputs []fs.FileInfo

func (in inputs) holds(file string) bool {
	info, err := os.Stat(file)
	return err == nil && slices.ContainsFunc(in, func(read fs.FileInfo) bool { return os.SameFile(read, info) })
}

// outputFor chooses where the picture goes. A model often has a texture of its own name.
func (in inputs) outputFor(file, asked string) (string, error) {
	if asked != "" {
		if in.holds(asked) {
			return "", fmt.Errorf("%s is an input: give -o another file", oneLine(asked))
		}
		return asked, nil
	}
	base := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	for in.holds(base + ".png") {
		base += ".render"
	}
	return base + ".png", nil
}

// A volume is a whole disk as a file system, so that a model can reach the folders above it.
type volume struct {
	root string
	// An fs.FS takes only UTF-8, so the parts of the typed path that are not are
	// given aliases.
	aliases map[string]string
	read    *inputs
}

func (v volume) locate(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if original, ok := v.aliases[part]; ok {
			parts[i] = original
		}
	}
	return filepath.Join(v.root, filepath.Join(parts...))
}

func (v volume) Open(name string) (fs.File, error) { return os.Open(v.locate(name)) }

// Stat notes each file, as the readers ask about one before they open it.
func (v volume) Stat(name string) (fs.FileInfo, error) {
	info, err := os.Stat(v.locate(name))
	if err == nil {
		*v.read = append(*v.read, info)
	}
	return info, err
}

// open calls decode on the volume that holds a file. Its error is a refusal that names the file as it was typed.
func open[T any](read *inputs, file string, decode func(context.Context, fs.FS, string) (T, error)) (decoded T, err error) {
	absolute, err := locate(file)
	if err != nil {
		return decoded, err
	}
	v := volume{filepath.VolumeName(absolute) + string(filepath.Separator), map[string]string{}, read}
	name := "."
	for part := range strings.SplitSeq(filepath.ToSlash(strings.TrimPrefix(absolute, v.root)), "/") {
		if part != oneLine(part) {
			v.aliases[url.PathEscape(part)] = part
			part = url.PathEscape(part)
		}
		name = path.Join(name, part)
	}
	if decoded, err = decode(context.Background(), v, name); err != nil {
		// The library's errors start with its package and then the name.
		_, cause, _ := strings.Cut(err.Error(), ": ")
		return decoded, refusal{fmt.Errorf("%s: %s", oneLine(file), strings.TrimPrefix(cause, name+": "))}
	}
	return decoded, nil
}

// locate returns a file's absolute path with the links among its folders followed, since ".." after
// a link leads where the system says, and not to the name before it.
func locate(file string) (string, error) {
	folder, base := filepath.Split(file)
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	if followed, err := filepath.EvalSymlinks(folder); err == nil { // otherwise, reading will say why
		folder = followed
	}
	if filepath.IsLocal(folder) || strings.HasPrefix(folder, "..") {
		return filepath.Join(here, folder, base), err
	}
	return filepath.Abs(filepath.Join(folder, base))
}

// oneLine makes a name fit for a line of text.
func oneLine(name string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' {
			return '?'
		}
		return r
	}, name)
}
