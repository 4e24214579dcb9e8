package procmem

import (
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Both structs begin with their own size.
const (
	heapSummaryBytes     = 40 // sizeof(HEAP_SUMMARY)
	heapSummaryAllocated = 1  // The word that holds cbAllocated.
	countersBytes        = 80 // sizeof(PROCESS_MEMORY_COUNTERS_EX)
	countersPrivateUsage = 9  // The word that holds PrivateUsage.
)

// symbol finds a function of the C runtime or the kernel. It is 0 if missing.
func symbol(name string) uintptr {
	for _, library := range []string{"ucrtbase.dll", "kernel32.dll", "kernelbase.dll", "ntdll.dll"} {
		if function := windows.NewLazySystemDLL(library).NewProc(name); function.Find() == nil {
			return function.Addr()
		}
	}
	return 0
}

var (
	heapSummary = sync.OnceValue(func() uintptr {
		// Wine exports a stub of this name, which ends the process that calls it.
		if windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil {
			return 0
		}
		return symbol("HeapSummary")
	})
	mallocHeap        = sync.OnceValue(func() uintptr { return symbol("_get_heap_handle") })
	processMemoryInfo = sync.OnceValue(func() uintptr { return symbol("K32GetProcessMemoryInfo") })
)

func cHeapBytes() (int64, bool) {
	if heapSummary() == 0 || mallocHeap() == 0 {
		return 0, false
	}
	meters.out = [len(meters.out)]uint64{heapSummaryBytes}
	ok := int32(call(heapSummary(), call(mallocHeap()), 0, uintptr(unsafe.Pointer(&meters.out)))) != 0
	return reading(meters.out[heapSummaryAllocated], ok)
}

func footprintBytes() (int64, bool) {
	if processMemoryInfo() == 0 {
		return 0, false
	}
	meters.out = [len(meters.out)]uint64{countersBytes}
	process := uintptr(windows.CurrentProcess())
	ok := int32(call(processMemoryInfo(), process, uintptr(unsafe.Pointer(&meters.out)), countersBytes)) != 0
	return reading(meters.out[countersPrivateUsage], ok)
}

// reading treats 0 as unavailable: no running process has an empty heap, so the field was left unfilled.
func reading(bytes uint64, ok bool) (int64, bool) {
	if !ok || bytes == 0 {
		return 0, false
	}
	return int64(bytes), true
}
