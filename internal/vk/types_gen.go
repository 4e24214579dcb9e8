// Code generated from vk.xml by internal/vk/gen. DO NOT EDIT.

package vk

import "structs"

// AccessFlags2 is VkAccessFlags2.
type AccessFlags2 uint64

// ApplicationInfo is VkApplicationInfo.
type ApplicationInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	PNext              Pointer
	PApplicationName   *byte
	ApplicationVersion uint32
	PEngineName        *byte
	EngineVersion      uint32
	ApiVersion         uint32
}

// AttachmentLoadOp is VkAttachmentLoadOp.
type AttachmentLoadOp int32

// AttachmentStoreOp is VkAttachmentStoreOp.
type AttachmentStoreOp int32

// BlendFactor is VkBlendFactor.
type BlendFactor int32

// BlendOp is VkBlendOp.
type BlendOp int32

// Bool32 is VkBool32.
type Bool32 uint32

// BorderColor is VkBorderColor.
type BorderColor int32

// Buffer is VkBuffer.
type Buffer uint64

// BufferCopy is VkBufferCopy.
type BufferCopy struct {
	_         structs.HostLayout
	SrcOffset DeviceSize
	DstOffset DeviceSize
	Size      DeviceSize
}

// BufferCreateFlags is VkBufferCreateFlags.
type BufferCreateFlags uint32

// BufferCreateInfo is VkBufferCreateInfo.
type BufferCreateInfo struct {
	_                     structs.HostLayout
	SType                 StructureType
	PNext                 Pointer
	Flags                 BufferCreateFlags
	Size                  DeviceSize
	Usage                 BufferUsageFlags
	SharingMode           SharingMode
	QueueFamilyIndexCount uint32
	PQueueFamilyIndices   *uint32
}

// BufferImageCopy is VkBufferImageCopy.
type BufferImageCopy struct {
	_                 structs.HostLayout
	BufferOffset      DeviceSize
	BufferRowLength   uint32
	BufferImageHeight uint32
	ImageSubresource  ImageSubresourceLayers
	ImageOffset       Offset3D
	ImageExtent       Extent3D
}

// BufferMemoryBarrier2 is VkBufferMemoryBarrier2.
type BufferMemoryBarrier2 struct {
	_                   structs.HostLayout
	SType               StructureType
	PNext               Pointer
	SrcStageMask        PipelineStageFlags2
	SrcAccessMask       AccessFlags2
	DstStageMask        PipelineStageFlags2
	DstAccessMask       AccessFlags2
	SrcQueueFamilyIndex uint32
	DstQueueFamilyIndex uint32
	Buffer              Buffer
	Offset              DeviceSize
	Size                DeviceSize
}

// BufferMemoryRequirementsInfo2 is VkBufferMemoryRequirementsInfo2.
type BufferMemoryRequirementsInfo2 struct {
	_      structs.HostLayout
	SType  StructureType
	PNext  Pointer
	Buffer Buffer
}

// BufferUsageFlags is VkBufferUsageFlags.
type BufferUsageFlags uint32

// BufferView is VkBufferView.
type BufferView uint64

// ClearDepthStencilValue is VkClearDepthStencilValue.
type ClearDepthStencilValue struct {
	_       structs.HostLayout
	Depth   float32
	Stencil uint32
}

// ColorComponentFlags is VkColorComponentFlags.
type ColorComponentFlags uint32

// ColorSpaceKHR is VkColorSpaceKHR.
type ColorSpaceKHR int32

// CommandBuffer is VkCommandBuffer.
type CommandBuffer uintptr

// CommandBufferAllocateInfo is VkCommandBufferAllocateInfo.
type CommandBufferAllocateInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	PNext              Pointer
	CommandPool        CommandPool
	Level              CommandBufferLevel
	CommandBufferCount uint32
}

// CommandBufferBeginInfo is VkCommandBufferBeginInfo.
type CommandBufferBeginInfo struct {
	_                structs.HostLayout
	SType            StructureType
	PNext            Pointer
	Flags            CommandBufferUsageFlags
	PInheritanceInfo *CommandBufferInheritanceInfo
}

// CommandBufferInheritanceInfo is VkCommandBufferInheritanceInfo.
type CommandBufferInheritanceInfo struct {
	_                    structs.HostLayout
	SType                StructureType
	PNext                Pointer
	RenderPass           RenderPass
	Subpass              uint32
	Framebuffer          Framebuffer
	OcclusionQueryEnable Bool32
	QueryFlags           QueryControlFlags
	PipelineStatistics   QueryPipelineStatisticFlags
}

// CommandBufferLevel is VkCommandBufferLevel.
type CommandBufferLevel int32

// CommandBufferSubmitInfo is VkCommandBufferSubmitInfo.
type CommandBufferSubmitInfo struct {
	_             structs.HostLayout
	SType         StructureType
	PNext         Pointer
	CommandBuffer CommandBuffer
	DeviceMask    uint32
}

// CommandBufferUsageFlags is VkCommandBufferUsageFlags.
type CommandBufferUsageFlags uint32

// CommandPool is VkCommandPool.
type CommandPool uint64

// CommandPoolCreateFlags is VkCommandPoolCreateFlags.
type CommandPoolCreateFlags uint32

// CommandPoolCreateInfo is VkCommandPoolCreateInfo.
type CommandPoolCreateInfo struct {
	_                structs.HostLayout
	SType            StructureType
	PNext            Pointer
	Flags            CommandPoolCreateFlags
	QueueFamilyIndex uint32
}

// CommandPoolResetFlags is VkCommandPoolResetFlags.
type CommandPoolResetFlags uint32

// CompareOp is VkCompareOp.
type CompareOp int32

// ComponentMapping is VkComponentMapping.
type ComponentMapping struct {
	_ structs.HostLayout
	R ComponentSwizzle
	G ComponentSwizzle
	B ComponentSwizzle
	A ComponentSwizzle
}

// ComponentSwizzle is VkComponentSwizzle.
type ComponentSwizzle int32

// CompositeAlphaFlagsKHR is VkCompositeAlphaFlagsKHR.
type CompositeAlphaFlagsKHR uint32

// ComputePipelineCreateInfo is VkComputePipelineCreateInfo.
type ComputePipelineCreateInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	PNext              Pointer
	Flags              PipelineCreateFlags
	Stage              PipelineShaderStageCreateInfo
	Layout             PipelineLayout
	BasePipelineHandle Pipeline
	BasePipelineIndex  int32
}

// ConformanceVersion is VkConformanceVersion.
type ConformanceVersion struct {
	_        structs.HostLayout
	Major    uint8
	Minor    uint8
	Subminor uint8
	Patch    uint8
}

// CopyDescriptorSet is VkCopyDescriptorSet.
type CopyDescriptorSet struct {
	_               structs.HostLayout
	SType           StructureType
	PNext           Pointer
	SrcSet          DescriptorSet
	SrcBinding      uint32
	SrcArrayElement uint32
	DstSet          DescriptorSet
	DstBinding      uint32
	DstArrayElement uint32
	DescriptorCount uint32
}

// CullModeFlags is VkCullModeFlags.
type CullModeFlags uint32

// DebugUtilsLabelEXT is VkDebugUtilsLabelEXT.
type DebugUtilsLabelEXT struct {
	_          structs.HostLayout
	SType      StructureType
	PNext      Pointer
	PLabelName *byte
	Color      [4]float32
}

// DebugUtilsMessageSeverityFlagsEXT is VkDebugUtilsMessageSeverityFlagsEXT.
type DebugUtilsMessageSeverityFlagsEXT uint32

// DebugUtilsMessageTypeFlagsEXT is VkDebugUtilsMessageTypeFlagsEXT.
type DebugUtilsMessageTypeFlagsEXT uint32

// DebugUtilsMessengerCallbackDataEXT is VkDebugUtilsMessengerCallbackDataEXT.
type DebugUtilsMessengerCallbackDataEXT struct {
	_                structs.HostLayout
	SType            StructureType
	PNext            Pointer
	Flags            DebugUtilsMessengerCallbackDataFlagsEXT
	PMessageIdName   *byte
	MessageIdNumber  int32
	PMessage         *byte
	QueueLabelCount  uint32
	PQueueLabels     *DebugUtilsLabelEXT
	CmdBufLabelCount uint32
	PCmdBufLabels    *DebugUtilsLabelEXT
	ObjectCount      uint32
	PObjects         *DebugUtilsObjectNameInfoEXT
}

// DebugUtilsMessengerCallbackDataFlagsEXT is VkDebugUtilsMessengerCallbackDataFlagsEXT.
type DebugUtilsMessengerCallbackDataFlagsEXT uint32

// DebugUtilsMessengerCreateFlagsEXT is VkDebugUtilsMessengerCreateFlagsEXT.
type DebugUtilsMessengerCreateFlagsEXT uint32

// DebugUtilsMessengerCreateInfoEXT is VkDebugUtilsMessengerCreateInfoEXT.
type DebugUtilsMessengerCreateInfoEXT struct {
	_               structs.HostLayout
	SType           StructureType
	PNext           Pointer
	Flags           DebugUtilsMessengerCreateFlagsEXT
	MessageSeverity DebugUtilsMessageSeverityFlagsEXT
	MessageType     DebugUtilsMessageTypeFlagsEXT
	PfnUserCallback uintptr
	PUserData       Pointer
}

// DebugUtilsMessengerEXT is VkDebugUtilsMessengerEXT.
type DebugUtilsMessengerEXT uint64

// DebugUtilsObjectNameInfoEXT is VkDebugUtilsObjectNameInfoEXT.
type DebugUtilsObjectNameInfoEXT struct {
	_            structs.HostLayout
	SType        StructureType
	PNext        Pointer
	ObjectType   ObjectType
	ObjectHandle uint64
	PObjectName  *byte
}

// DependencyFlags is VkDependencyFlags.
type DependencyFlags uint32

// DependencyInfo is VkDependencyInfo.
type DependencyInfo struct {
	_                        structs.HostLayout
	SType                    StructureType
	PNext                    Pointer
	DependencyFlags          DependencyFlags
	MemoryBarrierCount       uint32
	PMemoryBarriers          *MemoryBarrier2
	BufferMemoryBarrierCount uint32
	PBufferMemoryBarriers    *BufferMemoryBarrier2
	ImageMemoryBarrierCount  uint32
	PImageMemoryBarriers     *ImageMemoryBarrier2
}

// DescriptorBufferInfo is VkDescriptorBufferInfo.
type DescriptorBufferInfo struct {
	_      structs.HostLayout
	Buffer Buffer
	Offset DeviceSize
	Range  DeviceSize
}

// DescriptorImageInfo is VkDescriptorImageInfo.
type DescriptorImageInfo struct {
	_           structs.HostLayout
	Sampler     Sampler
	ImageView   ImageView
	ImageLayout ImageLayout
}

// DescriptorPool is VkDescriptorPool.
type DescriptorPool uint64

// DescriptorPoolCreateFlags is VkDescriptorPoolCreateFlags.
type DescriptorPoolCreateFlags uint32

// DescriptorPoolCreateInfo is VkDescriptorPoolCreateInfo.
type DescriptorPoolCreateInfo struct {
	_             structs.HostLayout
	SType         StructureType
	PNext         Pointer
	Flags         DescriptorPoolCreateFlags
	MaxSets       uint32
	PoolSizeCount uint32
	PPoolSizes    *DescriptorPoolSize
}

// DescriptorPoolSize is VkDescriptorPoolSize.
type DescriptorPoolSize struct {
	_               structs.HostLayout
	Type            DescriptorType
	DescriptorCount uint32
}

// DescriptorSet is VkDescriptorSet.
type DescriptorSet uint64

// DescriptorSetAllocateInfo is VkDescriptorSetAllocateInfo.
type DescriptorSetAllocateInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	PNext              Pointer
	DescriptorPool     DescriptorPool
	DescriptorSetCount uint32
	PSetLayouts        *DescriptorSetLayout
}

// DescriptorSetLayout is VkDescriptorSetLayout.
type DescriptorSetLayout uint64

// DescriptorSetLayoutBinding is VkDescriptorSetLayoutBinding.
type DescriptorSetLayoutBinding struct {
	_                  structs.HostLayout
	Binding            uint32
	DescriptorType     DescriptorType
	DescriptorCount    uint32
	StageFlags         ShaderStageFlags
	PImmutableSamplers *Sampler
}

// DescriptorSetLayoutCreateFlags is VkDescriptorSetLayoutCreateFlags.
type DescriptorSetLayoutCreateFlags uint32

// DescriptorSetLayoutCreateInfo is VkDescriptorSetLayoutCreateInfo.
type DescriptorSetLayoutCreateInfo struct {
	_            structs.HostLayout
	SType        StructureType
	PNext        Pointer
	Flags        DescriptorSetLayoutCreateFlags
	BindingCount uint32
	PBindings    *DescriptorSetLayoutBinding
}

// DescriptorType is VkDescriptorType.
type DescriptorType int32

// Device is VkDevice.
type Device uintptr

// DeviceCreateFlags is VkDeviceCreateFlags.
type DeviceCreateFlags uint32

// DeviceCreateInfo is VkDeviceCreateInfo.
type DeviceCreateInfo struct {
	_                       structs.HostLayout
	SType                   StructureType
	PNext                   Pointer
	Flags                   DeviceCreateFlags
	QueueCreateInfoCount    uint32
	PQueueCreateInfos       *DeviceQueueCreateInfo
	EnabledLayerCount       uint32
	PpEnabledLayerNames     **byte
	EnabledExtensionCount   uint32
	PpEnabledExtensionNames **byte
	PEnabledFeatures        *PhysicalDeviceFeatures
}

// DeviceMemory is VkDeviceMemory.
type DeviceMemory uint64

// DeviceQueueCreateFlags is VkDeviceQueueCreateFlags.
type DeviceQueueCreateFlags uint32

// DeviceQueueCreateInfo is VkDeviceQueueCreateInfo.
type DeviceQueueCreateInfo struct {
	_                structs.HostLayout
	SType            StructureType
	PNext            Pointer
	Flags            DeviceQueueCreateFlags
	QueueFamilyIndex uint32
	QueueCount       uint32
	PQueuePriorities *float32
}

// DeviceSize is VkDeviceSize.
type DeviceSize = uint64

// DriverId is VkDriverId.
type DriverId int32

// DynamicState is VkDynamicState.
type DynamicState int32

// ExtensionProperties is VkExtensionProperties.
type ExtensionProperties struct {
	_             structs.HostLayout
	ExtensionName [MaxExtensionNameSize]byte
	SpecVersion   uint32
}

// Extent2D is VkExtent2D.
type Extent2D struct {
	_      structs.HostLayout
	Width  uint32
	Height uint32
}

// Extent3D is VkExtent3D.
type Extent3D struct {
	_      structs.HostLayout
	Width  uint32
	Height uint32
	Depth  uint32
}

// Fence is VkFence.
type Fence uint64

// Filter is VkFilter.
type Filter int32

// Format is VkFormat.
type Format int32

// FormatFeatureFlags is VkFormatFeatureFlags.
type FormatFeatureFlags uint32

// FormatProperties is VkFormatProperties.
type FormatProperties struct {
	_                     structs.HostLayout
	LinearTilingFeatures  FormatFeatureFlags
	OptimalTilingFeatures FormatFeatureFlags
	BufferFeatures        FormatFeatureFlags
}

// Framebuffer is VkFramebuffer.
type Framebuffer uint64

// FrontFace is VkFrontFace.
type FrontFace int32

// GraphicsPipelineCreateInfo is VkGraphicsPipelineCreateInfo.
type GraphicsPipelineCreateInfo struct {
	_                   structs.HostLayout
	SType               StructureType
	PNext               Pointer
	Flags               PipelineCreateFlags
	StageCount          uint32
	PStages             *PipelineShaderStageCreateInfo
	PVertexInputState   *PipelineVertexInputStateCreateInfo
	PInputAssemblyState *PipelineInputAssemblyStateCreateInfo
	PTessellationState  *PipelineTessellationStateCreateInfo
	PViewportState      *PipelineViewportStateCreateInfo
	PRasterizationState *PipelineRasterizationStateCreateInfo
	PMultisampleState   *PipelineMultisampleStateCreateInfo
	PDepthStencilState  *PipelineDepthStencilStateCreateInfo
	PColorBlendState    *PipelineColorBlendStateCreateInfo
	PDynamicState       *PipelineDynamicStateCreateInfo
	Layout              PipelineLayout
	RenderPass          RenderPass
	Subpass             uint32
	BasePipelineHandle  Pipeline
	BasePipelineIndex   int32
}

// Image is VkImage.
type Image uint64

// ImageAspectFlags is VkImageAspectFlags.
type ImageAspectFlags uint32

// ImageBlit is VkImageBlit.
type ImageBlit struct {
	_              structs.HostLayout
	SrcSubresource ImageSubresourceLayers
	SrcOffsets     [2]Offset3D
	DstSubresource ImageSubresourceLayers
	DstOffsets     [2]Offset3D
}

// ImageCopy is VkImageCopy.
type ImageCopy struct {
	_              structs.HostLayout
	SrcSubresource ImageSubresourceLayers
	SrcOffset      Offset3D
	DstSubresource ImageSubresourceLayers
	DstOffset      Offset3D
	Extent         Extent3D
}

// ImageCreateFlags is VkImageCreateFlags.
type ImageCreateFlags uint32

// ImageCreateInfo is VkImageCreateInfo.
type ImageCreateInfo struct {
	_                     structs.HostLayout
	SType                 StructureType
	PNext                 Pointer
	Flags                 ImageCreateFlags
	ImageType             ImageType
	Format                Format
	Extent                Extent3D
	MipLevels             uint32
	ArrayLayers           uint32
	Samples               SampleCountFlags
	Tiling                ImageTiling
	Usage                 ImageUsageFlags
	SharingMode           SharingMode
	QueueFamilyIndexCount uint32
	PQueueFamilyIndices   *uint32
	InitialLayout         ImageLayout
}

// ImageLayout is VkImageLayout.
type ImageLayout int32

// ImageMemoryBarrier2 is VkImageMemoryBarrier2.
type ImageMemoryBarrier2 struct {
	_                   structs.HostLayout
	SType               StructureType
	PNext               Pointer
	SrcStageMask        PipelineStageFlags2
	SrcAccessMask       AccessFlags2
	DstStageMask        PipelineStageFlags2
	DstAccessMask       AccessFlags2
	OldLayout           ImageLayout
	NewLayout           ImageLayout
	SrcQueueFamilyIndex uint32
	DstQueueFamilyIndex uint32
	Image               Image
	SubresourceRange    ImageSubresourceRange
}

// ImageMemoryRequirementsInfo2 is VkImageMemoryRequirementsInfo2.
type ImageMemoryRequirementsInfo2 struct {
	_     structs.HostLayout
	SType StructureType
	PNext Pointer
	Image Image
}

// ImageSubresourceLayers is VkImageSubresourceLayers.
type ImageSubresourceLayers struct {
	_              structs.HostLayout
	AspectMask     ImageAspectFlags
	MipLevel       uint32
	BaseArrayLayer uint32
	LayerCount     uint32
}

// ImageSubresourceRange is VkImageSubresourceRange.
type ImageSubresourceRange struct {
	_              structs.HostLayout
	AspectMask     ImageAspectFlags
	BaseMipLevel   uint32
	LevelCount     uint32
	BaseArrayLayer uint32
	LayerCount     uint32
}

// ImageTiling is VkImageTiling.
type ImageTiling int32

// ImageType is VkImageType.
type ImageType int32

// ImageUsageFlags is VkImageUsageFlags.
type ImageUsageFlags uint32

// ImageView is VkImageView.
type ImageView uint64

// ImageViewCreateFlags is VkImageViewCreateFlags.
type ImageViewCreateFlags uint32

// ImageViewCreateInfo is VkImageViewCreateInfo.
type ImageViewCreateInfo struct {
	_                structs.HostLayout
	SType            StructureType
	PNext            Pointer
	Flags            ImageViewCreateFlags
	Image            Image
	ViewType         ImageViewType
	Format           Format
	Components       ComponentMapping
	SubresourceRange ImageSubresourceRange
}

// ImageViewType is VkImageViewType.
type ImageViewType int32

// IndexType is VkIndexType.
type IndexType int32

// Instance is VkInstance.
type Instance uintptr

// InstanceCreateFlags is VkInstanceCreateFlags.
type InstanceCreateFlags uint32

// InstanceCreateInfo is VkInstanceCreateInfo.
type InstanceCreateInfo struct {
	_                       structs.HostLayout
	SType                   StructureType
	PNext                   Pointer
	Flags                   InstanceCreateFlags
	PApplicationInfo        *ApplicationInfo
	EnabledLayerCount       uint32
	PpEnabledLayerNames     **byte
	EnabledExtensionCount   uint32
	PpEnabledExtensionNames **byte
}

// LayerProperties is VkLayerProperties.
type LayerProperties struct {
	_                     structs.HostLayout
	LayerName             [MaxExtensionNameSize]byte
	SpecVersion           uint32
	ImplementationVersion uint32
	Description           [MaxDescriptionSize]byte
}

// LogicOp is VkLogicOp.
type LogicOp int32

// MappedMemoryRange is VkMappedMemoryRange.
type MappedMemoryRange struct {
	_      structs.HostLayout
	SType  StructureType
	PNext  Pointer
	Memory DeviceMemory
	Offset DeviceSize
	Size   DeviceSize
}

// MemoryAllocateInfo is VkMemoryAllocateInfo.
type MemoryAllocateInfo struct {
	_               structs.HostLayout
	SType           StructureType
	PNext           Pointer
	AllocationSize  DeviceSize
	MemoryTypeIndex uint32
}

// MemoryBarrier2 is VkMemoryBarrier2.
type MemoryBarrier2 struct {
	_             structs.HostLayout
	SType         StructureType
	PNext         Pointer
	SrcStageMask  PipelineStageFlags2
	SrcAccessMask AccessFlags2
	DstStageMask  PipelineStageFlags2
	DstAccessMask AccessFlags2
}

// MemoryDedicatedAllocateInfo is VkMemoryDedicatedAllocateInfo.
type MemoryDedicatedAllocateInfo struct {
	_      structs.HostLayout
	SType  StructureType
	PNext  Pointer
	Image  Image
	Buffer Buffer
}

// MemoryDedicatedRequirements is VkMemoryDedicatedRequirements.
type MemoryDedicatedRequirements struct {
	_                           structs.HostLayout
	SType                       StructureType
	PNext                       Pointer
	PrefersDedicatedAllocation  Bool32
	RequiresDedicatedAllocation Bool32
}

// MemoryHeap is VkMemoryHeap.
type MemoryHeap struct {
	_     structs.HostLayout
	Size  DeviceSize
	Flags MemoryHeapFlags
}

// MemoryHeapFlags is VkMemoryHeapFlags.
type MemoryHeapFlags uint32

// MemoryMapFlags is VkMemoryMapFlags.
type MemoryMapFlags uint32

// MemoryPropertyFlags is VkMemoryPropertyFlags.
type MemoryPropertyFlags uint32

// MemoryRequirements is VkMemoryRequirements.
type MemoryRequirements struct {
	_              structs.HostLayout
	Size           DeviceSize
	Alignment      DeviceSize
	MemoryTypeBits uint32
}

// MemoryRequirements2 is VkMemoryRequirements2.
type MemoryRequirements2 struct {
	_                  structs.HostLayout
	SType              StructureType
	PNext              Pointer
	MemoryRequirements MemoryRequirements
}

// MemoryType is VkMemoryType.
type MemoryType struct {
	_             structs.HostLayout
	PropertyFlags MemoryPropertyFlags
	HeapIndex     uint32
}

// ObjectType is VkObjectType.
type ObjectType int32

// Offset2D is VkOffset2D.
type Offset2D struct {
	_ structs.HostLayout
	X int32
	Y int32
}

// Offset3D is VkOffset3D.
type Offset3D struct {
	_ structs.HostLayout
	X int32
	Y int32
	Z int32
}

// PhysicalDevice is VkPhysicalDevice.
type PhysicalDevice uintptr

// PhysicalDeviceDriverProperties is VkPhysicalDeviceDriverProperties.
type PhysicalDeviceDriverProperties struct {
	_                  structs.HostLayout
	SType              StructureType
	PNext              Pointer
	DriverID           DriverId
	DriverName         [MaxDriverNameSize]byte
	DriverInfo         [MaxDriverInfoSize]byte
	ConformanceVersion ConformanceVersion
}

// PhysicalDeviceFeatures is VkPhysicalDeviceFeatures.
type PhysicalDeviceFeatures struct {
	_                                       structs.HostLayout
	RobustBufferAccess                      Bool32
	FullDrawIndexUint32                     Bool32
	ImageCubeArray                          Bool32
	IndependentBlend                        Bool32
	GeometryShader                          Bool32
	TessellationShader                      Bool32
	SampleRateShading                       Bool32
	DualSrcBlend                            Bool32
	LogicOp                                 Bool32
	MultiDrawIndirect                       Bool32
	DrawIndirectFirstInstance               Bool32
	DepthClamp                              Bool32
	DepthBiasClamp                          Bool32
	FillModeNonSolid                        Bool32
	DepthBounds                             Bool32
	WideLines                               Bool32
	LargePoints                             Bool32
	AlphaToOne                              Bool32
	MultiViewport                           Bool32
	SamplerAnisotropy                       Bool32
	TextureCompressionETC2                  Bool32
	TextureCompressionASTC_LDR              Bool32
	TextureCompressionBC                    Bool32
	OcclusionQueryPrecise                   Bool32
	PipelineStatisticsQuery                 Bool32
	VertexPipelineStoresAndAtomics          Bool32
	FragmentStoresAndAtomics                Bool32
	ShaderTessellationAndGeometryPointSize  Bool32
	ShaderImageGatherExtended               Bool32
	ShaderStorageImageExtendedFormats       Bool32
	ShaderStorageImageMultisample           Bool32
	ShaderStorageImageReadWithoutFormat     Bool32
	ShaderStorageImageWriteWithoutFormat    Bool32
	ShaderUniformBufferArrayDynamicIndexing Bool32
	ShaderSampledImageArrayDynamicIndexing  Bool32
	ShaderStorageBufferArrayDynamicIndexing Bool32
	ShaderStorageImageArrayDynamicIndexing  Bool32
	ShaderClipDistance                      Bool32
	ShaderCullDistance                      Bool32
	ShaderFloat64                           Bool32
	ShaderInt64                             Bool32
	ShaderInt16                             Bool32
	ShaderResourceResidency                 Bool32
	ShaderResourceMinLod                    Bool32
	SparseBinding                           Bool32
	SparseResidencyBuffer                   Bool32
	SparseResidencyImage2D                  Bool32
	SparseResidencyImage3D                  Bool32
	SparseResidency2Samples                 Bool32
	SparseResidency4Samples                 Bool32
	SparseResidency8Samples                 Bool32
	SparseResidency16Samples                Bool32
	SparseResidencyAliased                  Bool32
	VariableMultisampleRate                 Bool32
	InheritedQueries                        Bool32
}

// PhysicalDeviceFeatures2 is VkPhysicalDeviceFeatures2.
type PhysicalDeviceFeatures2 struct {
	_        structs.HostLayout
	SType    StructureType
	PNext    Pointer
	Features PhysicalDeviceFeatures
}

// PhysicalDeviceLimits is VkPhysicalDeviceLimits.
type PhysicalDeviceLimits struct {
	_                                               structs.HostLayout
	MaxImageDimension1D                             uint32
	MaxImageDimension2D                             uint32
	MaxImageDimension3D                             uint32
	MaxImageDimensionCube                           uint32
	MaxImageArrayLayers                             uint32
	MaxTexelBufferElements                          uint32
	MaxUniformBufferRange                           uint32
	MaxStorageBufferRange                           uint32
	MaxPushConstantsSize                            uint32
	MaxMemoryAllocationCount                        uint32
	MaxSamplerAllocationCount                       uint32
	BufferImageGranularity                          DeviceSize
	SparseAddressSpaceSize                          DeviceSize
	MaxBoundDescriptorSets                          uint32
	MaxPerStageDescriptorSamplers                   uint32
	MaxPerStageDescriptorUniformBuffers             uint32
	MaxPerStageDescriptorStorageBuffers             uint32
	MaxPerStageDescriptorSampledImages              uint32
	MaxPerStageDescriptorStorageImages              uint32
	MaxPerStageDescriptorInputAttachments           uint32
	MaxPerStageResources                            uint32
	MaxDescriptorSetSamplers                        uint32
	MaxDescriptorSetUniformBuffers                  uint32
	MaxDescriptorSetUniformBuffersDynamic           uint32
	MaxDescriptorSetStorageBuffers                  uint32
	MaxDescriptorSetStorageBuffersDynamic           uint32
	MaxDescriptorSetSampledImages                   uint32
	MaxDescriptorSetStorageImages                   uint32
	MaxDescriptorSetInputAttachments                uint32
	MaxVertexInputAttributes                        uint32
	MaxVertexInputBindings                          uint32
	MaxVertexInputAttributeOffset                   uint32
	MaxVertexInputBindingStride                     uint32
	MaxVertexOutputComponents                       uint32
	MaxTessellationGenerationLevel                  uint32
	MaxTessellationPatchSize                        uint32
	MaxTessellationControlPerVertexInputComponents  uint32
	MaxTessellationControlPerVertexOutputComponents uint32
	MaxTessellationControlPerPatchOutputComponents  uint32
	MaxTessellationControlTotalOutputComponents     uint32
	MaxTessellationEvaluationInputComponents        uint32
	MaxTessellationEvaluationOutputComponents       uint32
	MaxGeometryShaderInvocations                    uint32
	MaxGeometryInputComponents                      uint32
	MaxGeometryOutputComponents                     uint32
	MaxGeometryOutputVertices                       uint32
	MaxGeometryTotalOutputComponents                uint32
	MaxFragmentInputComponents                      uint32
	MaxFragmentOutputAttachments                    uint32
	MaxFragmentDualSrcAttachments                   uint32
	MaxFragmentCombinedOutputResources              uint32
	MaxComputeSharedMemorySize                      uint32
	MaxComputeWorkGroupCount                        [3]uint32
	MaxComputeWorkGroupInvocations                  uint32
	MaxComputeWorkGroupSize                         [3]uint32
	SubPixelPrecisionBits                           uint32
	SubTexelPrecisionBits                           uint32
	MipmapPrecisionBits                             uint32
	MaxDrawIndexedIndexValue                        uint32
	MaxDrawIndirectCount                            uint32
	MaxSamplerLodBias                               float32
	MaxSamplerAnisotropy                            float32
	MaxViewports                                    uint32
	MaxViewportDimensions                           [2]uint32
	ViewportBoundsRange                             [2]float32
	ViewportSubPixelBits                            uint32
	MinMemoryMapAlignment                           uintptr
	MinTexelBufferOffsetAlignment                   DeviceSize
	MinUniformBufferOffsetAlignment                 DeviceSize
	MinStorageBufferOffsetAlignment                 DeviceSize
	MinTexelOffset                                  int32
	MaxTexelOffset                                  uint32
	MinTexelGatherOffset                            int32
	MaxTexelGatherOffset                            uint32
	MinInterpolationOffset                          float32
	MaxInterpolationOffset                          float32
	SubPixelInterpolationOffsetBits                 uint32
	MaxFramebufferWidth                             uint32
	MaxFramebufferHeight                            uint32
	MaxFramebufferLayers                            uint32
	FramebufferColorSampleCounts                    SampleCountFlags
	FramebufferDepthSampleCounts                    SampleCountFlags
	FramebufferStencilSampleCounts                  SampleCountFlags
	FramebufferNoAttachmentsSampleCounts            SampleCountFlags
	MaxColorAttachments                             uint32
	SampledImageColorSampleCounts                   SampleCountFlags
	SampledImageIntegerSampleCounts                 SampleCountFlags
	SampledImageDepthSampleCounts                   SampleCountFlags
	SampledImageStencilSampleCounts                 SampleCountFlags
	StorageImageSampleCounts                        SampleCountFlags
	MaxSampleMaskWords                              uint32
	TimestampComputeAndGraphics                     Bool32
	TimestampPeriod                                 float32
	MaxClipDistances                                uint32
	MaxCullDistances                                uint32
	MaxCombinedClipAndCullDistances                 uint32
	DiscreteQueuePriorities                         uint32
	PointSizeRange                                  [2]float32
	LineWidthRange                                  [2]float32
	PointSizeGranularity                            float32
	LineWidthGranularity                            float32
	StrictLines                                     Bool32
	StandardSampleLocations                         Bool32
	OptimalBufferCopyOffsetAlignment                DeviceSize
	OptimalBufferCopyRowPitchAlignment              DeviceSize
	NonCoherentAtomSize                             DeviceSize
}

// PhysicalDeviceMaintenance3Properties is VkPhysicalDeviceMaintenance3Properties.
type PhysicalDeviceMaintenance3Properties struct {
	_                       structs.HostLayout
	SType                   StructureType
	PNext                   Pointer
	MaxPerSetDescriptors    uint32
	MaxMemoryAllocationSize DeviceSize
}

// PhysicalDeviceMemoryBudgetPropertiesEXT is VkPhysicalDeviceMemoryBudgetPropertiesEXT.
type PhysicalDeviceMemoryBudgetPropertiesEXT struct {
	_          structs.HostLayout
	SType      StructureType
	PNext      Pointer
	HeapBudget [MaxMemoryHeaps]DeviceSize
	HeapUsage  [MaxMemoryHeaps]DeviceSize
}

// PhysicalDeviceMemoryProperties is VkPhysicalDeviceMemoryProperties.
type PhysicalDeviceMemoryProperties struct {
	_               structs.HostLayout
	MemoryTypeCount uint32
	MemoryTypes     [MaxMemoryTypes]MemoryType
	MemoryHeapCount uint32
	MemoryHeaps     [MaxMemoryHeaps]MemoryHeap
}

// PhysicalDeviceMemoryProperties2 is VkPhysicalDeviceMemoryProperties2.
type PhysicalDeviceMemoryProperties2 struct {
	_                structs.HostLayout
	SType            StructureType
	PNext            Pointer
	MemoryProperties PhysicalDeviceMemoryProperties
}

// PhysicalDevicePortabilitySubsetFeaturesKHR is VkPhysicalDevicePortabilitySubsetFeaturesKHR.
type PhysicalDevicePortabilitySubsetFeaturesKHR struct {
	_                                      structs.HostLayout
	SType                                  StructureType
	PNext                                  Pointer
	ConstantAlphaColorBlendFactors         Bool32
	Events                                 Bool32
	ImageViewFormatReinterpretation        Bool32
	ImageViewFormatSwizzle                 Bool32
	ImageView2DOn3DImage                   Bool32
	MultisampleArrayImage                  Bool32
	MutableComparisonSamplers              Bool32
	PointPolygons                          Bool32
	SamplerMipLodBias                      Bool32
	SeparateStencilMaskRef                 Bool32
	ShaderSampleRateInterpolationFunctions Bool32
	TessellationIsolines                   Bool32
	TessellationPointMode                  Bool32
	TriangleFans                           Bool32
	VertexAttributeAccessBeyondStride      Bool32
}

// PhysicalDeviceProperties is VkPhysicalDeviceProperties.
type PhysicalDeviceProperties struct {
	_                 structs.HostLayout
	ApiVersion        uint32
	DriverVersion     uint32
	VendorID          uint32
	DeviceID          uint32
	DeviceType        PhysicalDeviceType
	DeviceName        [MaxPhysicalDeviceNameSize]byte
	PipelineCacheUUID [UuidSize]uint8
	Limits            PhysicalDeviceLimits
	SparseProperties  PhysicalDeviceSparseProperties
}

// PhysicalDeviceProperties2 is VkPhysicalDeviceProperties2.
type PhysicalDeviceProperties2 struct {
	_          structs.HostLayout
	SType      StructureType
	PNext      Pointer
	Properties PhysicalDeviceProperties
}

// PhysicalDeviceSparseProperties is VkPhysicalDeviceSparseProperties.
type PhysicalDeviceSparseProperties struct {
	_                                        structs.HostLayout
	ResidencyStandard2DBlockShape            Bool32
	ResidencyStandard2DMultisampleBlockShape Bool32
	ResidencyStandard3DBlockShape            Bool32
	ResidencyAlignedMipSize                  Bool32
	ResidencyNonResidentStrict               Bool32
}

// PhysicalDeviceType is VkPhysicalDeviceType.
type PhysicalDeviceType int32

// PhysicalDeviceVulkan12Features is VkPhysicalDeviceVulkan12Features.
type PhysicalDeviceVulkan12Features struct {
	_                                                  structs.HostLayout
	SType                                              StructureType
	PNext                                              Pointer
	SamplerMirrorClampToEdge                           Bool32
	DrawIndirectCount                                  Bool32
	StorageBuffer8BitAccess                            Bool32
	UniformAndStorageBuffer8BitAccess                  Bool32
	StoragePushConstant8                               Bool32
	ShaderBufferInt64Atomics                           Bool32
	ShaderSharedInt64Atomics                           Bool32
	ShaderFloat16                                      Bool32
	ShaderInt8                                         Bool32
	DescriptorIndexing                                 Bool32
	ShaderInputAttachmentArrayDynamicIndexing          Bool32
	ShaderUniformTexelBufferArrayDynamicIndexing       Bool32
	ShaderStorageTexelBufferArrayDynamicIndexing       Bool32
	ShaderUniformBufferArrayNonUniformIndexing         Bool32
	ShaderSampledImageArrayNonUniformIndexing          Bool32
	ShaderStorageBufferArrayNonUniformIndexing         Bool32
	ShaderStorageImageArrayNonUniformIndexing          Bool32
	ShaderInputAttachmentArrayNonUniformIndexing       Bool32
	ShaderUniformTexelBufferArrayNonUniformIndexing    Bool32
	ShaderStorageTexelBufferArrayNonUniformIndexing    Bool32
	DescriptorBindingUniformBufferUpdateAfterBind      Bool32
	DescriptorBindingSampledImageUpdateAfterBind       Bool32
	DescriptorBindingStorageImageUpdateAfterBind       Bool32
	DescriptorBindingStorageBufferUpdateAfterBind      Bool32
	DescriptorBindingUniformTexelBufferUpdateAfterBind Bool32
	DescriptorBindingStorageTexelBufferUpdateAfterBind Bool32
	DescriptorBindingUpdateUnusedWhilePending          Bool32
	DescriptorBindingPartiallyBound                    Bool32
	DescriptorBindingVariableDescriptorCount           Bool32
	RuntimeDescriptorArray                             Bool32
	SamplerFilterMinmax                                Bool32
	ScalarBlockLayout                                  Bool32
	ImagelessFramebuffer                               Bool32
	UniformBufferStandardLayout                        Bool32
	ShaderSubgroupExtendedTypes                        Bool32
	SeparateDepthStencilLayouts                        Bool32
	HostQueryReset                                     Bool32
	TimelineSemaphore                                  Bool32
	BufferDeviceAddress                                Bool32
	BufferDeviceAddressCaptureReplay                   Bool32
	BufferDeviceAddressMultiDevice                     Bool32
	VulkanMemoryModel                                  Bool32
	VulkanMemoryModelDeviceScope                       Bool32
	VulkanMemoryModelAvailabilityVisibilityChains      Bool32
	ShaderOutputViewportIndex                          Bool32
	ShaderOutputLayer                                  Bool32
	SubgroupBroadcastDynamicId                         Bool32
}

// PhysicalDeviceVulkan13Features is VkPhysicalDeviceVulkan13Features.
type PhysicalDeviceVulkan13Features struct {
	_                                                  structs.HostLayout
	SType                                              StructureType
	PNext                                              Pointer
	RobustImageAccess                                  Bool32
	InlineUniformBlock                                 Bool32
	DescriptorBindingInlineUniformBlockUpdateAfterBind Bool32
	PipelineCreationCacheControl                       Bool32
	PrivateData                                        Bool32
	ShaderDemoteToHelperInvocation                     Bool32
	ShaderTerminateInvocation                          Bool32
	SubgroupSizeControl                                Bool32
	ComputeFullSubgroups                               Bool32
	Synchronization2                                   Bool32
	TextureCompressionASTC_HDR                         Bool32
	ShaderZeroInitializeWorkgroupMemory                Bool32
	DynamicRendering                                   Bool32
	ShaderIntegerDotProduct                            Bool32
	Maintenance4                                       Bool32
}

// Pipeline is VkPipeline.
type Pipeline uint64

// PipelineBindPoint is VkPipelineBindPoint.
type PipelineBindPoint int32

// PipelineCache is VkPipelineCache.
type PipelineCache uint64

// PipelineCacheCreateFlags is VkPipelineCacheCreateFlags.
type PipelineCacheCreateFlags uint32

// PipelineCacheCreateInfo is VkPipelineCacheCreateInfo.
type PipelineCacheCreateInfo struct {
	_               structs.HostLayout
	SType           StructureType
	PNext           Pointer
	Flags           PipelineCacheCreateFlags
	InitialDataSize uintptr
	PInitialData    Pointer
}

// PipelineColorBlendAttachmentState is VkPipelineColorBlendAttachmentState.
type PipelineColorBlendAttachmentState struct {
	_                   structs.HostLayout
	BlendEnable         Bool32
	SrcColorBlendFactor BlendFactor
	DstColorBlendFactor BlendFactor
	ColorBlendOp        BlendOp
	SrcAlphaBlendFactor BlendFactor
	DstAlphaBlendFactor BlendFactor
	AlphaBlendOp        BlendOp
	ColorWriteMask      ColorComponentFlags
}

// PipelineColorBlendStateCreateFlags is VkPipelineColorBlendStateCreateFlags.
type PipelineColorBlendStateCreateFlags uint32

// PipelineColorBlendStateCreateInfo is VkPipelineColorBlendStateCreateInfo.
type PipelineColorBlendStateCreateInfo struct {
	_               structs.HostLayout
	SType           StructureType
	PNext           Pointer
	Flags           PipelineColorBlendStateCreateFlags
	LogicOpEnable   Bool32
	LogicOp         LogicOp
	AttachmentCount uint32
	PAttachments    *PipelineColorBlendAttachmentState
	BlendConstants  [4]float32
}

// PipelineCreateFlags is VkPipelineCreateFlags.
type PipelineCreateFlags uint32

// PipelineDepthStencilStateCreateFlags is VkPipelineDepthStencilStateCreateFlags.
type PipelineDepthStencilStateCreateFlags uint32

// PipelineDepthStencilStateCreateInfo is VkPipelineDepthStencilStateCreateInfo.
type PipelineDepthStencilStateCreateInfo struct {
	_                     structs.HostLayout
	SType                 StructureType
	PNext                 Pointer
	Flags                 PipelineDepthStencilStateCreateFlags
	DepthTestEnable       Bool32
	DepthWriteEnable      Bool32
	DepthCompareOp        CompareOp
	DepthBoundsTestEnable Bool32
	StencilTestEnable     Bool32
	Front                 StencilOpState
	Back                  StencilOpState
	MinDepthBounds        float32
	MaxDepthBounds        float32
}

// PipelineDynamicStateCreateFlags is VkPipelineDynamicStateCreateFlags.
type PipelineDynamicStateCreateFlags uint32

// PipelineDynamicStateCreateInfo is VkPipelineDynamicStateCreateInfo.
type PipelineDynamicStateCreateInfo struct {
	_                 structs.HostLayout
	SType             StructureType
	PNext             Pointer
	Flags             PipelineDynamicStateCreateFlags
	DynamicStateCount uint32
	PDynamicStates    *DynamicState
}

// PipelineInputAssemblyStateCreateFlags is VkPipelineInputAssemblyStateCreateFlags.
type PipelineInputAssemblyStateCreateFlags uint32

// PipelineInputAssemblyStateCreateInfo is VkPipelineInputAssemblyStateCreateInfo.
type PipelineInputAssemblyStateCreateInfo struct {
	_                      structs.HostLayout
	SType                  StructureType
	PNext                  Pointer
	Flags                  PipelineInputAssemblyStateCreateFlags
	Topology               PrimitiveTopology
	PrimitiveRestartEnable Bool32
}

// PipelineLayout is VkPipelineLayout.
type PipelineLayout uint64

// PipelineLayoutCreateFlags is VkPipelineLayoutCreateFlags.
type PipelineLayoutCreateFlags uint32

// PipelineLayoutCreateInfo is VkPipelineLayoutCreateInfo.
type PipelineLayoutCreateInfo struct {
	_                      structs.HostLayout
	SType                  StructureType
	PNext                  Pointer
	Flags                  PipelineLayoutCreateFlags
	SetLayoutCount         uint32
	PSetLayouts            *DescriptorSetLayout
	PushConstantRangeCount uint32
	PPushConstantRanges    *PushConstantRange
}

// PipelineMultisampleStateCreateFlags is VkPipelineMultisampleStateCreateFlags.
type PipelineMultisampleStateCreateFlags uint32

// PipelineMultisampleStateCreateInfo is VkPipelineMultisampleStateCreateInfo.
type PipelineMultisampleStateCreateInfo struct {
	_                     structs.HostLayout
	SType                 StructureType
	PNext                 Pointer
	Flags                 PipelineMultisampleStateCreateFlags
	RasterizationSamples  SampleCountFlags
	SampleShadingEnable   Bool32
	MinSampleShading      float32
	PSampleMask           *SampleMask
	AlphaToCoverageEnable Bool32
	AlphaToOneEnable      Bool32
}

// PipelineRasterizationStateCreateFlags is VkPipelineRasterizationStateCreateFlags.
type PipelineRasterizationStateCreateFlags uint32

// PipelineRasterizationStateCreateInfo is VkPipelineRasterizationStateCreateInfo.
type PipelineRasterizationStateCreateInfo struct {
	_                       structs.HostLayout
	SType                   StructureType
	PNext                   Pointer
	Flags                   PipelineRasterizationStateCreateFlags
	DepthClampEnable        Bool32
	RasterizerDiscardEnable Bool32
	PolygonMode             PolygonMode
	CullMode                CullModeFlags
	FrontFace               FrontFace
	DepthBiasEnable         Bool32
	DepthBiasConstantFactor float32
	DepthBiasClamp          float32
	DepthBiasSlopeFactor    float32
	LineWidth               float32
}

// PipelineRenderingCreateInfo is VkPipelineRenderingCreateInfo.
type PipelineRenderingCreateInfo struct {
	_                       structs.HostLayout
	SType                   StructureType
	PNext                   Pointer
	ViewMask                uint32
	ColorAttachmentCount    uint32
	PColorAttachmentFormats *Format
	DepthAttachmentFormat   Format
	StencilAttachmentFormat Format
}

// PipelineShaderStageCreateFlags is VkPipelineShaderStageCreateFlags.
type PipelineShaderStageCreateFlags uint32

// PipelineShaderStageCreateInfo is VkPipelineShaderStageCreateInfo.
type PipelineShaderStageCreateInfo struct {
	_                   structs.HostLayout
	SType               StructureType
	PNext               Pointer
	Flags               PipelineShaderStageCreateFlags
	Stage               ShaderStageFlags
	Module              ShaderModule
	PName               *byte
	PSpecializationInfo *SpecializationInfo
}

// PipelineStageFlags2 is VkPipelineStageFlags2.
type PipelineStageFlags2 uint64

// PipelineTessellationStateCreateFlags is VkPipelineTessellationStateCreateFlags.
type PipelineTessellationStateCreateFlags uint32

// PipelineTessellationStateCreateInfo is VkPipelineTessellationStateCreateInfo.
type PipelineTessellationStateCreateInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	PNext              Pointer
	Flags              PipelineTessellationStateCreateFlags
	PatchControlPoints uint32
}

// PipelineVertexInputStateCreateFlags is VkPipelineVertexInputStateCreateFlags.
type PipelineVertexInputStateCreateFlags uint32

// PipelineVertexInputStateCreateInfo is VkPipelineVertexInputStateCreateInfo.
type PipelineVertexInputStateCreateInfo struct {
	_                               structs.HostLayout
	SType                           StructureType
	PNext                           Pointer
	Flags                           PipelineVertexInputStateCreateFlags
	VertexBindingDescriptionCount   uint32
	PVertexBindingDescriptions      *VertexInputBindingDescription
	VertexAttributeDescriptionCount uint32
	PVertexAttributeDescriptions    *VertexInputAttributeDescription
}

// PipelineViewportStateCreateFlags is VkPipelineViewportStateCreateFlags.
type PipelineViewportStateCreateFlags uint32

// PipelineViewportStateCreateInfo is VkPipelineViewportStateCreateInfo.
type PipelineViewportStateCreateInfo struct {
	_             structs.HostLayout
	SType         StructureType
	PNext         Pointer
	Flags         PipelineViewportStateCreateFlags
	ViewportCount uint32
	PViewports    *Viewport
	ScissorCount  uint32
	PScissors     *Rect2D
}

// PolygonMode is VkPolygonMode.
type PolygonMode int32

// PresentInfoKHR is VkPresentInfoKHR.
type PresentInfoKHR struct {
	_                  structs.HostLayout
	SType              StructureType
	PNext              Pointer
	WaitSemaphoreCount uint32
	PWaitSemaphores    *Semaphore
	SwapchainCount     uint32
	PSwapchains        *SwapchainKHR
	PImageIndices      *uint32
	PResults           *Result
}

// PresentModeKHR is VkPresentModeKHR.
type PresentModeKHR int32

// PrimitiveTopology is VkPrimitiveTopology.
type PrimitiveTopology int32

// PushConstantRange is VkPushConstantRange.
type PushConstantRange struct {
	_          structs.HostLayout
	StageFlags ShaderStageFlags
	Offset     uint32
	Size       uint32
}

// QueryControlFlags is VkQueryControlFlags.
type QueryControlFlags uint32

// QueryPipelineStatisticFlags is VkQueryPipelineStatisticFlags.
type QueryPipelineStatisticFlags uint32

// QueryPool is VkQueryPool.
type QueryPool uint64

// QueryPoolCreateFlags is VkQueryPoolCreateFlags.
type QueryPoolCreateFlags uint32

// QueryPoolCreateInfo is VkQueryPoolCreateInfo.
type QueryPoolCreateInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	PNext              Pointer
	Flags              QueryPoolCreateFlags
	QueryType          QueryType
	QueryCount         uint32
	PipelineStatistics QueryPipelineStatisticFlags
}

// QueryResultFlags is VkQueryResultFlags.
type QueryResultFlags uint32

// QueryType is VkQueryType.
type QueryType int32

// Queue is VkQueue.
type Queue uintptr

// QueueFamilyProperties is VkQueueFamilyProperties.
type QueueFamilyProperties struct {
	_                           structs.HostLayout
	QueueFlags                  QueueFlags
	QueueCount                  uint32
	TimestampValidBits          uint32
	MinImageTransferGranularity Extent3D
}

// QueueFlags is VkQueueFlags.
type QueueFlags uint32

// Rect2D is VkRect2D.
type Rect2D struct {
	_      structs.HostLayout
	Offset Offset2D
	Extent Extent2D
}

// RenderPass is VkRenderPass.
type RenderPass uint64

// RenderingAttachmentInfo is VkRenderingAttachmentInfo.
type RenderingAttachmentInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	PNext              Pointer
	ImageView          ImageView
	ImageLayout        ImageLayout
	ResolveMode        ResolveModeFlags
	ResolveImageView   ImageView
	ResolveImageLayout ImageLayout
	LoadOp             AttachmentLoadOp
	StoreOp            AttachmentStoreOp
	ClearValue         ClearValue
}

// RenderingFlags is VkRenderingFlags.
type RenderingFlags uint32

// RenderingInfo is VkRenderingInfo.
type RenderingInfo struct {
	_                    structs.HostLayout
	SType                StructureType
	PNext                Pointer
	Flags                RenderingFlags
	RenderArea           Rect2D
	LayerCount           uint32
	ViewMask             uint32
	ColorAttachmentCount uint32
	PColorAttachments    *RenderingAttachmentInfo
	PDepthAttachment     *RenderingAttachmentInfo
	PStencilAttachment   *RenderingAttachmentInfo
}

// ResolveModeFlags is VkResolveModeFlags.
type ResolveModeFlags uint32

// Result is VkResult.
type Result int32

// SampleCountFlags is VkSampleCountFlags.
type SampleCountFlags uint32

// SampleMask is VkSampleMask.
type SampleMask = uint32

// Sampler is VkSampler.
type Sampler uint64

// SamplerAddressMode is VkSamplerAddressMode.
type SamplerAddressMode int32

// SamplerCreateFlags is VkSamplerCreateFlags.
type SamplerCreateFlags uint32

// SamplerCreateInfo is VkSamplerCreateInfo.
type SamplerCreateInfo struct {
	_                       structs.HostLayout
	SType                   StructureType
	PNext                   Pointer
	Flags                   SamplerCreateFlags
	MagFilter               Filter
	MinFilter               Filter
	MipmapMode              SamplerMipmapMode
	AddressModeU            SamplerAddressMode
	AddressModeV            SamplerAddressMode
	AddressModeW            SamplerAddressMode
	MipLodBias              float32
	AnisotropyEnable        Bool32
	MaxAnisotropy           float32
	CompareEnable           Bool32
	CompareOp               CompareOp
	MinLod                  float32
	MaxLod                  float32
	BorderColor             BorderColor
	UnnormalizedCoordinates Bool32
}

// SamplerMipmapMode is VkSamplerMipmapMode.
type SamplerMipmapMode int32

// Semaphore is VkSemaphore.
type Semaphore uint64

// SemaphoreCreateFlags is VkSemaphoreCreateFlags.
type SemaphoreCreateFlags uint32

// SemaphoreCreateInfo is VkSemaphoreCreateInfo.
type SemaphoreCreateInfo struct {
	_     structs.HostLayout
	SType StructureType
	PNext Pointer
	Flags SemaphoreCreateFlags
}

// SemaphoreSignalInfo is VkSemaphoreSignalInfo.
type SemaphoreSignalInfo struct {
	_         structs.HostLayout
	SType     StructureType
	PNext     Pointer
	Semaphore Semaphore
	Value     uint64
}

// SemaphoreSubmitInfo is VkSemaphoreSubmitInfo.
type SemaphoreSubmitInfo struct {
	_           structs.HostLayout
	SType       StructureType
	PNext       Pointer
	Semaphore   Semaphore
	Value       uint64
	StageMask   PipelineStageFlags2
	DeviceIndex uint32
}

// SemaphoreType is VkSemaphoreType.
type SemaphoreType int32

// SemaphoreTypeCreateInfo is VkSemaphoreTypeCreateInfo.
type SemaphoreTypeCreateInfo struct {
	_             structs.HostLayout
	SType         StructureType
	PNext         Pointer
	SemaphoreType SemaphoreType
	InitialValue  uint64
}

// SemaphoreWaitFlags is VkSemaphoreWaitFlags.
type SemaphoreWaitFlags uint32

// SemaphoreWaitInfo is VkSemaphoreWaitInfo.
type SemaphoreWaitInfo struct {
	_              structs.HostLayout
	SType          StructureType
	PNext          Pointer
	Flags          SemaphoreWaitFlags
	SemaphoreCount uint32
	PSemaphores    *Semaphore
	PValues        *uint64
}

// ShaderModule is VkShaderModule.
type ShaderModule uint64

// ShaderModuleCreateFlags is VkShaderModuleCreateFlags.
type ShaderModuleCreateFlags uint32

// ShaderModuleCreateInfo is VkShaderModuleCreateInfo.
type ShaderModuleCreateInfo struct {
	_        structs.HostLayout
	SType    StructureType
	PNext    Pointer
	Flags    ShaderModuleCreateFlags
	CodeSize uintptr
	PCode    *uint32
}

// ShaderStageFlags is VkShaderStageFlags.
type ShaderStageFlags uint32

// SharingMode is VkSharingMode.
type SharingMode int32

// SpecializationInfo is VkSpecializationInfo.
type SpecializationInfo struct {
	_             structs.HostLayout
	MapEntryCount uint32
	PMapEntries   *SpecializationMapEntry
	DataSize      uintptr
	PData         Pointer
}

// SpecializationMapEntry is VkSpecializationMapEntry.
type SpecializationMapEntry struct {
	_          structs.HostLayout
	ConstantID uint32
	Offset     uint32
	Size       uintptr
}

// StencilOp is VkStencilOp.
type StencilOp int32

// StencilOpState is VkStencilOpState.
type StencilOpState struct {
	_           structs.HostLayout
	FailOp      StencilOp
	PassOp      StencilOp
	DepthFailOp StencilOp
	CompareOp   CompareOp
	CompareMask uint32
	WriteMask   uint32
	Reference   uint32
}

// StructureType is VkStructureType.
type StructureType int32

// SubmitFlags is VkSubmitFlags.
type SubmitFlags uint32

// SubmitInfo2 is VkSubmitInfo2.
type SubmitInfo2 struct {
	_                        structs.HostLayout
	SType                    StructureType
	PNext                    Pointer
	Flags                    SubmitFlags
	WaitSemaphoreInfoCount   uint32
	PWaitSemaphoreInfos      *SemaphoreSubmitInfo
	CommandBufferInfoCount   uint32
	PCommandBufferInfos      *CommandBufferSubmitInfo
	SignalSemaphoreInfoCount uint32
	PSignalSemaphoreInfos    *SemaphoreSubmitInfo
}

// SurfaceCapabilitiesKHR is VkSurfaceCapabilitiesKHR.
type SurfaceCapabilitiesKHR struct {
	_                       structs.HostLayout
	MinImageCount           uint32
	MaxImageCount           uint32
	CurrentExtent           Extent2D
	MinImageExtent          Extent2D
	MaxImageExtent          Extent2D
	MaxImageArrayLayers     uint32
	SupportedTransforms     SurfaceTransformFlagsKHR
	CurrentTransform        SurfaceTransformFlagsKHR
	SupportedCompositeAlpha CompositeAlphaFlagsKHR
	SupportedUsageFlags     ImageUsageFlags
}

// SurfaceFormatKHR is VkSurfaceFormatKHR.
type SurfaceFormatKHR struct {
	_          structs.HostLayout
	Format     Format
	ColorSpace ColorSpaceKHR
}

// SurfaceKHR is VkSurfaceKHR.
type SurfaceKHR uint64

// SurfaceTransformFlagsKHR is VkSurfaceTransformFlagsKHR.
type SurfaceTransformFlagsKHR uint32

// SwapchainCreateFlagsKHR is VkSwapchainCreateFlagsKHR.
type SwapchainCreateFlagsKHR uint32

// SwapchainCreateInfoKHR is VkSwapchainCreateInfoKHR.
type SwapchainCreateInfoKHR struct {
	_                     structs.HostLayout
	SType                 StructureType
	PNext                 Pointer
	Flags                 SwapchainCreateFlagsKHR
	Surface               SurfaceKHR
	MinImageCount         uint32
	ImageFormat           Format
	ImageColorSpace       ColorSpaceKHR
	ImageExtent           Extent2D
	ImageArrayLayers      uint32
	ImageUsage            ImageUsageFlags
	ImageSharingMode      SharingMode
	QueueFamilyIndexCount uint32
	PQueueFamilyIndices   *uint32
	PreTransform          SurfaceTransformFlagsKHR
	CompositeAlpha        CompositeAlphaFlagsKHR
	PresentMode           PresentModeKHR
	Clipped               Bool32
	OldSwapchain          SwapchainKHR
}

// SwapchainKHR is VkSwapchainKHR.
type SwapchainKHR uint64

// ValidationFeatureDisableEXT is VkValidationFeatureDisableEXT.
type ValidationFeatureDisableEXT int32

// ValidationFeatureEnableEXT is VkValidationFeatureEnableEXT.
type ValidationFeatureEnableEXT int32

// ValidationFeaturesEXT is VkValidationFeaturesEXT.
type ValidationFeaturesEXT struct {
	_                              structs.HostLayout
	SType                          StructureType
	PNext                          Pointer
	EnabledValidationFeatureCount  uint32
	PEnabledValidationFeatures     *ValidationFeatureEnableEXT
	DisabledValidationFeatureCount uint32
	PDisabledValidationFeatures    *ValidationFeatureDisableEXT
}

// VertexInputAttributeDescription is VkVertexInputAttributeDescription.
type VertexInputAttributeDescription struct {
	_        structs.HostLayout
	Location uint32
	Binding  uint32
	Format   Format
	Offset   uint32
}

// VertexInputBindingDescription is VkVertexInputBindingDescription.
type VertexInputBindingDescription struct {
	_         structs.HostLayout
	Binding   uint32
	Stride    uint32
	InputRate VertexInputRate
}

// VertexInputRate is VkVertexInputRate.
type VertexInputRate int32

// Viewport is VkViewport.
type Viewport struct {
	_        structs.HostLayout
	X        float32
	Y        float32
	Width    float32
	Height   float32
	MinDepth float32
	MaxDepth float32
}

// WriteDescriptorSet is VkWriteDescriptorSet.
type WriteDescriptorSet struct {
	_                structs.HostLayout
	SType            StructureType
	PNext            Pointer
	DstSet           DescriptorSet
	DstBinding       uint32
	DstArrayElement  uint32
	DescriptorCount  uint32
	DescriptorType   DescriptorType
	PImageInfo       *DescriptorImageInfo
	PBufferInfo      *DescriptorBufferInfo
	PTexelBufferView *BufferView
}
