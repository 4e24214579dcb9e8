package window

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/ebitengine/purego"
	"github.com/ebitengine/purego/objc"

	"github.com/plateau/plateau/internal/vk"
)

// surfaceSource makes Vulkan surfaces on a CAMetalLayer. GLFW could, but it looks only for a loader by
// its bare name, so it would miss Homebrew's or a bundled MoltenVK, or find another than the renderer's.
// It would also touch the view from the render goroutine, which AppKit forbids.
type surfaceSource struct{ layer objc.ID }

func checkThread() error {
	if !objc.Send[bool](objc.ID(objc.GetClass("NSThread")), objc.RegisterName("isMainThread")) {
		return errors.New("on macOS, Open must be called from the goroutine that runs main")
	}
	return nil
}

// attachMetalLayer backs an NSWindow's view with a new layer, which the view then owns.
func attachMetalLayer(window unsafe.Pointer, scale float32) (surfaceSource, error) {
	if _, err := purego.Dlopen("/System/Library/Frameworks/QuartzCore.framework/QuartzCore", purego.RTLD_NOW|purego.RTLD_GLOBAL); err != nil {
		return surfaceSource{}, fmt.Errorf("loading Core Animation: %w", err)
	}
	s := surfaceSource{objc.ID(objc.GetClass("CAMetalLayer")).Send(objc.RegisterName("new"))}
	if s.layer == 0 {
		return s, errors.New("this Mac cannot make a Metal layer")
	}
	defer s.layer.Send(objc.RegisterName("release"))
	s.rescale(scale)
	view := objc.ID(uintptr(window)).Send(objc.RegisterName("contentView"))
	view.Send(objc.RegisterName("setLayer:"), s.layer)
	view.Send(objc.RegisterName("setWantsLayer:"), true)
	return s, nil
}

// rescale keeps the layer as dense as the display that the window is on.
func (s surfaceSource) rescale(scale float32) {
	s.layer.Send(objc.RegisterName("setContentsScale:"), float64(scale))
}

// metalSurfaceInfo is VkMetalSurfaceCreateInfoEXT.
type metalSurfaceInfo struct {
	kind  uint32
	_     uintptr
	_     uint32
	layer objc.ID
}

func (s surfaceSource) create(instance, allocator uintptr) (surface uint64, err error) {
	const name, structureType = "vkCreateMetalSurfaceEXT", 1000217000
	entry := vk.InstanceCommand(vk.Instance(instance), name)
	if entry == 0 {
		return 0, fmt.Errorf("window: %s: %w", name, vk.ErrorExtensionNotPresent)
	}
	var create func(instance uintptr, info *metalSurfaceInfo, allocator uintptr, surface *uint64) vk.Result
	purego.RegisterFunc(&create, entry)
	if result := create(instance, &metalSurfaceInfo{kind: structureType, layer: s.layer}, allocator, &surface); result != vk.Success {
		return 0, fmt.Errorf("window: %s: %w", name, result)
	}
	return surface, nil
}
