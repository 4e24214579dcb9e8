// Package gpu owns one Vulkan device: its queue and timeline, its memory blocks, the upload ring,
// and the queue of resources that wait for the device to finish with them.
//
// One goroutine drives a Device. Only [Device.ReadMeters] may be called from others.
package gpu

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// Config says which device to open, and how.
type Config struct {
	Name          string // part of the device's name; empty for the best
	Surface       Surface
	Validate      bool // load the validation layer, and turn its errors into ours
	Label         bool // name objects and passes for debuggers
	Unpooled      bool // one device allocation for each resource
	NoCallbacks   bool // give the driver no allocation callbacks
	RingBytes     uint64
	PipelineCache []byte
	// Allocating is asked before each allocation of device memory, and may refuse it.
	Allocating func() error
}

// A Device is an open Vulkan device with one queue.
type Device struct {
	VK   *vk.API
	Info Info

	config   Config
	physical vk.PhysicalDevice
	family   uint32
	queue    vk.Queue
	surface  vk.SurfaceKHR
	hasAPI   struct{ instance, device bool }

	timeline  timeline
	retired   retireQueue
	memory    memory
	ring      ring
	samplers  map[SamplerState]vk.Sampler
	layouts   []*SetLayout
	cache     vk.PipelineCache    // of the renderer's own shaders
	saved     map[cacheKey][]byte // what Config.PipelineCache holds for a game's shaders
	scratch   scratch
	lastFrame time.Time

	lost       error // once set, nothing more is submitted
	complaints complaints

	figures struct {
		sync.Mutex
		meter.Memory
		driverUsedBytes, driverBudgetBytes int64
		cachedObjects                      int64
	}
}

// scratch holds the structures that calls made during play point at. Whatever Vulkan points at must
// be on the heap, so a local variable would cost an allocation each time.
type scratch struct {
	dependency    vk.DependencyInfo
	memoryBarrier vk.MemoryBarrier2
	imageBarrier  vk.ImageMemoryBarrier2
	bufferCopy    [1]vk.BufferCopy
	imageCopy     [1]vk.BufferImageCopy
	blit          [1]vk.ImageBlit
	copy          [1]vk.ImageCopy
	mapped        [1]vk.MappedMemoryRange
	label         vk.DebugUtilsLabelEXT
	drawing       drawingScratch
	budget        vk.PhysicalDeviceMemoryBudgetPropertiesEXT
	heaps         vk.PhysicalDeviceMemoryProperties2
}

// Open opens a device. On failure nothing is left behind.
func Open(config Config) (*Device, error) {
	api, err := vk.Open()
	if err != nil {
		return nil, err
	}
	d := &Device{VK: api, config: config, samplers: map[SamplerState]vk.Sampler{}}
	api.NoCallbacks = config.NoCallbacks
	api.EnterPool()
	defer api.LeavePool()
	for _, step := range []func() error{
		d.openInstance, d.openSurface, d.choosePhysical, d.openDevice,
		d.openTimeline, d.openRing, d.openPipelineCache,
	} {
		if err := step(); err != nil {
			_ = d.Close() // the first failure is the one to report
			return nil, d.Check(err)
		}
	}
	return d, nil
}

// Close waits for the device and destroys all that it made for itself. It reports what the
// validation layer said since the last check, and with [ErrLeftOver] any object that remains.
// Once every object is destroyed, callback bytes that remain are the driver's or a layer's, and no error.
func (d *Device) Close() error {
	if d.hasAPI.device {
		d.Quiesce()
		d.Retire(&d.ring.buffer)
		d.collect()
		d.closeTimeline()
		for _, sampler := range d.samplers {
			d.VK.DestroySampler(sampler)
		}
		for _, layout := range d.layouts {
			layout.destroy()
		}
		d.VK.DestroyPipelineCache(d.cache)
		d.closeMemory()
		d.VK.DestroyDevice()
	}
	if d.hasAPI.instance {
		d.VK.DestroySurfaceKHR(d.surface)
		d.VK.DestroyInstance()
	}
	d.hasAPI.device, d.hasAPI.instance = false, false
	d.samplers, d.layouts, d.saved, d.retired = nil, nil, nil, retireQueue{}
	d.VK.Close()
	return errors.Join(d.complaints.take(), d.leftovers())
}

// leftovers names what outlived the instance.
func (d *Device) leftovers() error {
	m := new(meter.Device)
	d.ReadMeters(m)
	var left []string
	for kind, count := range m.Objects {
		if count.Live != 0 {
			left = append(left, fmt.Sprintf("%d of %s", count.Live, vk.Kind(kind)))
		}
	}
	if left == nil {
		return nil
	}
	return fmt.Errorf("%w: %s", ErrLeftOver, strings.Join(left, ", "))
}

// ReadMeters fills in every figure. It is safe from any goroutine, and after Close.
func (d *Device) ReadMeters(m *meter.Device) {
	d.figures.Lock()
	m.Memory = d.figures.Memory
	m.DriverUsedBytes, m.DriverBudgetBytes = d.figures.driverUsedBytes, d.figures.driverBudgetBytes
	m.CachedObjects = d.figures.cachedObjects
	d.figures.Unlock()
	d.VK.Objects(&m.Objects)
	d.VK.HostCounters(&m.Callbacks)
	m.HasCallbacks, m.HasDriverFigures, m.Validation = d.Info.Callbacks, d.Info.MemoryBudget, d.Info.Validation
}

// CountCached counts an object of a bounded set that is kept until Close, so that a leak check can set it apart.
func (d *Device) CountCached() {
	d.figures.Lock()
	defer d.figures.Unlock()
	d.figures.cachedObjects++
}

// readDriverFigures asks the driver what it has in the device-local heaps.
func (d *Device) readDriverFigures() {
	if !d.Info.MemoryBudget {
		return
	}
	budget, heaps := &d.scratch.budget, &d.scratch.heaps
	budget.SType = vk.StructureTypePhysicalDeviceMemoryBudgetPropertiesEXT
	heaps.SType, heaps.PNext = vk.StructureTypePhysicalDeviceMemoryProperties2, vk.Ptr(budget)
	d.VK.GetPhysicalDeviceMemoryProperties2(d.physical, heaps)
	var used, allowed int64
	for i := range heaps.MemoryProperties.MemoryHeapCount {
		if heaps.MemoryProperties.MemoryHeaps[i].Flags&vk.MemoryHeapDeviceLocal != 0 {
			used += int64(budget.HeapUsage[i])
			allowed += int64(budget.HeapBudget[i])
		}
	}
	d.figures.Lock()
	d.figures.driverUsedBytes, d.figures.driverBudgetBytes = used, allowed
	d.figures.Unlock()
}
