package procmem

import (
	"bytes"
	"os"
	"strconv"
	"sync"
	"syscall"
	"unsafe"
)

// The words of struct mallinfo2 that hold memory in use.
const (
	mallinfoMappedBytes = 4 // hblkhd
	mallinfoArenaBytes  = 7 // uordblks
)

// probeBytes is above the largest size at which freeing a block moves glibc's mmap threshold.
// The block is never touched, so it takes address space only.
const probeBytes = 64 << 20

// mallinfo2 is 0 where the function is missing, or is blind because another allocator was preloaded.
var mallinfo2 = sync.OnceValue(func() uintptr {
	function := symbol("mallinfo2")
	c, err := cLibrary()
	if function == 0 || err != nil {
		return 0
	}
	probe := call(c.Malloc, probeBytes)
	defer call(c.Free, probe)
	if probe != 0 && readMallinfo(function) < probeBytes {
		return 0
	}
	return function
})

func readMallinfo(function uintptr) int64 {
	callReturningStruct(function, uintptr(unsafe.Pointer(&meters.out)))
	return int64(meters.out[mallinfoMappedBytes] + meters.out[mallinfoArenaBytes])
}

func cHeapBytes() (int64, bool) {
	function := mallinfo2()
	if function == 0 {
		return 0, false
	}
	return readMallinfo(function), true
}

func footprintBytes() (int64, bool) {
	n, err := syscall.Pread(proc().statm, procText[:], 0)
	if err != nil {
		return 0, false
	}
	_, rest, _ := bytes.Cut(procText[:n], []byte(" "))
	resident, _, _ := bytes.Cut(rest, []byte(" "))
	pages, err := strconv.ParseInt(string(resident), 10, 64)
	return pages * int64(os.Getpagesize()), err == nil
}

func threadCount() (int64, bool) {
	n, err := syscall.Pread(proc().stat, procText[:], 0)
	if err != nil {
		return 0, false
	}
	// The count is the 18th field after the program's name, which may hold spaces and brackets.
	field, rest := []byte(nil), procText[bytes.LastIndexByte(procText[:n], ')')+1:n]
	for range 18 {
		field, rest = nextField(rest)
	}
	count, err := strconv.ParseInt(string(field), 10, 64)
	return count, err == nil
}
