package procmem

import (
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

var processHandleCount = sync.OnceValue(func() uintptr { return symbol("GetProcessHandleCount") })

// openFiles is unavailable under Wine, whose count is always 0.
func openFiles() (int64, bool) {
	if processHandleCount() == 0 {
		return 0, false
	}
	meters.out[0] = 0
	ok := int32(call(processHandleCount(), uintptr(windows.CurrentProcess()), uintptr(unsafe.Pointer(&meters.out)))) != 0
	return reading(meters.out[0], ok)
}

// A handleEntry is PROCESS_HANDLE_TABLE_ENTRY_INFO.
type handleEntry struct {
	handle windows.Handle
	_      [4]uint64
}

// handleList is PROCESS_HANDLE_SNAPSHOT_INFORMATION. It is guarded by meters.
var handleList struct {
	count, _ uint64
	entries  [1 << 16]handleEntry
}

func filePaths() map[string]int64 {
	err := windows.NtQueryInformationProcess(windows.CurrentProcess(), windows.ProcessHandleInformation,
		unsafe.Pointer(&handleList), uint32(unsafe.Sizeof(handleList)), nil)
	if err != nil {
		return nil
	}
	paths := map[string]int64{}
	for _, entry := range handleList.entries[:handleList.count] {
		paths[pathOrType(entry.handle)]++
	}
	return paths
}

var queryObject = sync.OnceValue(func() uintptr { return symbol("NtQueryObject") })

// objectType has room for PUBLIC_OBJECT_TYPE_INFORMATION and the name that it points to. It is
// guarded by meters.
var objectType struct {
	name windows.NTUnicodeString
	_    [1024]byte
}

// pathOrType asks only files on a disk for their paths, since asking a pipe can block.
func pathOrType(handle windows.Handle) string {
	const typeInformation = 2
	if queryObject() == 0 ||
		int32(call(queryObject(), uintptr(handle), typeInformation, uintptr(unsafe.Pointer(&objectType)), unsafe.Sizeof(objectType), 0)) < 0 {
		return "handle"
	}
	kind := strings.ToLower(objectType.name.String())
	if kind != "file" {
		return kind
	}
	if fileType, _ := windows.GetFileType(handle); fileType == windows.FILE_TYPE_DISK {
		if _, err := windows.GetFinalPathNameByHandle(handle, &pathText[0], uint32(len(pathText)), 0); err == nil {
			return strings.TrimPrefix(windows.UTF16ToString(pathText[:]), `\\?\`)
		}
	}
	return kind
}

func threadCount() (int64, bool) {
	snapshot, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPPROCESS, 0)
	if err != nil {
		return 0, false
	}
	defer func() { _ = windows.CloseHandle(snapshot) }()
	process := windows.ProcessEntry32{Size: uint32(unsafe.Sizeof(windows.ProcessEntry32{}))}
	for err = windows.Process32First(snapshot, &process); err == nil; err = windows.Process32Next(snapshot, &process) {
		if process.ProcessID == windows.GetCurrentProcessId() {
			return int64(process.Threads), true
		}
	}
	return 0, false
}
