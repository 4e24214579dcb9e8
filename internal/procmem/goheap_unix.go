//go:build linux || darwin

package procmem

import (
	"os"
	"sync"
	"unsafe"
)

// A span is a range of addresses, without its end.
type span struct{ start, end uint64 }

func (s span) bytes() int64 { return int64(s.end - s.start) }

func (s span) contains(address uint64) bool { return s.start <= address && address < s.end }

// The runtime counts its own mappings by the size that it asked for, and the system rounds them up
// to pages. These are the sizes in Go 1.26 that are not whole pages.
const (
	goArenaBytes       = 64 << 20
	goArenaRecordBytes = 69648      // runtime.heapArena, one for each arena.
	goProfileHashBytes = 179999 * 8 // runtime.buckhashArray, made at the first sample of a profile.
)

// onGoHeap is made by a call, since the linker would place a plain new(int64) in the data segment.
var onGoHeap = sync.OnceValue(func() *int64 { return new(int64) })

// goHeapFinder finds the run of adjacent mappings that is the Go heap, with its reserved ends.
type goHeapFinder struct{ run, heap span }

// add takes each of the process's mappings, in the order of their addresses.
func (f *goHeapFinder) add(s span) {
	if s.start != f.run.end {
		f.run.start = s.start
	}
	f.run.end = s.end
	if f.run.contains(uint64(uintptr(unsafe.Pointer(onGoHeap())))) {
		f.heap = f.run
	}
}

// withoutRuntime takes the Go runtime's mappings from a total.
func (f *goHeapFinder) withoutRuntime(bytes int64, counts runtimeCounts) int64 {
	page := int64(os.Getpagesize())
	padding := func(size int64) int64 { return -size & (page - 1) }
	bytes -= counts.mappedBytes + f.heap.bytes()/goArenaBytes*padding(goArenaRecordBytes)
	if counts.profileBytes >= goProfileHashBytes {
		bytes -= padding(goProfileHashBytes)
	}
	// What is left of a page is the padding of the runtime's list of spans.
	return bytes &^ (page - 1)
}
