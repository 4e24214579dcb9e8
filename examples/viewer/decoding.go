package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plateau/plateau/model"
)

// A decoding reads a file on a goroutine of its own, and again whenever it or a file that it names changes, until it
// is stopped. The zero decoding never gives anything.
type decoding struct {
	path   string
	done   chan decoded
	cancel context.CancelFunc
}

type decoded struct {
	doc *model.Document
	err error
}

func startDecoding(path string) decoding {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan decoded)
	go func() {
		for again := true; again; {
			files := &watchedFiles{stamps: map[string]stamp{}}
			doc, err := decode(ctx, path, files)
			select {
			case done <- decoded{doc, err}:
			case <-ctx.Done():
			}
			again = files.awaitChange(ctx)
		}
	}()
	return decoding{path, done, cancel}
}

func (d *decoding) stop() {
	if d.cancel != nil {
		d.cancel()
	}
	*d = decoding{}
}

// decode reads from the whole volume, so that a model can reach the folders above it.
func decode(ctx context.Context, path string, files *watchedFiles) (*model.Document, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	root := filepath.VolumeName(absolute) + string(filepath.Separator)
	name := filepath.ToSlash(strings.TrimPrefix(absolute, root))
	files.fsys = os.DirFS(root)
	doc, err := model.Decode(ctx, files, name)
	if err != nil {
		return nil, errors.New(strings.Replace(err.Error(), name, path, 1))
	}
	return doc, nil
}

// chooseModel picks from files that were dropped together, as a .gltf often is with its images.
func chooseModel(paths []string) string {
	return paths[max(0, slices.IndexFunc(paths, func(path string) bool {
		extension := strings.ToLower(filepath.Ext(path))
		return extension == ".gltf" || extension == ".glb"
	}))]
}
