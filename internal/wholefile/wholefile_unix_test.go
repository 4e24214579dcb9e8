//go:build unix

package wholefile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFailedWriteLeavesTheFolderAsItWas(t *testing.T) {
	folder := t.TempDir()
	earlier := filepath.Join(folder, "earlier.png")
	check(t, Write(earlier, []byte("whole")))
	var usual syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	for _, path := range []string{earlier, filepath.Join(folder, "new.png")} {
		check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
		err := Write(path, make([]byte, 2<<20))
		check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
		if !errors.Is(err, syscall.EFBIG) || !strings.Contains(err.Error(), path+":") {
			t.Errorf("%s: got %v", path, err)
		}
	}
	data, _ := os.ReadFile(earlier)
	if files, _ := os.ReadDir(folder); string(data) != "whole" || len(files) != 1 {
		t.Errorf("the file has %d bytes, and the folder has %v", len(data), files)
	}
}

func TestLinksPermissionsAndPipesAreKept(t *testing.T) {
	folder := t.TempDir()
	file, link, pipe := filepath.Join(folder, "file"), filepath.Join(folder, "link"), filepath.Join(folder, "pipe")
	check(t, os.WriteFile(file, []byte("old"), 0o600))
	check(t, os.Symlink("file", link))
	check(t, Write(link, []byte("new")))
	data, _ := os.ReadFile(file)
	if info, _ := os.Stat(file); string(data) != "new" || info.Mode() != 0o600 {
		t.Errorf("the file has %q and the mode %v", data, info.Mode())
	}

	check(t, syscall.Mkfifo(pipe, 0o600))
	reader, err := os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	check(t, err)
	defer reader.Close()
	check(t, Write(pipe, []byte("new")))
	if n, err := reader.Read(data); n != 3 {
		t.Errorf("the pipe gave %d bytes: %v", n, err)
	}
}
