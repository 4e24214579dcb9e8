package procmem

import (
	"errors"
	"fmt"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Pages are memory that is mapped as a C library would map it, with no record on the Go heap.
type Pages struct{ start uintptr }

// Map maps pages that can be read and written.
func Map(bytes int) (Pages, error) {
	start, err := windows.VirtualAlloc(0, uintptr(bytes), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if err != nil {
		return Pages{}, fmt.Errorf("VirtualAlloc: %w", err)
	}
	return Pages{start}, nil
}

// Unmap gives the pages back, and may be called once.
func (p Pages) Unmap() { _ = windows.VirtualFree(p.start, 0, windows.MEM_RELEASE) }

// A Thread is an idle thread that the Go runtime knows nothing of. It is known by its ID, since a
// handle that stayed open would count as a file.
type Thread uint32

var (
	createThread  = sync.OnceValue(func() uintptr { return symbol("CreateThread") })
	acquireShared = sync.OnceValue(func() uintptr { return symbol("AcquireSRWLockShared") })
)

// idle is the lock that every Thread waits for. It is guarded by meters.
var idle struct {
	lock uintptr // SRWLOCK
	held bool
}

// StartThread starts a thread that waits for EndThreads.
func StartThread() (Thread, error) {
	meters.Lock()
	defer meters.Unlock()
	lock := uintptr(unsafe.Pointer(&idle.lock))
	if !idle.held {
		idle.lock, idle.held = 0, true
		call(symbol("AcquireSRWLockExclusive"), lock)
	}
	handle := call(createThread(), 0, 0, acquireShared(), lock, 0, uintptr(unsafe.Pointer(&meters.out)))
	if handle == 0 {
		return 0, errors.New("CreateThread failed")
	}
	return Thread(meters.out[0]), windows.CloseHandle(windows.Handle(handle))
}

// EndThreads ends threads and waits for them. It must be given all that are running.
func EndThreads(all []Thread) {
	meters.Lock()
	defer meters.Unlock()
	if len(all) == 0 {
		return
	}
	idle.held = false
	call(symbol("ReleaseSRWLockExclusive"), uintptr(unsafe.Pointer(&idle.lock)))
	for _, thread := range all {
		// An error means that the thread has ended already.
		if handle, err := windows.OpenThread(windows.SYNCHRONIZE, false, uint32(thread)); err == nil {
			_, _ = windows.WaitForSingleObject(handle, windows.INFINITE)
			_ = windows.CloseHandle(handle)
		}
	}
}
