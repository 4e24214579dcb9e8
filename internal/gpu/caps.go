package gpu

import (
	"slices"
	"strings"

	"github.com/plateau/plateau/internal/vk"
)

// Caps says what the device is and what it can do. Nothing else asks the driver.
type Caps struct {
	Name, Driver, Version, Type string
	Limits                      vk.PhysicalDeviceLimits
	DepthFormat                 vk.Format

	BC, Anisotropy, Timestamps bool
	MultiDraw                  bool // One indirect command can make many draws, each from its own first instance.
	DescriptorIndexing         bool // A shader can index arrays of images and of storage buffers by a number that is the same throughout a draw.
	MemoryBudget               bool
	Callbacks                  bool // The driver honours the allocation callbacks.
	Validation, Labels         bool
	CommandPoolingOff          bool // MoltenVK's setting was passed.
	Portability                bool // The driver is layered on another API, as MoltenVK is.

	api                *vk.API
	physical           vk.PhysicalDevice
	memory             vk.PhysicalDeviceMemoryProperties
	maxAllocationBytes uint64
}

func (c *Caps) read(api *vk.API, physical vk.PhysicalDevice, family uint32, wantLabels bool) error {
	c.api, c.physical = api, physical
	driver := vk.PhysicalDeviceDriverProperties{SType: vk.StructureTypePhysicalDeviceDriverProperties}
	sizes := vk.PhysicalDeviceMaintenance3Properties{SType: vk.StructureTypePhysicalDeviceMaintenance3Properties, PNext: vk.Ptr(&driver)}
	properties := vk.PhysicalDeviceProperties2{SType: vk.StructureTypePhysicalDeviceProperties2, PNext: vk.Ptr(&sizes)}
	api.GetPhysicalDeviceProperties2(physical, &properties)
	p := &properties.Properties
	c.Name, c.Version = vk.GoString(p.DeviceName[:]), version(p.ApiVersion)
	c.Driver = strings.TrimSpace(vk.GoString(driver.DriverName[:]) + " " + vk.GoString(driver.DriverInfo[:]))
	c.Type, c.Limits = deviceTypes[typeRank(p.DeviceType)].name, p.Limits
	c.Limits.MaxImageDimension2D = min(c.Limits.MaxImageDimension2D, 1<<(MaxLevels-1))
	c.Limits.MaxImageDimensionCube = min(c.Limits.MaxImageDimensionCube, 1<<(MaxLevels-1))
	c.Timestamps = api.GetPhysicalDeviceQueueFamilyProperties(physical)[family].TimestampValidBits > 0

	// Depth is both drawn into and sampled, which Vulkan promises only of 16 bits.
	for _, c.DepthFormat = range []vk.Format{vk.FormatD32Sfloat, vk.FormatX8D24UnormPack32, vk.FormatD16Unorm} {
		if c.Supports(c.DepthFormat, vk.FormatFeatureDepthStencilAttachment|vk.FormatFeatureSampledImage) {
			break
		}
	}

	memory := vk.PhysicalDeviceMemoryProperties2{SType: vk.StructureTypePhysicalDeviceMemoryProperties2}
	api.GetPhysicalDeviceMemoryProperties2(physical, &memory)
	c.memory, c.maxAllocationBytes = memory.MemoryProperties, sizes.MaxMemoryAllocationSize

	// The loader lists the layers in force, including those that its own variables turned on.
	list, err := api.EnumerateDeviceLayerProperties(physical)
	layers := layerNames(list)
	c.Validation = slices.Contains(layers, validationLayer)
	c.Labels = c.Labels && (wantLabels || c.Validation || slices.Contains(layers, renderDocLayer))
	return err
}

// chooseFeatures returns the optional extensions and features that the device has and the renderer uses.
func (c *Caps) chooseFeatures() (extensions names, features vk.PhysicalDeviceFeatures, portability vk.Pointer, err error) {
	list, err := c.api.EnumerateDeviceExtensionProperties(c.physical, nil)
	if err != nil {
		return nil, features, portability, err
	}
	available := extensionNames(list)
	c.MemoryBudget = extensions.want(available, "VK_EXT_memory_budget")

	// A portability driver's features are all enabled, just as it reports them.
	if c.Portability = extensions.want(available, "VK_KHR_portability_subset"); c.Portability {
		portability = vk.Ptr(&vk.PhysicalDevicePortabilitySubsetFeaturesKHR{SType: vk.StructureTypePhysicalDevicePortabilitySubsetFeaturesKHR})
	}
	has := vk.PhysicalDeviceFeatures2{SType: vk.StructureTypePhysicalDeviceFeatures2, PNext: portability}
	c.api.GetPhysicalDeviceFeatures2(c.physical, &has)
	features = vk.PhysicalDeviceFeatures{
		TextureCompressionBC:      has.Features.TextureCompressionBC,
		SamplerAnisotropy:         has.Features.SamplerAnisotropy,
		FullDrawIndexUint32:       has.Features.FullDrawIndexUint32,
		MultiDrawIndirect:         has.Features.MultiDrawIndirect,
		DrawIndirectFirstInstance: has.Features.DrawIndirectFirstInstance,

		ShaderSampledImageArrayDynamicIndexing:  has.Features.ShaderSampledImageArrayDynamicIndexing,
		ShaderStorageBufferArrayDynamicIndexing: has.Features.ShaderStorageBufferArrayDynamicIndexing,
	}
	c.DescriptorIndexing = features.ShaderSampledImageArrayDynamicIndexing == vk.True && features.ShaderStorageBufferArrayDynamicIndexing == vk.True
	c.BC, c.Anisotropy = features.TextureCompressionBC == vk.True, features.SamplerAnisotropy == vk.True
	c.MultiDraw = features.MultiDrawIndirect == vk.True && features.DrawIndirectFirstInstance == vk.True
	return extensions, features, portability, nil
}

// CanBind reports whether one shader stage can have so many sampled images and storage buffers, beside what any device allows.
func (c *Caps) CanBind(images, buffers int) bool {
	const leastImages, leastBuffers, leastResources = 16, 4, 128
	l := &c.Limits
	return uint32(images+leastImages) <= min(l.MaxPerStageDescriptorSamplers, l.MaxPerStageDescriptorSampledImages, l.MaxDescriptorSetSamplers, l.MaxDescriptorSetSampledImages) &&
		uint32(buffers+leastBuffers) <= min(l.MaxPerStageDescriptorStorageBuffers, l.MaxDescriptorSetStorageBuffers) &&
		uint32(images+buffers+leastResources) <= l.MaxPerStageResources
}

// Supports reports whether optimally tiled images of a format have all of the features.
func (c *Caps) Supports(format vk.Format, features vk.FormatFeatureFlags) bool {
	var properties vk.FormatProperties
	c.api.GetPhysicalDeviceFormatProperties(c.physical, format, &properties)
	return properties.OptimalTilingFeatures&features == features
}

// SampleCounts is the sum of the supported sample counts, which are powers of two.
func (c *Caps) SampleCounts() int {
	l := &c.Limits
	return 1 | int(l.FramebufferColorSampleCounts&l.FramebufferDepthSampleCounts&l.SampledImageColorSampleCounts&l.SampledImageDepthSampleCounts)
}

// Samples returns the greatest supported sample count that is at most want.
func (c *Caps) Samples(want int) int {
	for count := 64; count > 1; count /= 2 {
		if count <= want && c.SampleCounts()&count != 0 {
			return count
		}
	}
	return 1
}

// BindAlignment is what an offset must be a multiple of for a descriptor to start there.
func (c *Caps) BindAlignment() uint64 {
	return max(c.Limits.MinUniformBufferOffsetAlignment, c.Limits.MinStorageBufferOffsetAlignment, 16)
}
