package simulate

import "github.com/plateau/plateau/internal/vk"

// enforce reports the calls that pass the device's limits. The validation layer cannot, as it lies
// beneath the simulation and sees the real ones.
func (d *driver) enforce(next vk.Call) vk.Call {
	layouts := map[vk.DescriptorSetLayout][]vk.DescriptorSetLayoutBinding{}
	return func(cmd vk.Command, args []uintptr) uintptr {
		l := &d.limits
		switch cmd {
		case vk.CommandAllocateMemory:
			within(d, "maxMemoryAllocationCount", d.live(vk.KindDeviceMemory)+1, l.MaxMemoryAllocationCount)
			if d.MaxAllocationBytes != 0 {
				within(d, "maxMemoryAllocationSize", vk.Arg[vk.MemoryAllocateInfo](args[1]).AllocationSize, d.MaxAllocationBytes)
			}
		case vk.CommandCreateImage:
			d.checkImage(vk.Arg[vk.ImageCreateInfo](args[1]))
		case vk.CommandCreateSampler:
			within(d, "maxSamplerAllocationCount", d.live(vk.KindSampler)+1, l.MaxSamplerAllocationCount)
			if info := vk.Arg[vk.SamplerCreateInfo](args[1]); info.AnisotropyEnable == vk.True && (d.Bare || info.MaxAnisotropy > l.MaxSamplerAnisotropy) {
				d.mistake("an anisotropy of %g is beyond the device", info.MaxAnisotropy)
			}
		case vk.CommandCreateShaderModule:
			info := vk.Arg[vk.ShaderModuleCreateInfo](args[1])
			d.checkShader(list(info.PCode, info.CodeSize/4))
		case vk.CommandCreatePipelineLayout:
			d.checkLayout(vk.Arg[vk.PipelineLayoutCreateInfo](args[1]), layouts)
		case vk.CommandDestroyDescriptorSetLayout:
			delete(layouts, vk.DescriptorSetLayout(args[1]))
		case vk.CommandCreateGraphicsPipelines:
			d.checkVertexInput(vk.Arg[vk.GraphicsPipelineCreateInfo](args[3]).PVertexInputState)
		case vk.CommandUpdateDescriptorSets:
			for _, write := range list(vk.Arg[vk.WriteDescriptorSet](args[2]), args[1]) {
				d.checkDescriptor(write.DescriptorType, write.PBufferInfo)
			}
		case vk.CommandCmdBeginRendering:
			area := vk.Arg[vk.RenderingInfo](args[1]).RenderArea
			within(d, "maxFramebufferWidth", uint32(area.Offset.X)+area.Extent.Width, l.MaxFramebufferWidth)
			within(d, "maxFramebufferHeight", uint32(area.Offset.Y)+area.Extent.Height, l.MaxFramebufferHeight)
		case vk.CommandCmdDispatch:
			for axis, most := range l.MaxComputeWorkGroupCount {
				within(d, "maxComputeWorkGroupCount", uint32(args[1+axis]), most)
			}
		case vk.CommandCreateQueryPool:
			if d.Bare && vk.Arg[vk.QueryPoolCreateInfo](args[1]).QueryType == vk.QueryTypeTimestamp {
				d.mistake("the queue has no timestamps")
			}
		case vk.CommandDestroyInstance:
			d.checkNothingIsLeft()
		}
		result := next(cmd, args)
		if cmd == vk.CommandCreateDescriptorSetLayout && succeeded(result) {
			info := vk.Arg[vk.DescriptorSetLayoutCreateInfo](args[1])
			layouts[*vk.Arg[vk.DescriptorSetLayout](args[3])] = append([]vk.DescriptorSetLayoutBinding(nil), list(info.PBindings, info.BindingCount)...)
		}
		return result
	}
}

func (d *driver) live(kind vk.Kind) int {
	var counts [vk.KindCount]vk.ObjectCount
	d.api.Objects(&counts)
	return int(counts[kind].Live)
}

func (d *driver) checkNothingIsLeft() {
	for kind := range vk.Kind(vk.KindCount) {
		if live := d.live(kind); live != 0 && kind != vk.KindInstance {
			d.mistake("%d of %s outlived the instance", live, kind)
		}
	}
}

func (d *driver) checkImage(info *vk.ImageCreateInfo) {
	l, side := &d.limits, max(info.Extent.Width, info.Extent.Height)
	if info.Flags&vk.ImageCreateCubeCompatible != 0 {
		within(d, "maxImageDimensionCube", side, l.MaxImageDimensionCube)
	} else {
		within(d, "maxImageDimension2D", side, l.MaxImageDimension2D)
	}
	within(d, "maxImageArrayLayers", info.ArrayLayers, l.MaxImageArrayLayers)
	if info.Samples&l.FramebufferColorSampleCounts == 0 {
		d.mistake("the device has no images of %d samples", info.Samples)
	}
	for _, use := range [...]struct {
		usage   vk.ImageUsageFlags
		feature vk.FormatFeatureFlags
	}{
		{vk.ImageUsageSampled, vk.FormatFeatureSampledImage},
		{vk.ImageUsageColorAttachment, vk.FormatFeatureColorAttachment},
		{vk.ImageUsageDepthStencilAttachment, vk.FormatFeatureDepthStencilAttachment},
		{vk.ImageUsageTransferDst, vk.FormatFeatureTransferDst},
	} {
		if info.Usage&use.usage != 0 && d.lacks(info.Format)&use.feature != 0 {
			d.mistake("format %d does not support the image usage %#x", info.Format, use.usage)
		}
	}
}

// checkShader bounds the locations of a module's inputs and outputs, and its workgroup.
func (d *driver) checkShader(code []uint32) {
	const (
		headerWords                 = 5
		opExecutionMode, localSize  = 16, 17
		opDecorate, locationOfValue = 71, 30
	)
	for at := headerWords; at < len(code); {
		words := code[at:min(at+max(int(code[at]>>16), 1), len(code))]
		switch op := words[0] & 0xffff; {
		case op == opDecorate && len(words) == 4 && words[2] == locationOfValue:
			within(d, "maxVertexOutputComponents", 4*(words[3]+1), d.limits.MaxVertexOutputComponents)
		case op == opExecutionMode && len(words) == 6 && words[2] == localSize:
			within(d, "maxComputeWorkGroupInvocations", words[3]*words[4]*words[5], d.limits.MaxComputeWorkGroupInvocations)
		}
		at += len(words)
	}
}

func (d *driver) checkLayout(info *vk.PipelineLayoutCreateInfo, layouts map[vk.DescriptorSetLayout][]vk.DescriptorSetLayoutBinding) {
	l := &d.limits
	within(d, "maxBoundDescriptorSets", info.SetLayoutCount, l.MaxBoundDescriptorSets)
	for _, push := range list(info.PPushConstantRanges, info.PushConstantRangeCount) {
		within(d, "maxPushConstantsSize", push.Offset+push.Size, l.MaxPushConstantsSize)
	}
	for _, stage := range []vk.ShaderStageFlags{vk.ShaderStageVertex, vk.ShaderStageFragment, vk.ShaderStageCompute} {
		counts := map[vk.DescriptorType]uint32{}
		for _, set := range list(info.PSetLayouts, info.SetLayoutCount) {
			for _, binding := range layouts[set] {
				if binding.StageFlags&stage != 0 {
					counts[binding.DescriptorType] += binding.DescriptorCount
				}
			}
		}
		combined := counts[vk.DescriptorTypeCombinedImageSampler]
		within(d, "maxPerStageDescriptorSamplers", combined+counts[vk.DescriptorTypeSampler], l.MaxPerStageDescriptorSamplers)
		within(d, "maxPerStageDescriptorSampledImages", combined+counts[vk.DescriptorTypeSampledImage], l.MaxPerStageDescriptorSampledImages)
		within(d, "maxPerStageDescriptorUniformBuffers", counts[vk.DescriptorTypeUniformBuffer], l.MaxPerStageDescriptorUniformBuffers)
		within(d, "maxPerStageDescriptorStorageBuffers", counts[vk.DescriptorTypeStorageBuffer], l.MaxPerStageDescriptorStorageBuffers)
	}
}

func (d *driver) checkVertexInput(input *vk.PipelineVertexInputStateCreateInfo) {
	l := &d.limits
	for _, binding := range list(input.PVertexBindingDescriptions, input.VertexBindingDescriptionCount) {
		within(d, "maxVertexInputBindings", binding.Binding+1, l.MaxVertexInputBindings)
		within(d, "maxVertexInputBindingStride", binding.Stride, l.MaxVertexInputBindingStride)
	}
	for _, attribute := range list(input.PVertexAttributeDescriptions, input.VertexAttributeDescriptionCount) {
		within(d, "maxVertexInputAttributes", attribute.Location+1, l.MaxVertexInputAttributes)
		within(d, "maxVertexInputAttributeOffset", attribute.Offset, l.MaxVertexInputAttributeOffset)
	}
}

func (d *driver) checkDescriptor(kind vk.DescriptorType, buffer *vk.DescriptorBufferInfo) {
	switch l := &d.limits; kind {
	case vk.DescriptorTypeUniformBuffer:
		within(d, "maxUniformBufferRange", buffer.Range, l.MaxUniformBufferRange)
		d.aligned("minUniformBufferOffsetAlignment", buffer.Offset, l.MinUniformBufferOffsetAlignment)
	case vk.DescriptorTypeStorageBuffer:
		within(d, "maxStorageBufferRange", buffer.Range, l.MaxStorageBufferRange)
		d.aligned("minStorageBufferOffsetAlignment", buffer.Offset, l.MinStorageBufferOffsetAlignment)
	}
}
