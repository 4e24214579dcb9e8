package procmem

import (
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
)

func TestMappedFollowsPages(t *testing.T) {
	if raceDetector {
		t.Skip("the meter is unavailable under the race detector")
	}
	const bytes = 4 << 20
	read := reader(t, MappedBytes)
	before := read()
	pages, err := Map(bytes)
	if err != nil {
		t.Fatal(err)
	}
	grown := read() - before
	pages.Unmap()
	if left := read() - before; max(grown-bytes, bytes-grown, left, -left) > MappedNoiseBytes {
		t.Errorf("grew by %d B for %d, and %d B stayed", grown, bytes, left)
	}
}

func TestOpenFilesAreCountedAndNamed(t *testing.T) {
	read := reader(t, OpenFiles)
	read()
	folder, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(folder, "level one.pak")
	open := func() {
		file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o666)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = file.Close() })
	}
	open() // The first file has the runtime open its poller.
	before := read()
	const more = 200
	for range more {
		open()
	}
	FootprintBytes()
	MappedFiles()
	Threads()
	// On Windows, each thread that Go starts has handles too.
	if grown := read() - before; grown < more || grown > more && runtime.GOOS != "windows" {
		t.Errorf("grew by %d for %d files", grown, more)
	}
	if got := FilePaths()[path]; got != more+1 {
		t.Errorf("the file is open %d times, want %d", got, more+1)
	}
}

func TestAPipeIsNamedByItsType(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows calls a pipe a file")
	}
	before := FilePaths()["pipe"]
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	defer w.Close()
	if paths := FilePaths(); paths["pipe"] != before+2 {
		t.Errorf("there were %d pipes, and now %v", before, paths)
	}
}

// The main thread is kept from onNewThreads, since Go would disown it instead of ending it.
func init() { runtime.LockOSThread() }

// onNewThreads runs work on so many threads at once, which stay until the returned function ends them.
func onNewThreads(count int, work func()) (end func()) {
	var started, ended sync.WaitGroup
	release := make(chan struct{})
	started.Add(count)
	for range count {
		ended.Go(func() {
			runtime.LockOSThread()
			work()
			started.Done()
			<-release
		})
	}
	started.Wait()
	return func() { close(release); ended.Wait() }
}

func nativeThreads() (int64, bool) {
	_, native, ok := Threads()
	return native, ok
}

func startThreads(t *testing.T, count int) []Thread {
	started := make([]Thread, count)
	for i := range started {
		var err error
		if started[i], err = StartThread(); err != nil {
			t.Fatal(err)
		}
	}
	return started
}

func TestNativeThreadsAreCounted(t *testing.T) {
	read := reader(t, nativeThreads)
	before := read()
	started := startThreads(t, 7)
	grown := read() - before
	EndThreads(started)
	if left := read() - before; grown != 7 || left != 0 {
		t.Errorf("grew by %d for 7 threads, and %d stayed", grown, left)
	}
}

func TestGosThreadsAreNeverNativeEvenAsTheyStartAndEnd(t *testing.T) {
	read := reader(t, nativeThreads)
	before := read()
	end := onNewThreads(30, func() {})
	if all, native, _ := Threads(); all < native+30 {
		t.Errorf("%d threads in all, and %d native", all, native)
	}
	end()
	for range 30 {
		done := make(chan struct{})
		go func() { onNewThreads(5, func() {})(); close(done) }()
		for running := true; running; {
			select {
			case <-done:
				running = false
			default:
			}
			if native := read(); native != before {
				t.Fatalf("%d native threads, want %d", native, before)
			}
		}
	}
}
