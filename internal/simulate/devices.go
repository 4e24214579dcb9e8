// Package simulate makes the real Vulkan driver behave as other devices do, and makes its calls fail.
//
// A software driver has one coherent heap, generous limits and no latency, so it forgives mistakes
// that a player's card does not. A simulated [Device] sits between the binding and the driver. It
// changes what the driver reports, acts accordingly, and reports each call that breaks its rules.
// The real driver must have one memory type that serves everything, as software drivers do.
//
// Tests call [Start]. Any program or test that is built with the tag "simulate" obeys the
// environment instead: see [FromEnvironment].
package simulate

import "github.com/plateau/plateau/internal/vk"

// A Device says how a simulated device differs from the real one. The zero Device does not differ.
type Device struct {
	Name string

	// Heaps, if set, replaces the real memory with that of a discrete card.
	Heaps *Heaps
	// Limit changes the limits, which are then enforced.
	Limit func(*vk.PhysicalDeviceLimits)
	// MaxAllocationBytes, if not 0, bounds one allocation.
	MaxAllocationBytes uint64
	// Lacks gives the features that images of a format do not have.
	Lacks func(vk.Format) vk.FormatFeatureFlags

	NoBC bool
	// Bare devices have no optional feature and no timestamps.
	Bare bool
	// Portable devices follow MoltenVK's rules, ignore the allocation callbacks, and signal a timeline
	// before they have finished.
	Portable bool
	// Caching devices keep each shader that they compile in the pipeline cache that it was compiled with.
	Caching bool
	// Lag is how many submissions the device holds back, unless it is waited for. At most 4.
	Lag int
}

// Heaps are the sizes of a discrete card's memory.
type Heaps struct {
	LocalBytes  uint64 // cannot be mapped, and is the only home of images
	HostBytes   uint64 // mappable and not coherent
	WindowBytes uint64 // local, mappable and coherent
	Budgeted    bool   // the card has VK_EXT_memory_budget, whatever the real driver has
}

const allFeatures = ^vk.FormatFeatureFlags(0)

// The devices.
var (
	// Discrete has a coherent heap too small for a block, so that uploads and read-backs need flushes.
	// Its attachments require dedicated allocations.
	Discrete = Device{
		Name: "discrete", Caching: true,
		Heaps: &Heaps{LocalBytes: 2 << 30, HostBytes: 256 << 20, WindowBytes: 512 << 10},
		Limit: func(l *vk.PhysicalDeviceLimits) {
			l.NonCoherentAtomSize, l.BufferImageGranularity, l.MaxMemoryAllocationCount = 256, 128<<10, 4096
		},
	}
	// MoltenVK is like MoltenVK on an Apple GPU that cannot filter 32-bit depth.
	MoltenVK = Device{
		Name: "moltenvk", Portable: true, Caching: true,
		Limit: func(l *vk.PhysicalDeviceLimits) { l.MaxPerStageDescriptorSamplers = 16 },
		Lacks: func(f vk.Format) vk.FormatFeatureFlags {
			switch {
			case f >= vk.FormatR8g8b8Unorm && f <= vk.FormatB8g8r8Srgb, f == vk.FormatX8D24UnormPack32, f == vk.FormatD24UnormS8Uint:
				return allFeatures
			case f == vk.FormatD32Sfloat:
				return vk.FormatFeatureSampledImageFilterLinear
			}
			return 0
		},
	}
	// NoBC has no block-compressed formats.
	NoBC = Device{Name: "nobc", NoBC: true}
	// Least has the least that Vulkan 1.3 allows, and cannot draw into 32-bit depth.
	Least = Device{
		Name: "least", NoBC: true, Bare: true, Limit: leastLimits, MaxAllocationBytes: 1 << 30,
		Lacks: func(f vk.Format) vk.FormatFeatureFlags {
			if f == vk.FormatD32Sfloat {
				return vk.FormatFeatureDepthStencilAttachment
			}
			return 0
		},
	}
	// Slow starts a submission only once three more are behind it.
	Slow = Device{Name: "slow", Lag: 3}
)

// Devices lists them all.
var Devices = []Device{Discrete, MoltenVK, NoBC, Least, Slow}

// leastLimits follows the specification's table of required limits, for those that are enforced.
func leastLimits(l *vk.PhysicalDeviceLimits) {
	l.MaxImageDimension2D, l.MaxImageDimensionCube, l.MaxImageArrayLayers = 4096, 4096, 256
	l.MaxFramebufferWidth, l.MaxFramebufferHeight, l.MaxViewportDimensions = 4096, 4096, [2]uint32{4096, 4096}
	l.MaxUniformBufferRange, l.MaxStorageBufferRange, l.MaxPushConstantsSize = 16<<10, 128<<20, 128
	l.MinUniformBufferOffsetAlignment, l.MinStorageBufferOffsetAlignment = 256, 256
	l.MaxMemoryAllocationCount, l.MaxSamplerAllocationCount = 4096, 4000
	l.BufferImageGranularity, l.NonCoherentAtomSize = 128<<10, 256
	l.MaxBoundDescriptorSets = 4
	l.MaxPerStageDescriptorSamplers, l.MaxPerStageDescriptorSampledImages = 16, 16
	l.MaxPerStageDescriptorUniformBuffers, l.MaxPerStageDescriptorStorageBuffers = 12, 4
	l.MaxVertexInputAttributes, l.MaxVertexInputBindings = 16, 16
	l.MaxVertexInputAttributeOffset, l.MaxVertexInputBindingStride = 2047, 2048
	l.MaxVertexOutputComponents, l.MaxFragmentInputComponents = 64, 64
	l.MaxComputeWorkGroupCount, l.MaxComputeWorkGroupInvocations = [3]uint32{65535, 65535, 65535}, 128
	l.MaxSamplerAnisotropy, l.MaxDrawIndexedIndexValue, l.TimestampComputeAndGraphics = 1, 1<<24-1, vk.False
	const samples = vk.SampleCountFlags(1 | 4)
	l.FramebufferColorSampleCounts, l.FramebufferDepthSampleCounts = samples, samples
	l.SampledImageColorSampleCounts, l.SampledImageDepthSampleCounts = samples, samples
}
