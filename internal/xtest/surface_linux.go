package xtest

import (
	"image"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/plateau/plateau/internal/vk"
)

// A Surface is a render3d.Surface on bare Xlib, as an engine with windows of its own would write it.
type Surface struct {
	Window
	// Reported is what FramebufferSize says. Resize sets it.
	Reported image.Point
}

// NewSurface shows a window, until the test ends. Open its renderer afterwards, so that it closes first.
func (s *Server) NewSurface(t testing.TB, width, height int) *Surface {
	surface := &Surface{Window{t: t, server: s, id: s.newWindow(width, height)}, image.Pt(width, height)}
	xlib.MapWindow(s.connection, surface.id)
	xlib.Sync(s.connection, false)
	t.Cleanup(surface.Destroy)
	return surface
}

// Resize changes the window's size, and has done so when it returns.
func (s *Surface) Resize(width, height int) {
	s.Window.Resize(width, height)
	s.Reported = image.Pt(width, height)
}

// Clear blacks the window out, so that a screenshot cannot show an old frame.
func (s *Surface) Clear() {
	xlib.ClearWindow(s.server.connection, s.id)
	xlib.Sync(s.server.connection, false)
}

// Destroy takes the window away.
func (s *Surface) Destroy() {
	if s.id != 0 {
		xlib.DestroyWindow(s.server.connection, s.id)
		xlib.Sync(s.server.connection, false)
		s.id = 0
	}
}

// InstanceExtensions is for render3d.Surface.
func (s *Surface) InstanceExtensions() []string {
	return []string{"VK_KHR_surface", "VK_KHR_xlib_surface"}
}

// FramebufferSize is for render3d.Surface.
func (s *Surface) FramebufferSize() (width, height int) { return s.Reported.X, s.Reported.Y }

// xlibSurfaceInfo is VkXlibSurfaceCreateInfoKHR.
type xlibSurfaceInfo struct {
	kind    uint32
	_       uintptr
	_       uint32
	display uintptr
	window  id
}

// CreateSurface is for render3d.Surface.
func (s *Surface) CreateSurface(instance, allocator uintptr) (surface uint64, err error) {
	loader, err := purego.Dlopen("libvulkan.so.1", purego.RTLD_NOW)
	if err != nil {
		return 0, err
	}
	var create func(instance uintptr, info *xlibSurfaceInfo, allocator uintptr, surface *uint64) vk.Result
	purego.RegisterLibFunc(&create, loader, "vkCreateXlibSurfaceKHR")
	const structureType = 1000004000
	info := &xlibSurfaceInfo{kind: structureType, display: s.server.connection, window: s.id}
	if result := create(instance, info, allocator, &surface); result != vk.Success {
		return 0, result
	}
	return surface, nil
}
