//go:build linux || darwin

package procmem

import (
	"fmt"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Pages are memory that is mapped as a C library would map it, with no record on the Go heap.
type Pages struct {
	start unsafe.Pointer
	bytes uintptr
}

// Map maps pages that can be read and written.
func Map(bytes int) (Pages, error) {
	start, err := unix.MmapPtr(-1, 0, nil, uintptr(bytes), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return Pages{}, fmt.Errorf("mmap: %w", err)
	}
	return Pages{start, uintptr(bytes)}, nil
}

// Unmap gives the pages back, and may be called once.
func (p Pages) Unmap() { _ = unix.MunmapPtr(p.start, p.bytes) }

// A Thread is an idle thread that the Go runtime knows nothing of.
type Thread uintptr

var (
	pthreadCreate = sync.OnceValue(func() uintptr { return symbol("pthread_create") })
	pthreadJoin   = sync.OnceValue(func() uintptr { return symbol("pthread_join") })
)

// A semaphore is a C semaphore, and the functions that take it as their one argument.
type semaphore struct{ handle, wait, post uintptr }

// idle is what every Thread waits on. Its first caller holds meters.
var idle = sync.OnceValue(newSemaphore)

// StartThread starts a thread that waits for EndThreads.
func StartThread() (Thread, error) {
	meters.Lock()
	defer meters.Unlock()
	if code := int32(call(pthreadCreate(), uintptr(unsafe.Pointer(&meters.out)), 0, idle().wait, idle().handle)); code != 0 {
		return 0, fmt.Errorf("pthread_create: %w", syscall.Errno(code))
	}
	return Thread(meters.out[0]), nil
}

// EndThreads ends threads and waits for them. It must be given all that are running.
func EndThreads(all []Thread) {
	meters.Lock()
	defer meters.Unlock()
	for range all {
		call(idle().post, idle().handle)
	}
	for _, thread := range all {
		call(pthreadJoin(), uintptr(thread), 0)
	}
}
