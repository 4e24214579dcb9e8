package goheap

import (
	"runtime"
	"strings"
	"sync"
	"testing"
)

var (
	kept, garbage *[48]byte
	pool          sync.Pool
)

func TestReadingHasWhatIsKeptAndNotGarbageOrPools(t *testing.T) {
	defer ProfileAll()()
	kept, garbage = new([48]byte), new([48]byte)
	garbage = nil
	pool.Put(new([4096]byte))
	var got int64
	for stack, bytes := range new(Reader).Read().Bytes {
		if strings.HasSuffix(stack.Frames[0].Function, t.Name()) || stack.Frames[0].Package() == "sync" {
			got += bytes
		}
	}
	if got != int64(len(kept)) || garbage != nil {
		t.Errorf("%d B are kept, want 48", got)
	}
}

func TestGoroutinesAreCountedAtTheirGoStatement(t *testing.T) {
	const started = 1000 // more than the first buffer holds
	done := make(chan struct{})
	defer close(done)
	_, _, line, _ := runtime.Caller(0)
	for range started {
		go func() { <-done }()
	}
	for f, n := range Goroutines() {
		if f.Line == line+2 && f.Outside() && n >= started {
			return
		}
	}
	t.Errorf("got %v", Goroutines())
}
