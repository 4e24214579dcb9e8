package vkmem

import (
	"runtime/metrics"
	"sync"

	"github.com/plateau/plateau/internal/procmem"
)

// HeapBytes is the C heap in use plus Go's heap objects, or Go's alone where the C heap is
// unavailable. Go's part includes garbage that has not been collected yet.
//
// It allocates nothing, starts no collection, and is cheap enough to call every frame.
func HeapBytes() int64 {
	bytes, _ := goHeapBytes()
	if c, ok := procmem.CHeapBytes(); ok {
		bytes += c
	}
	return bytes
}

// Samples on the stack would escape into metrics.Read.
var goHeap = struct {
	sync.Mutex
	samples [2]metrics.Sample
}{samples: [...]metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}}}

func goHeapBytes() (objects, live int64) {
	goHeap.Lock()
	defer goHeap.Unlock()
	metrics.Read(goHeap.samples[:])
	return int64(goHeap.samples[0].Value.Uint64()), int64(goHeap.samples[1].Value.Uint64())
}
