// Package hostalloc counts the host memory that a Vulkan driver takes through VkAllocationCallbacks.
//
// Drivers call back from their own threads, several times a draw. The callbacks are therefore C-ABI
// routines in assembly that never enter Go, and their counters lie in C memory.
package hostalloc

import (
	"errors"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/plateau/plateau/internal/procmem"
)

// The addresses of the routines, set in assembly.
var allocateAddress, reallocateAddress, releaseAddress uintptr

// header lies just before each allocation.
//
//nolint:unused // Only the assembly uses the fields.
type header struct {
	size   uint64
	offset uint32 // From the start of malloc's block to the allocation.
	cell   uint32 // The index into shared.cells. Its low bits are the size class.
}

// shared is the C memory that the routines work on.
type shared struct {
	malloc, free, memcpy uintptr
	liveBytes, peakBytes int64
	allocations, frees   [SizeClassCount]int64
	cells                [MaxTags][ScopeCount][SizeClassCount]int64
	tags                 [MaxTags]tagged
}

// tagged is a VkAllocationCallbacks, followed by what its pUserData leads to.
type tagged struct {
	userData                      uintptr // The address of this struct.
	allocate, reallocate, release uintptr
	_                             [2]uintptr // The optional notifications stay null.
	owner                         uintptr    // The address of shared.
	firstCell                     uintptr
}

// The assembly takes the header's layout from go_asm.h, and aligns on its size.
var _ [16]byte = [unsafe.Sizeof(header{})]byte{}

// Tracker is a set of callbacks with common counters. Its methods are safe from any goroutine.
type Tracker struct {
	callbacks [MaxTags]uintptr

	mu     sync.Mutex
	block  procmem.Block
	shared *shared   // Nil once closed.
	last   *Counters // Nil until closed.
}

// New makes a Tracker, whose C memory lives until Close.
func New() (*Tracker, error) {
	c, err := procmem.LoadCLibrary()
	if err != nil {
		return nil, err
	}
	block := procmem.Malloc(int(unsafe.Sizeof(shared{})))
	if block.Bytes() == nil {
		return nil, errors.New("the C heap has no room for the allocation counters")
	}
	s := (*shared)(unsafe.Pointer(&block.Bytes()[0]))
	s.malloc, s.free, s.memcpy = c.Malloc, c.Free, c.Memcpy
	t := &Tracker{block: block, shared: s}
	for tag := range s.tags {
		t.callbacks[tag] = uintptr(unsafe.Pointer(&s.tags[tag]))
		s.tags[tag] = tagged{
			userData: t.callbacks[tag],
			allocate: allocateAddress, reallocate: reallocateAddress, release: releaseAddress,
			owner:     uintptr(unsafe.Pointer(s)),
			firstCell: uintptr(tag * ScopeCount * SizeClassCount),
		}
	}
	return t, nil
}

// Callbacks returns the address of the VkAllocationCallbacks for a tag, valid until Close.
// Memory may be freed under any tag, and is taken off the one that allocated it.
func (t *Tracker) Callbacks(tag int) uintptr { return t.callbacks[tag] }

// Read fills dst without allocating. While a driver is at work the reading is not of one instant,
// but its sums always agree with its parts.
func (t *Tracker) Read(dst *Counters) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.shared == nil {
		*dst = *t.last
		return
	}
	t.shared.read(dst)
}

func (s *shared) read(dst *Counters) {
	dst.LiveBytes, dst.Allocations, dst.Frees = 0, 0, 0
	clear(dst.ByScope[:])
	for class := range dst.BySize {
		// Frees are read first, so that they never exceed allocations.
		frees := atomic.LoadInt64(&s.frees[class])
		allocations := atomic.LoadInt64(&s.allocations[class])
		dst.BySize[class].Allocations, dst.BySize[class].Frees = allocations, frees
		dst.Allocations += allocations
		dst.Frees += frees
	}
	for tag := range s.cells {
		for scope := range s.cells[tag] {
			from, to := &s.cells[tag][scope], &dst.Live[tag][scope]
			var sum int64
			for class := range from {
				to[class] = atomic.LoadInt64(&from[class])
				sum += to[class]
			}
			dst.ByScope[scope] += sum
			dst.LiveBytes += sum
		}
	}
	dst.PeakBytes = max(atomic.LoadInt64(&s.peakBytes), dst.LiveBytes)
}

// Close frees the C memory, and keeps the last reading for Read. While a driver still holds an
// allocation it may yet call back, so then the memory is left in place. Closing twice does nothing.
func (t *Tracker) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.shared == nil {
		return
	}
	t.last = new(Counters)
	t.shared.read(t.last)
	if t.last.Allocations == t.last.Frees {
		t.block.Free()
	}
	t.shared, t.block = nil, procmem.Block{}
}
