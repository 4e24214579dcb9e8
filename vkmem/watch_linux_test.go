package vkmem

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/plateau/plateau/internal/procmem"
)

func TestWatchNamesAMappedFileAndCountsThreads(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "level.pak"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	warnings, _ := watchPlay(t, WatchConfig{}, 8, func(int) {
		view, err := unix.Mmap(int(file.Fd()), 0, 1<<20, unix.PROT_READ, unix.MAP_SHARED)
		if err != nil {
			t.Error(err)
		}
		t.Cleanup(func() { _ = unix.Munmap(view) })
		go func() {
			runtime.LockOSThread()
			time.Sleep(time.Minute)
		}()
	})
	if _, available := procmem.MappedBytes(); available {
		wantNamed(t, warnings, "mapped_bytes", fmt.Sprintf("mapping %q", file.Name()), "")
	}
	if len(inMeter(warnings, "threads")) == 0 {
		t.Errorf("the warnings are %+v", warnings)
	}
}
