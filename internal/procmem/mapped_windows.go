package procmem

import (
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// MappedNoiseBytes is how far MappedBytes may move while the program maps nothing. It is a margin
// for the heaps' and the threads' own bookkeeping, and not a measurement.
const MappedNoiseBytes = 256 << 10

const (
	memMapped            = 0x40000   // MEM_MAPPED
	memImage             = 0x1000000 // MEM_IMAGE
	heapSummaryCommitted = 2         // The word of HEAP_SUMMARY that holds cbCommitted.
	threadBlockBytes     = 8 << 10   // A thread's environment block, which is apart from its stack.
)

var (
	processHeaps   = sync.OnceValue(func() uintptr { return symbol("GetProcessHeaps") })
	mappedFileName = sync.OnceValue(func() uintptr { return symbol("K32GetMappedFileNameW") })
)

// These are guarded by meters.
var (
	heaps    [1024]uintptr
	pathText [windows.MAX_LONG_PATH]uint16
)

// An allocation is the regions that one call reserved.
type allocation struct {
	start          uintptr
	committedBytes int64
	kind           uint32
	isStack        bool
}

// eachAllocation visits the allocations that have committed memory.
func eachAllocation(visit func(allocation)) {
	var region windows.MemoryBasicInformation
	var current allocation
	for address := uintptr(0); ; address = region.BaseAddress + region.RegionSize {
		atEnd := windows.VirtualQuery(address, &region, unsafe.Sizeof(region)) != nil
		if atEnd || region.AllocationBase != current.start {
			if current.committedBytes > 0 {
				visit(current)
			}
			current = allocation{start: region.AllocationBase}
		}
		if atEnd {
			return
		}
		if region.State == windows.MEM_COMMIT {
			current.committedBytes += int64(region.RegionSize)
			current.kind = region.Type
			current.isStack = current.isStack || region.Protect&windows.PAGE_GUARD != 0
		}
	}
}

// heapBytes is what all the heaps of the process have committed.
func heapBytes() (bytes int64, ok bool) {
	if heapSummary() == 0 || processHeaps() == 0 {
		return 0, false
	}
	count := int(uint32(call(processHeaps(), uintptr(len(heaps)), uintptr(unsafe.Pointer(&heaps)))))
	if count > len(heaps) {
		return 0, false
	}
	for _, heap := range heaps[:count] {
		meters.out = [len(meters.out)]uint64{heapSummaryBytes}
		call(heapSummary(), heap, 0, uintptr(unsafe.Pointer(&meters.out)))
		bytes += int64(meters.out[heapSummaryCommitted])
	}
	return bytes, bytes > 0
}

// sampleMapped recognises a stack by its guard page, and subtracts what Go and the heaps committed.
func sampleMapped() (sample, bool) {
	others, ok := heapBytes()
	if !ok {
		return sample{}, false
	}
	var total int64
	eachAllocation(func(a allocation) {
		if a.isStack {
			others += threadBlockBytes
		} else {
			total += a.committedBytes
		}
	})
	counts := readRuntime()
	others += counts.mappedBytes - counts.releasedBytes
	return sample{value: total - others, subtracted: others}, true
}

func mappedFiles() map[string]int64 {
	if mappedFileName() == 0 {
		return nil
	}
	files := map[string]int64{}
	eachAllocation(func(a allocation) {
		if a.kind != memMapped && a.kind != memImage {
			return
		}
		length := uint32(call(mappedFileName(), uintptr(windows.CurrentProcess()), a.start, uintptr(unsafe.Pointer(&pathText)), uintptr(len(pathText))))
		if length > 0 {
			files[windows.UTF16ToString(pathText[:length])] += a.committedBytes
		}
	})
	return files
}
