package procmem

import "unsafe"

var semaphorePort uint32

// newSemaphore makes one of Mach's, since macOS has no sem_init.
func newSemaphore() semaphore {
	call(symbol("semaphore_create"), call(symbol("mach_task_self")), uintptr(unsafe.Pointer(&semaphorePort)), 0, 0)
	return semaphore{handle: uintptr(semaphorePort), wait: symbol("semaphore_wait"), post: symbol("semaphore_signal")}
}
