// Code generated from vk.xml by internal/vk/gen. DO NOT EDIT.

package vk

import "unsafe"

// EnumerateInstanceVersion calls vkEnumerateInstanceVersion.
func (a *API) EnumerateInstanceVersion() (uint32, error) {
	f := a.frame()
	f.output(0)
	err := a.try(f, CommandEnumerateInstanceVersion, 1)
	return uint32(f.out), err
}

// EnumerateInstanceLayerProperties calls vkEnumerateInstanceLayerProperties.
func (a *API) EnumerateInstanceLayerProperties() ([]LayerProperties, error) {
	f := a.frame()
	return enumerate[LayerProperties](a, f, CommandEnumerateInstanceLayerProperties, 2)
}

// EnumerateInstanceExtensionProperties calls vkEnumerateInstanceExtensionProperties.
func (a *API) EnumerateInstanceExtensionProperties(layerName *byte) ([]ExtensionProperties, error) {
	f := a.frame()
	f.hold(0, unsafe.Pointer(layerName))
	return enumerate[ExtensionProperties](a, f, CommandEnumerateInstanceExtensionProperties, 3)
}

// EnumeratePhysicalDevices calls vkEnumeratePhysicalDevices.
func (a *API) EnumeratePhysicalDevices() ([]PhysicalDevice, error) {
	f := a.frame()
	f.args[0] = uintptr(a.instance)
	return enumerate[PhysicalDevice](a, f, CommandEnumeratePhysicalDevices, 3)
}

// EnumerateDeviceExtensionProperties calls vkEnumerateDeviceExtensionProperties.
func (a *API) EnumerateDeviceExtensionProperties(physicalDevice PhysicalDevice, layerName *byte) ([]ExtensionProperties, error) {
	f := a.frame()
	f.args[0] = uintptr(physicalDevice)
	f.hold(1, unsafe.Pointer(layerName))
	return enumerate[ExtensionProperties](a, f, CommandEnumerateDeviceExtensionProperties, 4)
}

// GetPhysicalDeviceProperties2 calls vkGetPhysicalDeviceProperties2.
func (a *API) GetPhysicalDeviceProperties2(physicalDevice PhysicalDevice, properties *PhysicalDeviceProperties2) {
	f := a.frame()
	f.args[0] = uintptr(physicalDevice)
	f.hold(1, unsafe.Pointer(properties))
	a.call(f, CommandGetPhysicalDeviceProperties2, 2)
}

// GetPhysicalDeviceFeatures2 calls vkGetPhysicalDeviceFeatures2.
func (a *API) GetPhysicalDeviceFeatures2(physicalDevice PhysicalDevice, features *PhysicalDeviceFeatures2) {
	f := a.frame()
	f.args[0] = uintptr(physicalDevice)
	f.hold(1, unsafe.Pointer(features))
	a.call(f, CommandGetPhysicalDeviceFeatures2, 2)
}

// GetPhysicalDeviceMemoryProperties2 calls vkGetPhysicalDeviceMemoryProperties2.
func (a *API) GetPhysicalDeviceMemoryProperties2(physicalDevice PhysicalDevice, memoryProperties *PhysicalDeviceMemoryProperties2) {
	f := a.frame()
	f.args[0] = uintptr(physicalDevice)
	f.hold(1, unsafe.Pointer(memoryProperties))
	a.call(f, CommandGetPhysicalDeviceMemoryProperties2, 2)
}

// GetPhysicalDeviceFormatProperties calls vkGetPhysicalDeviceFormatProperties.
func (a *API) GetPhysicalDeviceFormatProperties(physicalDevice PhysicalDevice, format Format, formatProperties *FormatProperties) {
	f := a.frame()
	f.args[0] = uintptr(physicalDevice)
	f.args[1] = uintptr(format)
	f.hold(2, unsafe.Pointer(formatProperties))
	a.call(f, CommandGetPhysicalDeviceFormatProperties, 3)
}

// GetPhysicalDeviceQueueFamilyProperties calls vkGetPhysicalDeviceQueueFamilyProperties.
func (a *API) GetPhysicalDeviceQueueFamilyProperties(physicalDevice PhysicalDevice) []QueueFamilyProperties {
	f := a.frame()
	f.args[0] = uintptr(physicalDevice)
	list, _ := enumerate[QueueFamilyProperties](a, f, CommandGetPhysicalDeviceQueueFamilyProperties, 3)
	return list
}

// GetDeviceQueue calls vkGetDeviceQueue.
func (a *API) GetDeviceQueue(queueFamilyIndex uint32, queueIndex uint32) Queue {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(queueFamilyIndex)
	f.args[2] = uintptr(queueIndex)
	f.output(3)
	a.call(f, CommandGetDeviceQueue, 4)
	return Queue(f.out)
}

// AllocateMemory calls vkAllocateMemory.
func (a *API) AllocateMemory(allocateInfo *MemoryAllocateInfo) (DeviceMemory, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(allocateInfo))
	f.args[2] = a.allocator(KindDeviceMemory)
	f.output(3)
	return create[DeviceMemory](a, KindDeviceMemory, f, CommandAllocateMemory, 4)
}

// FreeMemory calls vkFreeMemory.
func (a *API) FreeMemory(memory DeviceMemory) {
	if memory == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(memory)
	f.args[2] = a.allocator(KindDeviceMemory)
	a.call(f, CommandFreeMemory, 3)
	a.destroyed(KindDeviceMemory, uint64(memory))
}

// FlushMappedMemoryRanges calls vkFlushMappedMemoryRanges.
func (a *API) FlushMappedMemoryRanges(memoryRanges []MappedMemoryRange) error {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(len(memoryRanges))
	f.hold(2, unsafe.Pointer(unsafe.SliceData(memoryRanges)))
	return a.try(f, CommandFlushMappedMemoryRanges, 3)
}

// InvalidateMappedMemoryRanges calls vkInvalidateMappedMemoryRanges.
func (a *API) InvalidateMappedMemoryRanges(memoryRanges []MappedMemoryRange) error {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(len(memoryRanges))
	f.hold(2, unsafe.Pointer(unsafe.SliceData(memoryRanges)))
	return a.try(f, CommandInvalidateMappedMemoryRanges, 3)
}

// BindBufferMemory calls vkBindBufferMemory.
func (a *API) BindBufferMemory(buffer Buffer, memory DeviceMemory, memoryOffset DeviceSize) error {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(buffer)
	f.args[2] = uintptr(memory)
	f.args[3] = uintptr(memoryOffset)
	return a.try(f, CommandBindBufferMemory, 4)
}

// BindImageMemory calls vkBindImageMemory.
func (a *API) BindImageMemory(image Image, memory DeviceMemory, memoryOffset DeviceSize) error {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(image)
	f.args[2] = uintptr(memory)
	f.args[3] = uintptr(memoryOffset)
	return a.try(f, CommandBindImageMemory, 4)
}

// GetBufferMemoryRequirements2 calls vkGetBufferMemoryRequirements2.
func (a *API) GetBufferMemoryRequirements2(info *BufferMemoryRequirementsInfo2, memoryRequirements *MemoryRequirements2) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(info))
	f.hold(2, unsafe.Pointer(memoryRequirements))
	a.call(f, CommandGetBufferMemoryRequirements2, 3)
}

// GetImageMemoryRequirements2 calls vkGetImageMemoryRequirements2.
func (a *API) GetImageMemoryRequirements2(info *ImageMemoryRequirementsInfo2, memoryRequirements *MemoryRequirements2) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(info))
	f.hold(2, unsafe.Pointer(memoryRequirements))
	a.call(f, CommandGetImageMemoryRequirements2, 3)
}

// CreateBuffer calls vkCreateBuffer.
func (a *API) CreateBuffer(createInfo *BufferCreateInfo) (Buffer, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(createInfo))
	f.args[2] = a.allocator(KindBuffer)
	f.output(3)
	return create[Buffer](a, KindBuffer, f, CommandCreateBuffer, 4)
}

// DestroyBuffer calls vkDestroyBuffer.
func (a *API) DestroyBuffer(buffer Buffer) {
	if buffer == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(buffer)
	f.args[2] = a.allocator(KindBuffer)
	a.call(f, CommandDestroyBuffer, 3)
	a.destroyed(KindBuffer, uint64(buffer))
}

// CreateImage calls vkCreateImage.
func (a *API) CreateImage(createInfo *ImageCreateInfo) (Image, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(createInfo))
	f.args[2] = a.allocator(KindImage)
	f.output(3)
	return create[Image](a, KindImage, f, CommandCreateImage, 4)
}

// DestroyImage calls vkDestroyImage.
func (a *API) DestroyImage(image Image) {
	if image == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(image)
	f.args[2] = a.allocator(KindImage)
	a.call(f, CommandDestroyImage, 3)
	a.destroyed(KindImage, uint64(image))
}

// CreateImageView calls vkCreateImageView.
func (a *API) CreateImageView(createInfo *ImageViewCreateInfo) (ImageView, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(createInfo))
	f.args[2] = a.allocator(KindImageView)
	f.output(3)
	return create[ImageView](a, KindImageView, f, CommandCreateImageView, 4)
}

// DestroyImageView calls vkDestroyImageView.
func (a *API) DestroyImageView(imageView ImageView) {
	if imageView == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(imageView)
	f.args[2] = a.allocator(KindImageView)
	a.call(f, CommandDestroyImageView, 3)
	a.destroyed(KindImageView, uint64(imageView))
}

// CreateSampler calls vkCreateSampler.
func (a *API) CreateSampler(createInfo *SamplerCreateInfo) (Sampler, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(createInfo))
	f.args[2] = a.allocator(KindSampler)
	f.output(3)
	return create[Sampler](a, KindSampler, f, CommandCreateSampler, 4)
}

// DestroySampler calls vkDestroySampler.
func (a *API) DestroySampler(sampler Sampler) {
	if sampler == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(sampler)
	f.args[2] = a.allocator(KindSampler)
	a.call(f, CommandDestroySampler, 3)
	a.destroyed(KindSampler, uint64(sampler))
}

// CreateShaderModule calls vkCreateShaderModule.
func (a *API) CreateShaderModule(createInfo *ShaderModuleCreateInfo) (ShaderModule, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(createInfo))
	f.args[2] = a.allocator(KindShaderModule)
	f.output(3)
	return create[ShaderModule](a, KindShaderModule, f, CommandCreateShaderModule, 4)
}

// DestroyShaderModule calls vkDestroyShaderModule.
func (a *API) DestroyShaderModule(shaderModule ShaderModule) {
	if shaderModule == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(shaderModule)
	f.args[2] = a.allocator(KindShaderModule)
	a.call(f, CommandDestroyShaderModule, 3)
	a.destroyed(KindShaderModule, uint64(shaderModule))
}

// CreatePipelineCache calls vkCreatePipelineCache.
func (a *API) CreatePipelineCache(createInfo *PipelineCacheCreateInfo) (PipelineCache, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(createInfo))
	f.args[2] = a.allocator(KindPipelineCache)
	f.output(3)
	return create[PipelineCache](a, KindPipelineCache, f, CommandCreatePipelineCache, 4)
}

// DestroyPipelineCache calls vkDestroyPipelineCache.
func (a *API) DestroyPipelineCache(pipelineCache PipelineCache) {
	if pipelineCache == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(pipelineCache)
	f.args[2] = a.allocator(KindPipelineCache)
	a.call(f, CommandDestroyPipelineCache, 3)
	a.destroyed(KindPipelineCache, uint64(pipelineCache))
}

// CreatePipelineLayout calls vkCreatePipelineLayout.
func (a *API) CreatePipelineLayout(createInfo *PipelineLayoutCreateInfo) (PipelineLayout, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(createInfo))
	f.args[2] = a.allocator(KindPipelineLayout)
	f.output(3)
	return create[PipelineLayout](a, KindPipelineLayout, f, CommandCreatePipelineLayout, 4)
}

// DestroyPipelineLayout calls vkDestroyPipelineLayout.
func (a *API) DestroyPipelineLayout(pipelineLayout PipelineLayout) {
	if pipelineLayout == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(pipelineLayout)
	f.args[2] = a.allocator(KindPipelineLayout)
	a.call(f, CommandDestroyPipelineLayout, 3)
	a.destroyed(KindPipelineLayout, uint64(pipelineLayout))
}

// CreateDescriptorSetLayout calls vkCreateDescriptorSetLayout.
func (a *API) CreateDescriptorSetLayout(createInfo *DescriptorSetLayoutCreateInfo) (DescriptorSetLayout, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(createInfo))
	f.args[2] = a.allocator(KindDescriptorSetLayout)
	f.output(3)
	return create[DescriptorSetLayout](a, KindDescriptorSetLayout, f, CommandCreateDescriptorSetLayout, 4)
}

// DestroyDescriptorSetLayout calls vkDestroyDescriptorSetLayout.
func (a *API) DestroyDescriptorSetLayout(descriptorSetLayout DescriptorSetLayout) {
	if descriptorSetLayout == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(descriptorSetLayout)
	f.args[2] = a.allocator(KindDescriptorSetLayout)
	a.call(f, CommandDestroyDescriptorSetLayout, 3)
	a.destroyed(KindDescriptorSetLayout, uint64(descriptorSetLayout))
}

// CreateDescriptorPool calls vkCreateDescriptorPool.
func (a *API) CreateDescriptorPool(createInfo *DescriptorPoolCreateInfo) (DescriptorPool, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(createInfo))
	f.args[2] = a.allocator(KindDescriptorPool)
	f.output(3)
	return create[DescriptorPool](a, KindDescriptorPool, f, CommandCreateDescriptorPool, 4)
}

// DestroyDescriptorPool calls vkDestroyDescriptorPool.
func (a *API) DestroyDescriptorPool(descriptorPool DescriptorPool) {
	if descriptorPool == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(descriptorPool)
	f.args[2] = a.allocator(KindDescriptorPool)
	a.call(f, CommandDestroyDescriptorPool, 3)
	a.destroyed(KindDescriptorPool, uint64(descriptorPool))
}

// CreateCommandPool calls vkCreateCommandPool.
func (a *API) CreateCommandPool(createInfo *CommandPoolCreateInfo) (CommandPool, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(createInfo))
	f.args[2] = a.allocator(KindCommandPool)
	f.output(3)
	return create[CommandPool](a, KindCommandPool, f, CommandCreateCommandPool, 4)
}

// DestroyCommandPool calls vkDestroyCommandPool.
func (a *API) DestroyCommandPool(commandPool CommandPool) {
	if commandPool == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(commandPool)
	f.args[2] = a.allocator(KindCommandPool)
	a.call(f, CommandDestroyCommandPool, 3)
	a.destroyed(KindCommandPool, uint64(commandPool))
}

// CreateSemaphore calls vkCreateSemaphore.
func (a *API) CreateSemaphore(createInfo *SemaphoreCreateInfo) (Semaphore, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(createInfo))
	f.args[2] = a.allocator(KindSemaphore)
	f.output(3)
	return create[Semaphore](a, KindSemaphore, f, CommandCreateSemaphore, 4)
}

// DestroySemaphore calls vkDestroySemaphore.
func (a *API) DestroySemaphore(semaphore Semaphore) {
	if semaphore == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(semaphore)
	f.args[2] = a.allocator(KindSemaphore)
	a.call(f, CommandDestroySemaphore, 3)
	a.destroyed(KindSemaphore, uint64(semaphore))
}

// CreateQueryPool calls vkCreateQueryPool.
func (a *API) CreateQueryPool(createInfo *QueryPoolCreateInfo) (QueryPool, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(createInfo))
	f.args[2] = a.allocator(KindQueryPool)
	f.output(3)
	return create[QueryPool](a, KindQueryPool, f, CommandCreateQueryPool, 4)
}

// DestroyQueryPool calls vkDestroyQueryPool.
func (a *API) DestroyQueryPool(queryPool QueryPool) {
	if queryPool == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(queryPool)
	f.args[2] = a.allocator(KindQueryPool)
	a.call(f, CommandDestroyQueryPool, 3)
	a.destroyed(KindQueryPool, uint64(queryPool))
}

// DestroyPipeline calls vkDestroyPipeline.
func (a *API) DestroyPipeline(pipeline Pipeline) {
	if pipeline == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(pipeline)
	f.args[2] = a.allocator(KindPipeline)
	a.call(f, CommandDestroyPipeline, 3)
	a.destroyed(KindPipeline, uint64(pipeline))
}

// GetPipelineCacheData calls vkGetPipelineCacheData.
func (a *API) GetPipelineCacheData(pipelineCache PipelineCache) ([]byte, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(pipelineCache)
	return enumerate[byte](a, f, CommandGetPipelineCacheData, 4)
}

// UpdateDescriptorSets calls vkUpdateDescriptorSets.
func (a *API) UpdateDescriptorSets(descriptorWrites []WriteDescriptorSet, descriptorCopies []CopyDescriptorSet) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(len(descriptorWrites))
	f.hold(2, unsafe.Pointer(unsafe.SliceData(descriptorWrites)))
	f.args[3] = uintptr(len(descriptorCopies))
	f.hold(4, unsafe.Pointer(unsafe.SliceData(descriptorCopies)))
	a.call(f, CommandUpdateDescriptorSets, 5)
}

// ResetCommandPool calls vkResetCommandPool.
func (a *API) ResetCommandPool(commandPool CommandPool, flags CommandPoolResetFlags) error {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(commandPool)
	f.args[2] = uintptr(flags)
	return a.try(f, CommandResetCommandPool, 3)
}

// BeginCommandBuffer calls vkBeginCommandBuffer.
func (a *API) BeginCommandBuffer(commandBuffer CommandBuffer, beginInfo *CommandBufferBeginInfo) error {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.hold(1, unsafe.Pointer(beginInfo))
	return a.try(f, CommandBeginCommandBuffer, 2)
}

// EndCommandBuffer calls vkEndCommandBuffer.
func (a *API) EndCommandBuffer(commandBuffer CommandBuffer) error {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	return a.try(f, CommandEndCommandBuffer, 1)
}

// QueueSubmit2 calls vkQueueSubmit2.
func (a *API) QueueSubmit2(queue Queue, submits []SubmitInfo2, fence Fence) error {
	f := a.frame()
	f.args[0] = uintptr(queue)
	f.args[1] = uintptr(len(submits))
	f.hold(2, unsafe.Pointer(unsafe.SliceData(submits)))
	f.args[3] = uintptr(fence)
	return a.try(f, CommandQueueSubmit2, 4)
}

// QueueWaitIdle calls vkQueueWaitIdle.
func (a *API) QueueWaitIdle(queue Queue) error {
	f := a.frame()
	f.args[0] = uintptr(queue)
	return a.try(f, CommandQueueWaitIdle, 1)
}

// DeviceWaitIdle calls vkDeviceWaitIdle.
func (a *API) DeviceWaitIdle() error {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	return a.try(f, CommandDeviceWaitIdle, 1)
}

// WaitSemaphores calls vkWaitSemaphores.
func (a *API) WaitSemaphores(waitInfo *SemaphoreWaitInfo, timeout uint64) error {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(waitInfo))
	f.args[2] = uintptr(timeout)
	return a.try(f, CommandWaitSemaphores, 3)
}

// SignalSemaphore calls vkSignalSemaphore.
func (a *API) SignalSemaphore(signalInfo *SemaphoreSignalInfo) error {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(signalInfo))
	return a.try(f, CommandSignalSemaphore, 2)
}

// GetSemaphoreCounterValue calls vkGetSemaphoreCounterValue.
func (a *API) GetSemaphoreCounterValue(semaphore Semaphore) (uint64, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(semaphore)
	f.output(2)
	err := a.try(f, CommandGetSemaphoreCounterValue, 3)
	return uint64(f.out), err
}

// GetQueryPoolResults calls vkGetQueryPoolResults.
func (a *API) GetQueryPoolResults(queryPool QueryPool, firstQuery uint32, queryCount uint32, data []byte, stride DeviceSize, flags QueryResultFlags) error {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(queryPool)
	f.args[2] = uintptr(firstQuery)
	f.args[3] = uintptr(queryCount)
	f.args[4] = uintptr(len(data))
	f.hold(5, unsafe.Pointer(unsafe.SliceData(data)))
	f.args[6] = uintptr(stride)
	f.args[7] = uintptr(flags)
	return a.try(f, CommandGetQueryPoolResults, 8)
}

// CmdPipelineBarrier2 calls vkCmdPipelineBarrier2.
func (a *API) CmdPipelineBarrier2(commandBuffer CommandBuffer, dependencyInfo *DependencyInfo) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.hold(1, unsafe.Pointer(dependencyInfo))
	a.call(f, CommandCmdPipelineBarrier2, 2)
}

// CmdCopyBuffer calls vkCmdCopyBuffer.
func (a *API) CmdCopyBuffer(commandBuffer CommandBuffer, srcBuffer Buffer, dstBuffer Buffer, regions []BufferCopy) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(srcBuffer)
	f.args[2] = uintptr(dstBuffer)
	f.args[3] = uintptr(len(regions))
	f.hold(4, unsafe.Pointer(unsafe.SliceData(regions)))
	a.call(f, CommandCmdCopyBuffer, 5)
}

// CmdCopyImage calls vkCmdCopyImage.
func (a *API) CmdCopyImage(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstImage Image, dstImageLayout ImageLayout, regions []ImageCopy) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(srcImage)
	f.args[2] = uintptr(srcImageLayout)
	f.args[3] = uintptr(dstImage)
	f.args[4] = uintptr(dstImageLayout)
	f.args[5] = uintptr(len(regions))
	f.hold(6, unsafe.Pointer(unsafe.SliceData(regions)))
	a.call(f, CommandCmdCopyImage, 7)
}

// CmdCopyBufferToImage calls vkCmdCopyBufferToImage.
func (a *API) CmdCopyBufferToImage(commandBuffer CommandBuffer, srcBuffer Buffer, dstImage Image, dstImageLayout ImageLayout, regions []BufferImageCopy) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(srcBuffer)
	f.args[2] = uintptr(dstImage)
	f.args[3] = uintptr(dstImageLayout)
	f.args[4] = uintptr(len(regions))
	f.hold(5, unsafe.Pointer(unsafe.SliceData(regions)))
	a.call(f, CommandCmdCopyBufferToImage, 6)
}

// CmdCopyImageToBuffer calls vkCmdCopyImageToBuffer.
func (a *API) CmdCopyImageToBuffer(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstBuffer Buffer, regions []BufferImageCopy) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(srcImage)
	f.args[2] = uintptr(srcImageLayout)
	f.args[3] = uintptr(dstBuffer)
	f.args[4] = uintptr(len(regions))
	f.hold(5, unsafe.Pointer(unsafe.SliceData(regions)))
	a.call(f, CommandCmdCopyImageToBuffer, 6)
}

// CmdBlitImage calls vkCmdBlitImage.
func (a *API) CmdBlitImage(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstImage Image, dstImageLayout ImageLayout, regions []ImageBlit, filter Filter) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(srcImage)
	f.args[2] = uintptr(srcImageLayout)
	f.args[3] = uintptr(dstImage)
	f.args[4] = uintptr(dstImageLayout)
	f.args[5] = uintptr(len(regions))
	f.hold(6, unsafe.Pointer(unsafe.SliceData(regions)))
	f.args[7] = uintptr(filter)
	a.call(f, CommandCmdBlitImage, 8)
}

// CmdClearColorImage calls vkCmdClearColorImage.
func (a *API) CmdClearColorImage(commandBuffer CommandBuffer, image Image, imageLayout ImageLayout, color *ClearColorValue, ranges []ImageSubresourceRange) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(image)
	f.args[2] = uintptr(imageLayout)
	f.hold(3, unsafe.Pointer(color))
	f.args[4] = uintptr(len(ranges))
	f.hold(5, unsafe.Pointer(unsafe.SliceData(ranges)))
	a.call(f, CommandCmdClearColorImage, 6)
}

// CmdClearDepthStencilImage calls vkCmdClearDepthStencilImage.
func (a *API) CmdClearDepthStencilImage(commandBuffer CommandBuffer, image Image, imageLayout ImageLayout, depthStencil *ClearDepthStencilValue, ranges []ImageSubresourceRange) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(image)
	f.args[2] = uintptr(imageLayout)
	f.hold(3, unsafe.Pointer(depthStencil))
	f.args[4] = uintptr(len(ranges))
	f.hold(5, unsafe.Pointer(unsafe.SliceData(ranges)))
	a.call(f, CommandCmdClearDepthStencilImage, 6)
}

// CmdFillBuffer calls vkCmdFillBuffer.
func (a *API) CmdFillBuffer(commandBuffer CommandBuffer, dstBuffer Buffer, dstOffset DeviceSize, size DeviceSize, data uint32) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(dstBuffer)
	f.args[2] = uintptr(dstOffset)
	f.args[3] = uintptr(size)
	f.args[4] = uintptr(data)
	a.call(f, CommandCmdFillBuffer, 5)
}

// CmdBeginRendering calls vkCmdBeginRendering.
func (a *API) CmdBeginRendering(commandBuffer CommandBuffer, renderingInfo *RenderingInfo) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.hold(1, unsafe.Pointer(renderingInfo))
	a.call(f, CommandCmdBeginRendering, 2)
}

// CmdEndRendering calls vkCmdEndRendering.
func (a *API) CmdEndRendering(commandBuffer CommandBuffer) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	a.call(f, CommandCmdEndRendering, 1)
}

// CmdBindPipeline calls vkCmdBindPipeline.
func (a *API) CmdBindPipeline(commandBuffer CommandBuffer, pipelineBindPoint PipelineBindPoint, pipeline Pipeline) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(pipelineBindPoint)
	f.args[2] = uintptr(pipeline)
	a.call(f, CommandCmdBindPipeline, 3)
}

// CmdBindDescriptorSets calls vkCmdBindDescriptorSets.
func (a *API) CmdBindDescriptorSets(commandBuffer CommandBuffer, pipelineBindPoint PipelineBindPoint, layout PipelineLayout, firstSet uint32, descriptorSets []DescriptorSet, dynamicOffsets []uint32) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(pipelineBindPoint)
	f.args[2] = uintptr(layout)
	f.args[3] = uintptr(firstSet)
	f.args[4] = uintptr(len(descriptorSets))
	f.hold(5, unsafe.Pointer(unsafe.SliceData(descriptorSets)))
	f.args[6] = uintptr(len(dynamicOffsets))
	f.hold(7, unsafe.Pointer(unsafe.SliceData(dynamicOffsets)))
	a.call(f, CommandCmdBindDescriptorSets, 8)
}

// CmdBindVertexBuffers calls vkCmdBindVertexBuffers.
func (a *API) CmdBindVertexBuffers(commandBuffer CommandBuffer, firstBinding uint32, buffers []Buffer, offsets []DeviceSize) {
	sameLength(CommandCmdBindVertexBuffers, len(buffers), len(offsets))
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(firstBinding)
	f.args[2] = uintptr(len(buffers))
	f.hold(3, unsafe.Pointer(unsafe.SliceData(buffers)))
	f.hold(4, unsafe.Pointer(unsafe.SliceData(offsets)))
	a.call(f, CommandCmdBindVertexBuffers, 5)
}

// CmdBindIndexBuffer calls vkCmdBindIndexBuffer.
func (a *API) CmdBindIndexBuffer(commandBuffer CommandBuffer, buffer Buffer, offset DeviceSize, indexType IndexType) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(buffer)
	f.args[2] = uintptr(offset)
	f.args[3] = uintptr(indexType)
	a.call(f, CommandCmdBindIndexBuffer, 4)
}

// CmdPushConstants calls vkCmdPushConstants.
func (a *API) CmdPushConstants(commandBuffer CommandBuffer, layout PipelineLayout, stageFlags ShaderStageFlags, offset uint32, values []byte) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(layout)
	f.args[2] = uintptr(stageFlags)
	f.args[3] = uintptr(offset)
	f.args[4] = uintptr(len(values))
	f.hold(5, unsafe.Pointer(unsafe.SliceData(values)))
	a.call(f, CommandCmdPushConstants, 6)
}

// CmdSetViewport calls vkCmdSetViewport.
func (a *API) CmdSetViewport(commandBuffer CommandBuffer, firstViewport uint32, viewports []Viewport) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(firstViewport)
	f.args[2] = uintptr(len(viewports))
	f.hold(3, unsafe.Pointer(unsafe.SliceData(viewports)))
	a.call(f, CommandCmdSetViewport, 4)
}

// CmdSetScissor calls vkCmdSetScissor.
func (a *API) CmdSetScissor(commandBuffer CommandBuffer, firstScissor uint32, scissors []Rect2D) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(firstScissor)
	f.args[2] = uintptr(len(scissors))
	f.hold(3, unsafe.Pointer(unsafe.SliceData(scissors)))
	a.call(f, CommandCmdSetScissor, 4)
}

// CmdSetCullMode calls vkCmdSetCullMode.
func (a *API) CmdSetCullMode(commandBuffer CommandBuffer, cullMode CullModeFlags) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(cullMode)
	a.call(f, CommandCmdSetCullMode, 2)
}

// CmdSetFrontFace calls vkCmdSetFrontFace.
func (a *API) CmdSetFrontFace(commandBuffer CommandBuffer, frontFace FrontFace) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(frontFace)
	a.call(f, CommandCmdSetFrontFace, 2)
}

// CmdDraw calls vkCmdDraw.
func (a *API) CmdDraw(commandBuffer CommandBuffer, vertexCount uint32, instanceCount uint32, firstVertex uint32, firstInstance uint32) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(vertexCount)
	f.args[2] = uintptr(instanceCount)
	f.args[3] = uintptr(firstVertex)
	f.args[4] = uintptr(firstInstance)
	a.call(f, CommandCmdDraw, 5)
}

// CmdDrawIndexed calls vkCmdDrawIndexed.
func (a *API) CmdDrawIndexed(commandBuffer CommandBuffer, indexCount uint32, instanceCount uint32, firstIndex uint32, vertexOffset int32, firstInstance uint32) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(indexCount)
	f.args[2] = uintptr(instanceCount)
	f.args[3] = uintptr(firstIndex)
	f.args[4] = uintptr(vertexOffset)
	f.args[5] = uintptr(firstInstance)
	a.call(f, CommandCmdDrawIndexed, 6)
}

// CmdDispatch calls vkCmdDispatch.
func (a *API) CmdDispatch(commandBuffer CommandBuffer, groupCountX uint32, groupCountY uint32, groupCountZ uint32) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(groupCountX)
	f.args[2] = uintptr(groupCountY)
	f.args[3] = uintptr(groupCountZ)
	a.call(f, CommandCmdDispatch, 4)
}

// CmdResetQueryPool calls vkCmdResetQueryPool.
func (a *API) CmdResetQueryPool(commandBuffer CommandBuffer, queryPool QueryPool, firstQuery uint32, queryCount uint32) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(queryPool)
	f.args[2] = uintptr(firstQuery)
	f.args[3] = uintptr(queryCount)
	a.call(f, CommandCmdResetQueryPool, 4)
}

// CmdWriteTimestamp2 calls vkCmdWriteTimestamp2.
func (a *API) CmdWriteTimestamp2(commandBuffer CommandBuffer, stage PipelineStageFlags2, queryPool QueryPool, query uint32) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.args[1] = uintptr(stage)
	f.args[2] = uintptr(queryPool)
	f.args[3] = uintptr(query)
	a.call(f, CommandCmdWriteTimestamp2, 4)
}

// DestroySurfaceKHR calls vkDestroySurfaceKHR.
func (a *API) DestroySurfaceKHR(surface SurfaceKHR) {
	if surface == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.instance)
	f.args[1] = uintptr(surface)
	f.args[2] = a.allocator(KindSurfaceKHR)
	a.call(f, CommandDestroySurfaceKHR, 3)
	a.destroyed(KindSurfaceKHR, uint64(surface))
}

// GetPhysicalDeviceSurfaceSupportKHR calls vkGetPhysicalDeviceSurfaceSupportKHR.
func (a *API) GetPhysicalDeviceSurfaceSupportKHR(physicalDevice PhysicalDevice, queueFamilyIndex uint32, surface SurfaceKHR) (Bool32, error) {
	f := a.frame()
	f.args[0] = uintptr(physicalDevice)
	f.args[1] = uintptr(queueFamilyIndex)
	f.args[2] = uintptr(surface)
	f.output(3)
	err := a.try(f, CommandGetPhysicalDeviceSurfaceSupportKHR, 4)
	return Bool32(f.out), err
}

// GetPhysicalDeviceSurfaceCapabilitiesKHR calls vkGetPhysicalDeviceSurfaceCapabilitiesKHR.
func (a *API) GetPhysicalDeviceSurfaceCapabilitiesKHR(physicalDevice PhysicalDevice, surface SurfaceKHR, surfaceCapabilities *SurfaceCapabilitiesKHR) error {
	f := a.frame()
	f.args[0] = uintptr(physicalDevice)
	f.args[1] = uintptr(surface)
	f.hold(2, unsafe.Pointer(surfaceCapabilities))
	return a.try(f, CommandGetPhysicalDeviceSurfaceCapabilitiesKHR, 3)
}

// GetPhysicalDeviceSurfaceFormatsKHR calls vkGetPhysicalDeviceSurfaceFormatsKHR.
func (a *API) GetPhysicalDeviceSurfaceFormatsKHR(physicalDevice PhysicalDevice, surface SurfaceKHR) ([]SurfaceFormatKHR, error) {
	f := a.frame()
	f.args[0] = uintptr(physicalDevice)
	f.args[1] = uintptr(surface)
	return enumerate[SurfaceFormatKHR](a, f, CommandGetPhysicalDeviceSurfaceFormatsKHR, 4)
}

// GetPhysicalDeviceSurfacePresentModesKHR calls vkGetPhysicalDeviceSurfacePresentModesKHR.
func (a *API) GetPhysicalDeviceSurfacePresentModesKHR(physicalDevice PhysicalDevice, surface SurfaceKHR) ([]PresentModeKHR, error) {
	f := a.frame()
	f.args[0] = uintptr(physicalDevice)
	f.args[1] = uintptr(surface)
	return enumerate[PresentModeKHR](a, f, CommandGetPhysicalDeviceSurfacePresentModesKHR, 4)
}

// CreateSwapchainKHR calls vkCreateSwapchainKHR.
func (a *API) CreateSwapchainKHR(createInfo *SwapchainCreateInfoKHR) (SwapchainKHR, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(createInfo))
	f.args[2] = a.allocator(KindSwapchainKHR)
	f.output(3)
	return create[SwapchainKHR](a, KindSwapchainKHR, f, CommandCreateSwapchainKHR, 4)
}

// DestroySwapchainKHR calls vkDestroySwapchainKHR.
func (a *API) DestroySwapchainKHR(swapchain SwapchainKHR) {
	if swapchain == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(swapchain)
	f.args[2] = a.allocator(KindSwapchainKHR)
	a.call(f, CommandDestroySwapchainKHR, 3)
	a.destroyed(KindSwapchainKHR, uint64(swapchain))
}

// GetSwapchainImagesKHR calls vkGetSwapchainImagesKHR.
func (a *API) GetSwapchainImagesKHR(swapchain SwapchainKHR) ([]Image, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(swapchain)
	return enumerate[Image](a, f, CommandGetSwapchainImagesKHR, 4)
}

// AcquireNextImageKHR calls vkAcquireNextImageKHR.
func (a *API) AcquireNextImageKHR(swapchain SwapchainKHR, timeout uint64, semaphore Semaphore, fence Fence) (uint32, error) {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.args[1] = uintptr(swapchain)
	f.args[2] = uintptr(timeout)
	f.args[3] = uintptr(semaphore)
	f.args[4] = uintptr(fence)
	f.output(5)
	err := a.try(f, CommandAcquireNextImageKHR, 6)
	return uint32(f.out), err
}

// QueuePresentKHR calls vkQueuePresentKHR.
func (a *API) QueuePresentKHR(queue Queue, presentInfo *PresentInfoKHR) error {
	f := a.frame()
	f.args[0] = uintptr(queue)
	f.hold(1, unsafe.Pointer(presentInfo))
	return a.try(f, CommandQueuePresentKHR, 2)
}

// CreateDebugUtilsMessengerEXT calls vkCreateDebugUtilsMessengerEXT.
func (a *API) CreateDebugUtilsMessengerEXT(createInfo *DebugUtilsMessengerCreateInfoEXT) (DebugUtilsMessengerEXT, error) {
	f := a.frame()
	f.args[0] = uintptr(a.instance)
	f.hold(1, unsafe.Pointer(createInfo))
	f.args[2] = a.allocator(KindDebugUtilsMessengerEXT)
	f.output(3)
	return create[DebugUtilsMessengerEXT](a, KindDebugUtilsMessengerEXT, f, CommandCreateDebugUtilsMessengerEXT, 4)
}

// DestroyDebugUtilsMessengerEXT calls vkDestroyDebugUtilsMessengerEXT.
func (a *API) DestroyDebugUtilsMessengerEXT(messenger DebugUtilsMessengerEXT) {
	if messenger == 0 {
		return
	}
	f := a.frame()
	f.args[0] = uintptr(a.instance)
	f.args[1] = uintptr(messenger)
	f.args[2] = a.allocator(KindDebugUtilsMessengerEXT)
	a.call(f, CommandDestroyDebugUtilsMessengerEXT, 3)
	a.destroyed(KindDebugUtilsMessengerEXT, uint64(messenger))
}

// SetDebugUtilsObjectNameEXT calls vkSetDebugUtilsObjectNameEXT.
func (a *API) SetDebugUtilsObjectNameEXT(nameInfo *DebugUtilsObjectNameInfoEXT) error {
	f := a.frame()
	f.args[0] = uintptr(a.device)
	f.hold(1, unsafe.Pointer(nameInfo))
	return a.try(f, CommandSetDebugUtilsObjectNameEXT, 2)
}

// CmdBeginDebugUtilsLabelEXT calls vkCmdBeginDebugUtilsLabelEXT.
func (a *API) CmdBeginDebugUtilsLabelEXT(commandBuffer CommandBuffer, labelInfo *DebugUtilsLabelEXT) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	f.hold(1, unsafe.Pointer(labelInfo))
	a.call(f, CommandCmdBeginDebugUtilsLabelEXT, 2)
}

// CmdEndDebugUtilsLabelEXT calls vkCmdEndDebugUtilsLabelEXT.
func (a *API) CmdEndDebugUtilsLabelEXT(commandBuffer CommandBuffer) {
	f := a.frame()
	f.args[0] = uintptr(commandBuffer)
	a.call(f, CommandCmdEndDebugUtilsLabelEXT, 1)
}
