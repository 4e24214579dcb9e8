package procmem

import (
	"cmp"
	"os"
	"slices"
	"sync"
	"syscall"
	"unsafe"
)

// peek reads the process's own memory through the kernel, so that an address which another thread
// has just unmapped gives no words instead of a fault. It returns the words that it could read.
func peek(address uint64, words []uint64) []uint64 {
	n, err := syscall.Pread(proc().mem, unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 8*len(words)), int64(address))
	if err != nil {
		return nil
	}
	return words[:n/8]
}

// mallocHeapBytes is the size and the alignment of the heaps that make up glibc's arenas for threads.
const mallocHeapBytes = 64 << 20

// mallocArenaBytes is how much of an anonymous mapping belongs to such heaps. The sum in mallinfo2
// will not do, since a heap that is trimmed stays mapped.
func mallocArenaBytes(s span) (bytes int64) {
	page := uint64(os.Getpagesize())
	for start := (s.start + mallocHeapBytes - 1) &^ (mallocHeapBytes - 1); start < s.end; start += mallocHeapBytes {
		var header [4]uint64 // struct heap_info
		peek(start, header[:])
		arena, previous, used, accessible := header[0], header[1], header[2], header[3]
		// An arena's state follows the header of its first heap.
		if arena%mallocHeapBytes != 0 && arena%mallocHeapBytes < page && previous%mallocHeapBytes == 0 &&
			0 < used && used <= accessible && accessible <= mallocHeapBytes && accessible%page == 0 {
			bytes += int64(min(accessible, s.end-start))
		}
	}
	return bytes
}

// stackLists is the address of glibc's list of the stacks in use, or 0 before glibc 2.34. glibc
// publishes its place for debuggers, as a size, a count and an offset.
var stackLists = sync.OnceValue(func() uint64 {
	globals, field := symbol("_rtld_global"), symbol("_thread_db_rtld_global__dl_stack_used")
	var offset [1]uint64
	if globals == 0 || field == 0 || len(peek(uint64(field)+4, offset[:])) == 0 {
		return 0
	}
	return uint64(globals) + offset[0]>>32
})

// cachedStacksOffset leads from that list to the one of stacks that are kept for new threads.
const cachedStacksOffset = 32

// These are guarded by meters.
var (
	stackSpans  [1 << 15]span
	threadWords [256]uint64
)

// threadStacks returns the stacks that glibc has mapped, in the order of their addresses.
func threadStacks() ([]span, bool) {
	if stackLists() == 0 {
		return nil, false
	}
	// A walk can go wrong when another thread moves a stack from one list to the
	// other, so it is retried.
	for range maxPolls {
		if stacks, ok := appendStacks(stackSpans[:0], stackLists()); ok {
			if stacks, ok = appendStacks(stacks, stackLists()+cachedStacksOffset); ok {
				slices.SortFunc(stacks, func(a, b span) int { return cmp.Compare(a.start, b.start) })
				return stacks, true
			}
		}
		sleep(pollInterval)
	}
	return nil, false
}

// appendStacks walks a circular list whose nodes are in the threads' descriptors.
func appendStacks(stacks []span, head uint64) ([]span, bool) {
	for words := peek(head, threadWords[:1]); len(words) > 0 && len(stacks) < cap(stacks); {
		node := words[0]
		if node == head {
			return stacks, true
		}
		words = peek(node, threadWords[:])
		stack, ok := stackAround(node, words)
		if !ok {
			break
		}
		stacks = append(stacks, stack)
	}
	return nil, false
}

// stackAround finds the stack's address and size among the words of a thread's descriptor, whose
// layout varies. They are the first pair that starts on a page and encloses the descriptor itself.
func stackAround(descriptor uint64, words []uint64) (span, bool) {
	page := uint64(os.Getpagesize())
	for i := 1; i < len(words); i++ {
		start, size := words[i-1], words[i]
		if stack := (span{start, start + size}); start != 0 && start%page == 0 && size < start && stack.contains(descriptor) {
			stack.end = (stack.end + page - 1) &^ (page - 1)
			return stack, true
		}
	}
	return span{}, false
}
