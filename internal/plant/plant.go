// Package plant leaks on purpose what the public API cannot, so that the meters can be seen to work.
package plant

import (
	"fmt"
	"os"
	"syscall"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/procmem"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/vkmem"
)

// Each list reserves this many entries at its first use, so that it does not
// grow the Go heap during a check.
const room = 1 << 17

// Leaks remembers what it leaked, so that the renderer can still close cleanly and the next check
// starts afresh.
type Leaks struct {
	scope      vkmem.Scope
	semaphores []vk.Semaphore
	buffers    []gpu.Buffer
	files      []descriptor
	pages      []procmem.Pages
	threads    []procmem.Thread
}

// New prepares to leak on the renderer that scope belongs to.
func New(scope vkmem.Scope) *Leaks { return &Leaks{scope: scope} }

func remember[T any](list *[]T, item T) {
	if *list == nil {
		*list = make([]T, 0, room)
	}
	*list = append(*list, item)
}

// Object leaks a VkSemaphore.
func (l *Leaks) Object() error {
	s, err := stage.Of(seal.Open(l.scope))
	if err != nil {
		return err
	}
	semaphore, err := s.Device.VK.CreateSemaphore(&vk.SemaphoreCreateInfo{SType: vk.StructureTypeSemaphoreCreateInfo})
	if err == nil {
		remember(&l.semaphores, semaphore)
	}
	return s.Device.Check(err)
}

// DeviceMemory leaks device memory that counts as meshes and has no record.
func (l *Leaks) DeviceMemory(bytes uint64) error {
	s, err := stage.Of(seal.Open(l.scope))
	if err != nil {
		return err
	}
	buffer, err := s.Device.NewBuffer(gpu.Local, bytes, meter.Meshes)
	if err == nil {
		remember(&l.buffers, buffer)
	}
	return err
}

// CHeap leaks memory on the C heap, for good: in a long check, a list of it would grow the Go heap too.
func (l *Leaks) CHeap(bytes int) error {
	if procmem.Malloc(bytes).Bytes() == nil {
		return fmt.Errorf("malloc: %w", vkmem.ErrOutOfMemory)
	}
	return nil
}

// File leaks a bare descriptor of the null device. An os.File would leak Go heap too.
func (l *Leaks) File() error {
	file, err := syscall.Open(os.DevNull, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return fmt.Errorf("open %s: %w", os.DevNull, err)
	}
	remember(&l.files, file)
	return nil
}

// Mapping leaks a page of mapped memory.
func (l *Leaks) Mapping() error {
	page, err := procmem.Map(os.Getpagesize())
	if err == nil {
		remember(&l.pages, page)
	}
	return err
}

// Thread leaks a thread that is not the Go runtime's. Only one Leaks may hold threads at a time.
func (l *Leaks) Thread() error {
	thread, err := procmem.StartThread()
	if err == nil {
		remember(&l.threads, thread)
	}
	return err
}

// Release frees all that was leaked but the C heap. Call it while the scope is still valid.
func (l *Leaks) Release() {
	for _, file := range l.files {
		_ = syscall.Close(file) // Nothing was written, so nothing can be lost.
	}
	for _, page := range l.pages {
		page.Unmap()
	}
	procmem.EndThreads(l.threads)
	if s, err := stage.Of(seal.Open(l.scope)); err == nil {
		for _, semaphore := range l.semaphores {
			s.Device.VK.DestroySemaphore(semaphore)
		}
		for i := range l.buffers {
			s.Device.Retire(&l.buffers[i])
		}
	}
	*l = Leaks{scope: l.scope}
}
