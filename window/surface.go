//go:build cgo && !darwin

package window

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/plateau/plateau/internal/vk"
)

// surfaceSource makes Vulkan surfaces through GLFW.
type surfaceSource struct{ window *glfw.Window }

func checkThread() error { return nil }

func (surfaceSource) rescale(float32) {}

func newSurfaceSource(window *glfw.Window) (source surfaceSource, extensions []string, err error) {
	if glfw.VulkanSupported() {
		extensions = window.GetRequiredInstanceExtensions()
	}
	if len(extensions) == 0 {
		return source, nil, fmt.Errorf("%w that can present to a window; %s", vk.ErrNoDriver, vk.InstallHint())
	}
	return surfaceSource{window}, extensions, nil
}

func (s surfaceSource) create(instance, allocator uintptr) (uint64, error) {
	address, err := s.window.CreateWindowSurface((*byte)(pointerAt(instance)), pointerAt(allocator))
	if err != nil {
		return 0, fmt.Errorf("window: %w", err)
	}
	// The binding returns the address of a handle that it no longer keeps alive, so it is read at once.
	return *(*uint64)(pointerAt(address)), nil
}

// pointerAt takes an address that C holds.
func pointerAt(address uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&address)) }
