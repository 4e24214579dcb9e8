package procmem

import (
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"testing"

	"golang.org/x/sys/unix"
)

// mappedSince returns a function that fails the test unless the meter has grown by just so much.
func mappedSince(t *testing.T) (expect func(bytes int, when string)) {
	if raceDetector {
		t.Skip("the meter is unavailable under the race detector")
	}
	read := reader(t, MappedBytes)
	before := read()
	return func(bytes int, when string) {
		t.Helper()
		if grown := read() - before; grown != int64(bytes) {
			t.Fatalf("%s: grew by %d B, want %d", when, grown, bytes)
		}
	}
}

func mapMemory(t *testing.T, file, bytes, protection, flags int) {
	memory, err := unix.Mmap(file, 0, bytes, protection, flags)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(memory) })
}

func TestMappedCountsEveryPageThatCanBeUsed(t *testing.T) {
	expect, page, total := mappedSince(t), os.Getpagesize(), 0
	const readWrite, private = unix.PROT_READ | unix.PROT_WRITE, unix.MAP_PRIVATE | unix.MAP_ANON
	for _, m := range []struct{ bytes, protection, flags int }{
		{page, readWrite, private},
		{page, readWrite, unix.MAP_SHARED | unix.MAP_ANON},
		{page, unix.PROT_READ | unix.PROT_EXEC, private},
		{8 << 20, readWrite, private | unix.MAP_STACK},
		{2 * mallocHeapBytes, readWrite, private | unix.MAP_NORESERVE},
	} {
		mapMemory(t, -1, m.bytes, m.protection, m.flags)
		mapMemory(t, -1, page, unix.PROT_NONE, private)
		total += m.bytes
		expect(total, "after a mapping and a guard page")
	}
	// These cannot merge, so their lines fill the buffer several times.
	for i := range 2000 {
		mapMemory(t, -1, page, unix.PROT_READ|i%2*unix.PROT_WRITE, private)
	}
	expect(total+2000*page, "after many mappings")
}

func TestAMappedFileIsCountedAndNamed(t *testing.T) {
	expect, bytes := mappedSince(t), 3*os.Getpagesize()
	file, err := os.Create(filepath.Join(t.TempDir(), "level one.pak"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for range 2 {
		mapMemory(t, int(file.Fd()), bytes, unix.PROT_READ, unix.MAP_SHARED)
	}
	expect(2*bytes, "after two views")
	if got := MappedFiles()[file.Name()]; got != int64(2*bytes) {
		t.Errorf("%d B are mapped from the file, want %d", got, 2*bytes)
	}
}

func TestMappedHoldsStillWhileTheGoHeapGrows(t *testing.T) {
	expect := mappedSince(t)
	var kept [][]byte
	for range 10 {
		// Each of these takes a span, and 62,000 spans make the runtime's list of them an odd size.
		for range 7000 {
			kept = append(kept, make([]byte, 8<<10))
		}
		expect(0, "after small objects")
	}
	kept = append(kept, make([]byte, 5*goArenaBytes))
	expect(0, "after several arenas at once")
	runtime.KeepAlive(kept)
	debug.FreeOSMemory()
	expect(0, "after the heap was given back")
}

func TestMappedLeavesOutTheStacksOfNativeThreads(t *testing.T) {
	expect := mappedSince(t)
	started := startThreads(t, 20)
	expect(0, "after threads started")
	EndThreads(started)
	expect(0, "after they ended")
}

func TestMappedHoldsStillWhileGoStartsAndEndsThreads(t *testing.T) {
	expect := mappedSince(t)
	for count := range 20 {
		end := onNewThreads(count, func() { Malloc(100).Free() })
		expect(0, "after threads started")
		end()
		expect(0, "while they end")
	}
}

func TestMappedHoldsStillWhileMallocGrowsAndTrims(t *testing.T) {
	expect := mappedSince(t)
	// Small blocks fill more than one heap of an arena, and large ones are mapped one by one.
	for _, blockBytes := range []int{50 << 10, 200<<10 + 1, 40 << 20} {
		var blocks []Block
		end := onNewThreads(1, func() {
			for range (mallocHeapBytes + 20<<20) / blockBytes {
				blocks = append(blocks, Malloc(blockBytes))
			}
		})
		expect(0, "after malloc")
		for i := len(blocks) - 1; i >= 0; i-- {
			blocks[i].Free()
			if i%400 == 0 {
				expect(0, "after free")
			}
		}
		end()
	}
}

func BenchmarkMappedBytes(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		MappedBytes()
	}
}
