package vkmem

import (
	"runtime"
	"testing"

	"github.com/plateau/plateau/internal/procmem"
)

func TestHeapBytesSeesBothHeaps(t *testing.T) {
	const size, slack = 16 << 20, 2 << 20
	runtime.GC()
	before, want := HeapBytes(), int64(size)
	kept := make([]byte, size)
	if _, ok := procmem.CHeapBytes(); ok {
		defer procmem.Malloc(size).Free()
		want += size
	}
	if got := HeapBytes() - before; got < want-slack || got > want+slack {
		t.Errorf("grew by %d B, want about %d B", got, want)
	}
	runtime.KeepAlive(kept)
}

func BenchmarkHeapBytes(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		HeapBytes()
	}
}
