package main

import (
	"context"
	"io/fs"
	"maps"
	"sync"
	"time"
)

const watchInterval = 200 * time.Millisecond

// A stamp tells one version of a file from another. It is zero for a file that is missing, and for a folder.
type stamp struct{ bytes, modifiedNanos int64 }

// watchedFiles is a file system that remembers each file that it was asked for, as that file then was.
type watchedFiles struct {
	fsys   fs.FS
	mu     sync.Mutex // Images are read in parallel.
	stamps map[string]stamp
}

func (w *watchedFiles) stampOf(name string) stamp {
	info, err := fs.Stat(w.fsys, name)
	if err != nil || info.IsDir() {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// note comes before a read, so that a write during the read counts as a change.
func (w *watchedFiles) note(name string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, known := w.stamps[name]; !known {
		w.stamps[name] = w.stampOf(name)
	}
}

// Open implements fs.FS.
func (w *watchedFiles) Open(name string) (fs.File, error) {
	w.note(name)
	return w.fsys.Open(name)
}

// Stat implements fs.StatFS.
func (w *watchedFiles) Stat(name string) (fs.FileInfo, error) {
	w.note(name)
	return fs.Stat(w.fsys, name)
}

// awaitChange returns once a file has changed and all have then held still for an interval. It reports false if ctx ends first.
func (w *watchedFiles) awaitChange(ctx context.Context) bool {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	last := maps.Clone(w.stamps)
	for changed := false; ; {
		select {
		case <-ctx.Done():
			return false
		case <-ticker.C:
		}
		still := true
		for name, before := range last {
			if now := w.stampOf(name); now != before {
				last[name], still, changed = now, false, true
			}
		}
		if changed && still {
			return true
		}
	}
}
