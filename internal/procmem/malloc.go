package procmem

import (
	"errors"
	"sync"
	"unsafe"
)

// CLibrary holds the addresses of the C library's memory functions.
type CLibrary struct{ Malloc, Free, Memcpy uintptr }

var cLibrary = sync.OnceValues(func() (CLibrary, error) {
	c := CLibrary{Malloc: symbol("malloc"), Free: symbol("free"), Memcpy: symbol("memcpy")}
	if c.Malloc == 0 || c.Free == 0 || c.Memcpy == 0 {
		return CLibrary{}, errors.New("the C library's malloc, free and memcpy were not found")
	}
	return c, nil
})

// LoadCLibrary returns the functions that work on the heap which CHeapBytes measures.
func LoadCLibrary() (CLibrary, error) { return cLibrary() }

// Block is memory on the C heap. The zero Block is empty.
type Block struct {
	start *byte
	bytes int
}

// Malloc takes zeroed memory from the C heap. The Block is empty if there is none to be had.
func Malloc(bytes int) Block {
	c, err := cLibrary()
	if err != nil || bytes <= 0 {
		return Block{}
	}
	meters.Lock()
	address := call(c.Malloc, uintptr(bytes))
	meters.Unlock()
	if address == 0 {
		return Block{}
	}
	b := Block{start: *(**byte)(unsafe.Pointer(&address)), bytes: bytes}
	clear(b.Bytes())
	return b
}

// FillMallocCaches fills the caches that malloc keeps for the calling thread. glibc counts a cached
// block as in use, so CHeapBytes repeats only while the caches are equally full. It does not allocate.
func FillMallocCaches() {
	const smallestBytes, largestBytes, stepBytes = 24, 1032, 16
	// A cache holds seven blocks, but a block that was not worth splitting goes to a larger size's.
	var blocks [24]Block
	for size := smallestBytes; size <= largestBytes; size += stepBytes {
		for i := range blocks {
			blocks[i] = Malloc(size)
		}
		for _, b := range blocks {
			b.Free()
		}
	}
}

// Bytes returns the block's memory, which is valid until Free.
func (b Block) Bytes() []byte { return unsafe.Slice(b.start, b.bytes) }

// Free gives the block back, and may be called once. Freeing an empty Block does nothing.
func (b Block) Free() {
	if b.start == nil {
		return
	}
	c, _ := cLibrary() // A block exists only if the library loaded.
	meters.Lock()
	defer meters.Unlock()
	call(c.Free, uintptr(unsafe.Pointer(b.start)))
}

// A ThreadID tells a thread from the others that are alive.
type ThreadID uint64

var pthreadSelf = sync.OnceValue(func() uintptr { return symbol("pthread_self") })

// CurrentThread identifies the calling thread. It is 0 on Windows, where malloc has no caches for threads.
func CurrentThread() ThreadID {
	if pthreadSelf() == 0 {
		return 0
	}
	meters.Lock()
	defer meters.Unlock()
	return ThreadID(call(pthreadSelf()))
}
