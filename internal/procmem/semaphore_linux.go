package procmem

import "unsafe"

var semaphoreState [8]uint64 // sem_t

func newSemaphore() semaphore {
	handle := uintptr(unsafe.Pointer(&semaphoreState))
	call(symbol("sem_init"), handle, 0, 0)
	return semaphore{handle: handle, wait: symbol("sem_wait"), post: symbol("sem_post")}
}
