// Package procmem reads what the process holds that Go's runtime does not see: the C heap, mapped
// memory, open files, threads and the operating system's footprint. It needs no cgo, and is safe
// from any goroutine.
package procmem

import (
	"sync"

	"github.com/plateau/plateau/internal/ccall"
)

// meters guards the buffers that C writes into. They are package variables because C must never be
// given an address on a goroutine's stack, and because a reading may not allocate.
var meters struct {
	sync.Mutex
	caller ccall.Caller
	out    [16]uint64
}

// call runs a C function. The caller holds meters.
func call(function uintptr, args ...uintptr) uintptr {
	return meters.caller.Call(function, args)
}

// CHeapBytes returns the bytes that malloc has handed out and not had back.
// It returns false where the C library cannot say, as with musl. It does not allocate.
func CHeapBytes() (int64, bool) {
	meters.Lock()
	defer meters.Unlock()
	return cHeapBytes()
}

// FootprintBytes returns the memory that the operating system charges to the process: the resident
// set on Linux, phys_footprint on macOS and PrivateUsage on Windows. It does not allocate.
func FootprintBytes() (int64, bool) {
	meters.Lock()
	defer meters.Unlock()
	return footprintBytes()
}

// MappedBytes returns the memory that the program and its libraries have mapped for themselves,
// from files or not. It leaves out what other meters count (the Go runtime's memory, malloc's, and
// the stacks of threads) and address space that is only reserved. Only its changes mean anything.
//
// A reading that differs from the last is confirmed first, which takes from 1 to 50 ms.
// It does not allocate.
func MappedBytes() (int64, bool) {
	if raceDetector {
		return 0, false
	}
	s, ok := mapped.read(sampleMapped)
	return s.value, ok
}

// MappedFiles returns the bytes that are mapped from each file, by its path. It is nil if unknown.
func MappedFiles() map[string]int64 {
	meters.Lock()
	defer meters.Unlock()
	return mappedFiles()
}

// OpenFiles returns the number of open descriptors, or of handles on Windows, without those of this
// package. It does not allocate.
func OpenFiles() (int64, bool) {
	meters.Lock()
	defer meters.Unlock()
	return openFiles()
}

// FilePaths counts what OpenFiles counts by path, or by a type such as "socket" where there is no
// path. It is nil if unknown.
func FilePaths() map[string]int64 {
	meters.Lock()
	defer meters.Unlock()
	return filePaths()
}

// Threads returns the number of the process's threads, and how many of them the Go runtime did not
// start. A change is confirmed as that of MappedBytes is. It does not allocate.
//
// The main thread becomes native for good if a goroutine ends while it is locked to that thread.
func Threads() (all, native int64, ok bool) {
	s, ok := threads.read(sampleThreads)
	return s.value + s.subtracted, s.value, ok
}

func sampleThreads() (sample, bool) {
	all, ok := threadCount()
	ofGo := readRuntime().threads
	return sample{value: all - ofGo, subtracted: ofGo}, ok
}
