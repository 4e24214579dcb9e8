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

// A decoding is a file being read on a goroutine of its own. The zero decoding never finishes.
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
	done := make(chan decoded, 1) // so that a file nobody waits for any more is dropped
	go func() {
		defer cancel()
		doc, err := decode(ctx, path)
		done <- decoded{doc, err}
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
func decode(ctx context.Context, path string) (*model.Document, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	root := filepath.VolumeName(absolute) + string(filepath.Separator)
	name := filepath.ToSlash(strings.TrimPrefix(absolute, root))
	doc, err := model.Decode(ctx, os.DirFS(root), name)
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
