package vk

import (
	"errors"
	"math"
	"unsafe"
)

// CreateGraphicsPipeline calls vkCreateGraphicsPipelines for one pipeline.
func (a *API) CreateGraphicsPipeline(cache PipelineCache, info *GraphicsPipelineCreateInfo) (Pipeline, error) {
	return a.createPipeline(CommandCreateGraphicsPipelines, cache, unsafe.Pointer(info))
}

// CreateComputePipeline calls vkCreateComputePipelines for one pipeline.
func (a *API) CreateComputePipeline(cache PipelineCache, info *ComputePipelineCreateInfo) (Pipeline, error) {
	return a.createPipeline(CommandCreateComputePipelines, cache, unsafe.Pointer(info))
}

func (a *API) createPipeline(cmd Command, cache PipelineCache, info unsafe.Pointer) (Pipeline, error) {
	f := a.frame()
	f.args[0], f.args[1], f.args[2] = uintptr(a.device), uintptr(cache), 1
	f.hold(3, info)
	f.args[4] = a.allocator(KindPipeline)
	f.output(5)
	return create[Pipeline](a, KindPipeline, f, cmd, 6)
}

// AllocateCommandBuffer sets the count in info to 1 and calls vkAllocateCommandBuffers.
func (a *API) AllocateCommandBuffer(info *CommandBufferAllocateInfo) (CommandBuffer, error) {
	info.CommandBufferCount = 1
	buffer, err := a.allocateMember(CommandAllocateCommandBuffers, KindCommandBuffer, uint64(info.CommandPool), unsafe.Pointer(info))
	return CommandBuffer(buffer), err
}

// FreeCommandBuffer calls vkFreeCommandBuffers for one buffer.
func (a *API) FreeCommandBuffer(pool CommandPool, buffer CommandBuffer) {
	a.freeMember(CommandFreeCommandBuffers, KindCommandBuffer, uint64(pool), uint64(buffer))
}

// AllocateDescriptorSet sets the count in info to 1 and calls vkAllocateDescriptorSets.
func (a *API) AllocateDescriptorSet(info *DescriptorSetAllocateInfo) (DescriptorSet, error) {
	info.DescriptorSetCount = 1
	set, err := a.allocateMember(CommandAllocateDescriptorSets, KindDescriptorSet, uint64(info.DescriptorPool), unsafe.Pointer(info))
	return DescriptorSet(set), err
}

// FreeDescriptorSet calls vkFreeDescriptorSets for one set. Vulkan defines no way for it to fail.
func (a *API) FreeDescriptorSet(pool DescriptorPool, set DescriptorSet) {
	a.freeMember(CommandFreeDescriptorSets, KindDescriptorSet, uint64(pool), uint64(set))
}

func (a *API) allocateMember(cmd Command, kind Kind, pool uint64, info unsafe.Pointer) (uint64, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, info)
	f.output(2)
	member, err := create[uint64](a, kind, f, cmd, 3)
	if member != 0 {
		a.objects.members(kind, pool).live++
	}
	return member, err
}

func (a *API) freeMember(cmd Command, kind Kind, pool, member uint64) {
	if member == 0 {
		return
	}
	f := a.frame()
	f.args[0], f.args[1], f.args[2] = uintptr(a.device), uintptr(pool), 1
	f.input(3, member)
	_ = a.call(f, cmd, 4)
	a.objects.members(kind, pool).live--
	a.destroyed(kind, member)
}

// MapMemory calls vkMapMemory. The slice is valid until the memory is freed.
// The size must be a number of bytes, and not WholeSize.
func (a *API) MapMemory(memory DeviceMemory, offset, size DeviceSize) ([]byte, error) {
	if size > math.MaxInt {
		return nil, errors.New("vkMapMemory: the size must be given in bytes")
	}
	f := a.frame()
	f.args[0], f.args[1], f.args[2], f.args[3], f.args[4] = uintptr(a.device), uintptr(memory), uintptr(offset), uintptr(size), 0
	f.output(5)
	if err := a.try(f, CommandMapMemory, 6); err != nil {
		return nil, err
	}
	return unsafe.Slice(Arg[byte](uintptr(f.out)), size), nil
}

// CreateSurface has a window library make a surface, and counts it. The library must pass allocator
// as pAllocator, since DestroySurfaceKHR will.
func (a *API) CreateSurface(create func(instance Instance, allocator uintptr) (SurfaceKHR, error)) (SurfaceKHR, error) {
	surface, err := create(a.instance, a.allocator(KindSurfaceKHR))
	if err != nil {
		return 0, err
	}
	if surface == 0 {
		return 0, errors.New("the window gave a null Vulkan surface")
	}
	a.created(KindSurfaceKHR)
	return surface, nil
}
