// Package vk is a thin binding of the Vulkan commands that the renderer uses. It needs no cgo.
//
// The files named *_gen.go come from Khronos's vk.xml and gen/wanted.txt. Commands are methods of
// [API], and differ from C in these ways:
//
//   - VkInstance, VkDevice and pAllocator are left out. The API supplies them, so every allocation
//     goes through the counting callbacks, and every object is counted.
//   - A count and its arrays are slices. A single output, or an enumeration, is returned.
//   - A VkResult is an error. See [Result].
//   - Destroying a null handle does nothing.
//
// Whatever a command is given a pointer to escapes to the heap, since a goroutine's stack can move
// during the call. Commands allocate nothing when their arguments are there already.
package vk

//go:generate go run ./gen

import (
	"fmt"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/plateau/plateau/internal/ccall"
	"github.com/plateau/plateau/internal/hostalloc"
)

// API is one renderer's access to Vulkan: at most one instance and one device,
// with their counters. One goroutine at a time may use it, except that Objects
// and HostCounters are safe from any.
//
// [API.Fork] gives another goroutine its own.
type API struct {
	*shared

	frames [maxCallDepth]frame
	caller ccall.Caller
	depth  int
	pool   autoreleasePool
	list   *CommandList // It takes the calls of a recorder.
}

// shared is what an API has in common with its forks.
type shared struct {
	// NoCallbacks, if set before the instance is made, leaves pAllocator null in every call.
	NoCallbacks bool

	instance            Instance
	device              Device
	entries             [CommandCount]uintptr
	getInstanceProcAddr uintptr
	interception        interception

	host       *hostalloc.Tracker
	objects    objectTable
	messengers []*messenger
}

// Fork returns a way to the same device and counters for another goroutine. It must not make or free
// the device, the instance, pools or their members, and must be idle before the device is destroyed.
func (a *API) Fork() *API { return &API{shared: a.shared} }

// Open loads the system's Vulkan library. The error wraps ErrNoDriver if there is none.
func Open() (*API, error) {
	getInstanceProcAddr, err := loadLibrary()
	if err != nil {
		return nil, err
	}
	a, err := open(getInstanceProcAddr)
	if err == nil {
		runOpenHooks(a)
	}
	return a, err
}

func open(getInstanceProcAddr uintptr) (*API, error) {
	host, err := hostalloc.New()
	if err != nil {
		return nil, fmt.Errorf("vulkan: %w", err)
	}
	a := &API{shared: &shared{getInstanceProcAddr: getInstanceProcAddr, host: host}}
	a.load(levelLoader, getInstanceProcAddr, 0)
	return a, nil
}

// Close destroys the device and the instance, if they remain, and frees the API's C memory.
// The counters keep their last values. Closing twice does nothing.
func (a *API) Close() {
	a.DestroyDevice()
	a.DestroyInstance()
	a.unload(levelLoader)
	a.host.Close()
}

// Instance returns the instance, or 0 if there is none.
func (a *API) Instance() Instance { return a.instance }

// Has reports whether a command's entry point was found. A missing command that can fail returns
// ErrorExtensionNotPresent. Of the rest, an extension's does nothing and a core one panics.
func (a *API) Has(cmd Command) bool { return a.entries[cmd] != 0 }

// CreateInstance makes the API's instance and loads its commands.
// The error wraps ErrNoDriver if the library finds no driver.
func (a *API) CreateInstance(info *InstanceCreateInfo) error {
	if a.instance != 0 {
		panic("vk: the API has an instance already")
	}
	f := a.frame()
	f.hold(0, unsafe.Pointer(info))
	f.args[1] = a.allocator(KindInstance)
	f.output(2)
	instance, err := create[Instance](a, KindInstance, f, CommandCreateInstance, 3)
	if err != nil {
		return explainNoDriver(err)
	}
	a.instance = instance
	a.load(levelInstance, a.getInstanceProcAddr, uintptr(instance))
	return nil
}

// DestroyInstance stops every listener and destroys the instance, if there is one.
func (a *API) DestroyInstance() {
	if a.instance == 0 {
		return
	}
	a.stopListening()
	a.destroyRoot(CommandDestroyInstance, KindInstance, uintptr(a.instance))
	a.instance = 0
	a.unload(levelInstance)
}

// CreateDevice makes the API's device and loads its commands.
func (a *API) CreateDevice(physical PhysicalDevice, info *DeviceCreateInfo) error {
	if a.device != 0 {
		panic("vk: the API has a device already")
	}
	f := a.frame()
	f.args[0] = uintptr(physical)
	f.hold(1, unsafe.Pointer(info))
	f.args[2] = a.allocator(KindDevice)
	f.output(3)
	device, err := create[Device](a, KindDevice, f, CommandCreateDevice, 4)
	if err != nil {
		return err
	}
	a.device = device
	a.load(levelDevice, lookUp(a.getInstanceProcAddr, uintptr(a.instance), "vkGetDeviceProcAddr"), uintptr(device))
	return nil
}

// DestroyDevice destroys the device, if there is one. Objects left on it stay counted as live.
func (a *API) DestroyDevice() {
	if a.device == 0 {
		return
	}
	a.destroyRoot(CommandDestroyDevice, KindDevice, uintptr(a.device))
	a.device = 0
	a.unload(levelDevice)
}

func (a *API) destroyRoot(cmd Command, kind Kind, handle uintptr) {
	f := a.frame()
	f.args[0] = handle
	f.args[1] = a.allocator(kind)
	_ = a.call(f, cmd, 2)
	a.destroyed(kind, uint64(handle))
}

func (a *API) load(l level, getProcAddr, handle uintptr) {
	for cmd, info := range commands {
		if info.level == l {
			a.entries[cmd] = lookUp(getProcAddr, handle, info.name)
		}
	}
}

func (a *API) unload(l level) {
	for cmd, info := range commands {
		if info.level == l {
			a.entries[cmd] = 0
		}
	}
}

// InstanceCommand finds a command that the binding leaves out, in the library that every API uses.
// It is 0 if there is none.
func InstanceCommand(instance Instance, name string) uintptr {
	getInstanceProcAddr, err := loadLibrary()
	if err != nil {
		return 0
	}
	return lookUp(getInstanceProcAddr, uintptr(instance), name)
}

func lookUp(getProcAddr, handle uintptr, name string) uintptr {
	entry, _, _ := purego.SyscallN(getProcAddr, handle, uintptr(unsafe.Pointer(CString(name))))
	return entry
}
