// Package gpu owns one Vulkan device. [Device] makes and frees objects, [Caps] says what it can do,
// [Encoder] records commands, [Uploader] copies data, and [Queue] submits and waits.
//
// One goroutine drives a Device. Only [Device.ReadMeters] and [Device.VisitBlocks] may be called from others.
package gpu

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/internal/workers"
)

// Config says which device to open, and how.
type Config struct {
	Name           string // part of the device's name; empty for the best
	Surface        Surface
	Validate       bool   // load the validation layer, and turn its errors into ours
	Label          bool   // name objects and passes for debuggers
	Unpooled       bool   // one device allocation for each resource
	NoCallbacks    bool   // give the driver no allocation callbacks
	NoRenderThread bool   // record, submit and present on the caller's thread
	RingBytes      uint64 // the most that the ring grows to
	CapBytes       int64  // the most device memory to reserve; 0 for any amount
	PipelineCache  []byte
	// Allocating is asked before each allocation of device memory, and may refuse it.
	Allocating func() error
}

// A Device is an open Vulkan device. It makes and frees objects, and its parts do the rest.
type Device struct {
	VK       *vk.API
	Caps     Caps
	Queue    Queue
	Uploader Uploader
	Clock    workers.Clock // of all the threads that work for this device

	config   Config
	physical vk.PhysicalDevice
	family   uint32
	surface  vk.SurfaceKHR
	hasAPI   struct{ instance, device bool }

	memory   allocator
	samplers map[SamplerState]vk.Sampler
	layouts  []*SetLayout
	cache    vk.PipelineCache    // of the renderer's own shaders
	saved    map[cacheKey][]byte // what Config.PipelineCache holds for a game's shaders

	lost             error // Once it is set, nothing more is submitted.
	deferred         error // It is from a call that had no result to put it in.
	validationErrors validationErrors

	figures struct {
		sync.Mutex
		meter.Memory
		driverUsedBytes, driverBudgetBytes int64
		cachedObjects                      int64
		blocks                             []*block
	}
	// Vulkan writes these during play, so they are kept on the heap.
	budget vk.PhysicalDeviceMemoryBudgetPropertiesEXT
	heaps  vk.PhysicalDeviceMemoryProperties2
}

// Open opens a device. On failure nothing is left behind.
func Open(config Config) (*Device, error) {
	api, err := vk.Open()
	if err != nil {
		return nil, err
	}
	d := &Device{VK: api, config: config, samplers: map[SamplerState]vk.Sampler{}}
	d.Queue.device, d.Uploader.device, d.memory.device = d, d, d
	api.NoCallbacks = config.NoCallbacks
	api.EnterPool()
	defer api.LeavePool()
	for _, step := range []func() error{
		d.openInstance, d.openSurface, d.choosePhysical, d.openDevice,
		d.Queue.open, d.Uploader.open, d.openPipelineCache,
	} {
		if err := step(); err != nil {
			_ = d.Close() // the first failure is the one to report
			return nil, d.Check(err)
		}
	}
	return d, nil
}

// Close waits for the device and destroys all that it made for itself. It reports what the
// render thread and the validation layer said since the last check, and with [ErrLeftOver] any object that remains.
// Once every object is destroyed, callback bytes that remain are the driver's or a layer's, and no error.
func (d *Device) Close() error {
	if d.hasAPI.device {
		d.Queue.Quiesce()
		d.Retire(&d.Uploader.ring)
		d.Queue.collect()
		d.Queue.close()
		for _, sampler := range d.samplers {
			d.VK.DestroySampler(sampler)
		}
		for _, layout := range d.layouts {
			layout.destroy()
		}
		d.VK.DestroyPipelineCache(d.cache)
		d.memory.close()
		d.VK.DestroyDevice()
	}
	if d.hasAPI.instance {
		d.VK.DestroySurfaceKHR(d.surface)
		d.VK.DestroyInstance()
	}
	d.hasAPI.device, d.hasAPI.instance = false, false
	d.samplers, d.layouts, d.saved, d.Queue.retired = nil, nil, nil, retireQueue{}
	d.VK.Close()
	return errors.Join(d.Queue.Failure(), d.validationErrors.take(), d.leftovers())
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

// Trim drains the device, and gives back all that it kept from busier times.
func (d *Device) Trim() error {
	if err := d.GiveBackSpares(); err != nil {
		return err
	}
	d.memory.trimLists()
	return d.Queue.trim()
}
