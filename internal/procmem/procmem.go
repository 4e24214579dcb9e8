// Package procmem reads the memory of the process that Go's runtime does not see: the C heap
// and the operating system's footprint. It needs no cgo, and is safe from any goroutine.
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
