package simulate

import (
	"slices"

	"github.com/plateau/plateau/internal/procmem"
	"github.com/plateau/plateau/internal/vk"
)

// The memory types of a card. Each has the heap of the same index.
const (
	localMemory = iota
	hostMemory
	windowMemory
	memoryTypes
)

const (
	imageAlignBytes = 1024
	budgetExtension = "VK_EXT_memory_budget"
)

// A card is the memory of a discrete device, kept in the real driver's first memory type.
// Its lists are searched from end to end: unlike maps, they allocate nothing in steady play.
type card struct {
	*driver
	next        vk.Call
	usedBytes   [memoryTypes]uint64
	allocations []allocation
	resources   []resource
}

type allocation struct {
	handle      vk.DeviceMemory
	bytes       uint64
	memoryType  uint32
	dedicatedTo identity
	// The host sees only shadow, and the device only real. Both start at mappedFrom.
	shadow     procmem.Block
	real       []byte
	mappedFrom uint64
}

type identity struct {
	handle uint64
	image  bool
}

// A resource is a buffer or an image.
type resource struct {
	identity
	dedicated bool // it requires an allocation of its own
	needs     vk.MemoryRequirements
	memory    vk.DeviceMemory
	offset    uint64
}

// remap gives the device its Heaps.
func (d *driver) remap(next vk.Call) vk.Call {
	if d.Heaps == nil {
		return next
	}
	return (&card{driver: d, next: next}).call
}

func (c *card) call(cmd vk.Command, args []uintptr) uintptr {
	switch cmd {
	case vk.CommandEnumerateDeviceExtensionProperties:
		if c.Heaps.Budgeted {
			return advertise(c.next, cmd, args, budgetExtension)
		}
	case vk.CommandCreateDevice:
		if info := vk.Arg[vk.DeviceCreateInfo](args[1]); c.Heaps.Budgeted {
			_, restore := withhold(info.PpEnabledExtensionNames, &info.EnabledExtensionCount, budgetExtension)
			defer restore()
		}
	case vk.CommandAllocateMemory:
		return c.allocate(args)
	case vk.CommandMapMemory:
		return c.mapMemory(args)
	case vk.CommandFlushMappedMemoryRanges, vk.CommandInvalidateMappedMemoryRanges:
		for _, span := range list(vk.Arg[vk.MappedMemoryRange](args[2]), args[1]) {
			c.synchronise(span, cmd == vk.CommandFlushMappedMemoryRanges)
		}
		return vk.Success.Raw()
	}
	result := c.next(cmd, args)
	if cmd.CanFail() && !succeeded(result) {
		return result
	}
	switch cmd {
	case vk.CommandGetPhysicalDeviceMemoryProperties2:
		c.describeMemory(vk.Arg[vk.PhysicalDeviceMemoryProperties2](args[1]))
	case vk.CommandFreeMemory:
		a := c.allocation(vk.DeviceMemory(args[1]))
		c.usedBytes[a.memoryType] -= a.bytes
		a.shadow.Free()
		c.allocations = slices.DeleteFunc(c.allocations, func(a allocation) bool { return a.handle == vk.DeviceMemory(args[1]) })
	case vk.CommandCreateBuffer:
		c.resources = append(c.resources, resource{identity: identity{handle: *vk.Arg[uint64](args[3])}})
	case vk.CommandCreateImage:
		attachment := vk.Arg[vk.ImageCreateInfo](args[1]).Usage&(vk.ImageUsageColorAttachment|vk.ImageUsageDepthStencilAttachment) != 0
		c.resources = append(c.resources, resource{identity: identity{*vk.Arg[uint64](args[3]), true}, dedicated: attachment})
	case vk.CommandDestroyBuffer, vk.CommandDestroyImage:
		last := len(c.resources) - 1
		*c.resource(identity{uint64(args[1]), cmd == vk.CommandDestroyImage}) = c.resources[last]
		c.resources = c.resources[:last]
	case vk.CommandGetBufferMemoryRequirements2:
		c.require(identity{handle: uint64(vk.Arg[vk.BufferMemoryRequirementsInfo2](args[1]).Buffer)}, vk.Arg[vk.MemoryRequirements2](args[2]))
	case vk.CommandGetImageMemoryRequirements2:
		c.require(identity{uint64(vk.Arg[vk.ImageMemoryRequirementsInfo2](args[1]).Image), true}, vk.Arg[vk.MemoryRequirements2](args[2]))
	case vk.CommandBindBufferMemory, vk.CommandBindImageMemory:
		c.bind(c.resource(identity{uint64(args[1]), cmd == vk.CommandBindImageMemory}), c.allocation(vk.DeviceMemory(args[2])), uint64(args[3]))
	}
	return result
}

func (c *card) allocation(handle vk.DeviceMemory) *allocation {
	return &c.allocations[slices.IndexFunc(c.allocations, func(a allocation) bool { return a.handle == handle })]
}

func (c *card) resource(id identity) *resource {
	return &c.resources[slices.IndexFunc(c.resources, func(r resource) bool { return r.identity == id })]
}

func (c *card) heapBytes() [memoryTypes]uint64 {
	return [...]uint64{localMemory: c.Heaps.LocalBytes, hostMemory: c.Heaps.HostBytes, windowMemory: c.Heaps.WindowBytes}
}

func (c *card) describeMemory(all *vk.PhysicalDeviceMemoryProperties2) {
	p := &all.MemoryProperties
	*p = vk.PhysicalDeviceMemoryProperties{MemoryTypeCount: memoryTypes, MemoryHeapCount: memoryTypes}
	budget := find[vk.PhysicalDeviceMemoryBudgetPropertiesEXT](all.PNext, vk.StructureTypePhysicalDeviceMemoryBudgetPropertiesEXT)
	for i, flags := range [...]vk.MemoryPropertyFlags{
		localMemory:  vk.MemoryPropertyDeviceLocal,
		hostMemory:   vk.MemoryPropertyHostVisible | vk.MemoryPropertyHostCached,
		windowMemory: vk.MemoryPropertyDeviceLocal | vk.MemoryPropertyHostVisible | vk.MemoryPropertyHostCoherent,
	} {
		p.MemoryTypes[i] = vk.MemoryType{PropertyFlags: flags, HeapIndex: uint32(i)}
		if p.MemoryHeaps[i].Size = c.heapBytes()[i]; i != hostMemory {
			p.MemoryHeaps[i].Flags = vk.MemoryHeapDeviceLocal
		}
		if budget != nil {
			budget.HeapBudget[i], budget.HeapUsage[i] = c.heapBytes()[i], c.usedBytes[i]
		}
	}
}

func (c *card) allocate(args []uintptr) uintptr {
	info := vk.Arg[vk.MemoryAllocateInfo](args[1])
	a := allocation{bytes: info.AllocationSize, memoryType: info.MemoryTypeIndex}
	if dedicated := find[vk.MemoryDedicatedAllocateInfo](info.PNext, vk.StructureTypeMemoryDedicatedAllocateInfo); dedicated != nil {
		a.dedicatedTo = identity{uint64(dedicated.Image) | uint64(dedicated.Buffer), dedicated.Image != 0}
	}
	heapBytes := c.heapBytes()[a.memoryType]
	within(c.driver, "the size of its heap", a.bytes, heapBytes)
	switch {
	case len(c.allocations) >= int(c.limits.MaxMemoryAllocationCount):
		return vk.ErrorTooManyObjects.Raw()
	case c.usedBytes[a.memoryType]+a.bytes > heapBytes:
		return vk.ErrorOutOfDeviceMemory.Raw()
	}
	info.MemoryTypeIndex = 0
	result := c.next(vk.CommandAllocateMemory, args)
	info.MemoryTypeIndex = a.memoryType
	if succeeded(result) {
		a.handle = *vk.Arg[vk.DeviceMemory](args[3])
		c.allocations = append(c.allocations, a)
		c.usedBytes[a.memoryType] += a.bytes
	}
	return result
}

func (c *card) mapMemory(args []uintptr) uintptr {
	a := c.allocation(vk.DeviceMemory(args[1]))
	if a.memoryType == localMemory {
		c.mistake("memory that is not host-visible was mapped")
		return vk.ErrorMemoryMapFailed.Raw()
	}
	result := c.next(vk.CommandMapMemory, args)
	if !succeeded(result) || a.memoryType != hostMemory {
		return result
	}
	if a.shadow = procmem.Malloc(int(args[3])); a.shadow.Bytes() == nil {
		return vk.ErrorOutOfHostMemory.Raw()
	}
	mapped := vk.Arg[*byte](args[5])
	a.real, a.mappedFrom = list(*mapped, args[3]), uint64(args[2])
	*vk.Arg[uintptr](args[5]) = address(&a.shadow.Bytes()[0])
	return result
}

// synchronise copies a range from the host's view of memory to the device's, or back.
func (c *card) synchronise(span vk.MappedMemoryRange, toDevice bool) {
	a := c.allocation(span.Memory)
	if a.memoryType != hostMemory {
		return
	}
	mappedTo := a.mappedFrom + uint64(len(a.real))
	if span.Size == vk.WholeSize {
		span.Size = mappedTo - span.Offset
	}
	end := span.Offset + span.Size
	if span.Offset < a.mappedFrom || end > mappedTo {
		c.mistake("bytes %d to %d are not all mapped", span.Offset, end)
		return
	}
	c.aligned("nonCoherentAtomSize", span.Offset, c.limits.NonCoherentAtomSize)
	if end != a.bytes {
		c.aligned("nonCoherentAtomSize", span.Size, c.limits.NonCoherentAtomSize)
	}
	to, from := a.shadow.Bytes(), a.real
	if toDevice {
		to, from = from, to
	}
	copy(to[span.Offset-a.mappedFrom:], from[span.Offset-a.mappedFrom:][:span.Size])
}

func (c *card) require(id identity, all *vk.MemoryRequirements2) {
	r, needs := c.resource(id), &all.MemoryRequirements
	if needs.MemoryTypeBits = 1<<memoryTypes - 1; id.image {
		needs.MemoryTypeBits, needs.Alignment = 1<<localMemory, max(needs.Alignment, imageAlignBytes)
	}
	r.needs = *needs
	if dedicated := find[vk.MemoryDedicatedRequirements](all.PNext, vk.StructureTypeMemoryDedicatedRequirements); dedicated != nil && r.dedicated {
		dedicated.RequiresDedicatedAllocation, dedicated.PrefersDedicatedAllocation = vk.True, vk.True
	}
}

func (c *card) bind(r *resource, a *allocation, offset uint64) {
	if r.needs.MemoryTypeBits&(1<<a.memoryType) == 0 {
		c.mistake("a resource was bound to memory type %d, which its requirements do not list", a.memoryType)
		return
	}
	c.aligned("the resource's alignment", offset, r.needs.Alignment)
	if (r.dedicated || a.dedicatedTo.handle != 0) && a.dedicatedTo != r.identity {
		c.mistake("a resource was not bound to its own dedicated allocation")
	}
	r.memory, r.offset = a.handle, offset
	page := c.limits.BufferImageGranularity
	for i := range c.resources {
		other := &c.resources[i]
		if other.memory == r.memory && other.image != r.image &&
			other.offset/page <= (r.offset+r.needs.Size-1)/page && r.offset/page <= (other.offset+other.needs.Size-1)/page {
			c.mistake("a buffer and an image share a page of bufferImageGranularity, which is %d", page)
		}
	}
}
