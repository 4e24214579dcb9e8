package simulate

import (
	"slices"

	"github.com/plateau/plateau/internal/vk"
)

const (
	subsetExtension      = "VK_KHR_portability_subset"
	subsetFeatures       = vk.StructureTypePhysicalDevicePortabilitySubsetFeaturesKHR
	enumerationExtension = "VK_KHR_portability_enumeration"
)

// A portable driver has MoltenVK's extensions and rules.
type portable struct {
	*driver
	next    vk.Call
	enabled vk.PhysicalDevicePortabilitySubsetFeaturesKHR
	names   []namedView
	images  map[vk.Image]vk.Extent3D
	views   map[vk.ImageView]vk.Extent3D // of their images
}

// A namedView is a descriptor of a live set.
type namedView struct {
	set     vk.DescriptorSet
	binding uint32
	view    vk.ImageView
}

func (d *driver) port(next vk.Call) vk.Call {
	if !d.Portable {
		return next
	}
	return (&portable{driver: d, next: next, images: map[vk.Image]vk.Extent3D{}, views: map[vk.ImageView]vk.Extent3D{}}).call
}

func (p *portable) call(cmd vk.Command, args []uintptr) uintptr {
	// A surface is made by the window's library, with the callbacks, so it must be destroyed with them.
	if at := cmd.AllocatorArg(); at >= 0 && cmd != vk.CommandDestroySurfaceKHR {
		args[at] = 0
	}
	switch cmd {
	case vk.CommandEnumerateInstanceExtensionProperties:
		return advertise(p.next, cmd, args, enumerationExtension, vk.EXTLayerSettingsExtensionName)
	case vk.CommandEnumerateDeviceExtensionProperties:
		return advertise(p.next, cmd, args, subsetExtension)
	case vk.CommandCreateInstance:
		return p.createInstance(args)
	case vk.CommandCreateDevice:
		return p.createDevice(args)
	case vk.CommandGetPhysicalDeviceFeatures2:
		features := vk.Arg[vk.PhysicalDeviceFeatures2](args[1])
		if subset := find[vk.PhysicalDevicePortabilitySubsetFeaturesKHR](features.PNext, subsetFeatures); subset != nil {
			*subset = vk.PhysicalDevicePortabilitySubsetFeaturesKHR{SType: subsetFeatures, PNext: subset.PNext, MutableComparisonSamplers: vk.True}
		}
		defer unlink(&features.PNext, subsetFeatures)()
	case vk.CommandCreateSampler:
		if info := vk.Arg[vk.SamplerCreateInfo](args[1]); info.MipLodBias != 0 {
			p.mistake("samplerMipLodBias is not supported")
		} else if info.CompareEnable == vk.True && p.enabled.MutableComparisonSamplers == vk.False {
			p.mistake("mutableComparisonSamplers was not enabled")
		}
	case vk.CommandCreateGraphicsPipelines:
		p.checkPipeline(vk.Arg[vk.GraphicsPipelineCreateInfo](args[3]))
	case vk.CommandCreateImage:
		defer func() { p.images[*vk.Arg[vk.Image](args[3])] = vk.Arg[vk.ImageCreateInfo](args[1]).Extent }()
	case vk.CommandDestroyImage:
		delete(p.images, vk.Image(args[1]))
	case vk.CommandCreateImageView:
		defer func() {
			p.views[*vk.Arg[vk.ImageView](args[3])] = p.images[vk.Arg[vk.ImageViewCreateInfo](args[1]).Image]
		}()
	case vk.CommandCmdCopyBuffer:
		// On an Intel Mac, any other copy is made a byte at a time by one thread of the GPU.
		for _, region := range list(vk.Arg[vk.BufferCopy](args[4]), args[3]) {
			p.aligned("mtlCopyBufferAlignment", region.SrcOffset|region.DstOffset|region.Size, 4)
		}
	case vk.CommandCmdBeginRendering:
		p.checkResolve(vk.Arg[vk.RenderingInfo](args[1]))
	case vk.CommandUpdateDescriptorSets:
		p.noteViews(list(vk.Arg[vk.WriteDescriptorSet](args[2]), args[1]))
	case vk.CommandFreeDescriptorSets:
		freed := list(vk.Arg[vk.DescriptorSet](args[3]), args[2])
		p.names = slices.DeleteFunc(p.names, func(n namedView) bool { return slices.Contains(freed, n.set) })
	case vk.CommandDestroyImageView:
		delete(p.views, vk.ImageView(args[1]))
		if slices.ContainsFunc(p.names, func(n namedView) bool { return n.view == vk.ImageView(args[1]) }) {
			p.mistake("an image view was destroyed while a descriptor set still names it")
		}
	}
	return p.next(cmd, args)
}

// advertise adds extensions to an enumeration. One that the driver has too is listed twice.
func advertise(next vk.Call, cmd vk.Command, args []uintptr, names ...string) uintptr {
	count := vk.Arg[uint32](args[len(args)-2])
	room := list(vk.Arg[vk.ExtensionProperties](args[len(args)-1]), *count)
	result := next(cmd, args)
	if !succeeded(result) {
		return result
	}
	for _, name := range names {
		if room != nil {
			if int(*count) == len(room) {
				return vk.Incomplete.Raw()
			}
			copy(room[*count].ExtensionName[:], name+"\x00")
		}
		*count++
	}
	return result
}

// withhold takes an extension that the real driver may lack out of a list, until restore is called.
func withhold(names **byte, count *uint32, name string) (found bool, restore func()) {
	all := list(names, *count)
	i := slices.IndexFunc(all, func(n *byte) bool { return text(n) == name })
	if i < 0 {
		return false, func() {}
	}
	*count--
	all[i], all[*count] = all[*count], all[i]
	return true, func() { *count++ }
}

func (p *portable) createInstance(args []uintptr) uintptr {
	info := vk.Arg[vk.InstanceCreateInfo](args[0])
	enumerates, restore := withhold(info.PpEnabledExtensionNames, &info.EnabledExtensionCount, enumerationExtension)
	defer restore()
	if !enumerates || info.Flags&vk.InstanceCreateEnumeratePortabilityKHR == 0 {
		return vk.ErrorIncompatibleDriver.Raw()
	}
	info.Flags &^= vk.InstanceCreateEnumeratePortabilityKHR
	defer func() { info.Flags |= vk.InstanceCreateEnumeratePortabilityKHR }()

	hasSettings, restore := withhold(info.PpEnabledExtensionNames, &info.EnabledExtensionCount, vk.EXTLayerSettingsExtensionName)
	defer restore()
	settings := find[vk.LayerSettingsCreateInfoEXT](info.PNext, vk.StructureTypeLayerSettingsCreateInfoEXT)
	if !hasSettings || settings == nil || !slices.ContainsFunc(list(settings.PSettings, settings.SettingCount), turnsPoolingOff) {
		p.mistake("command pooling was left on")
	}
	defer unlink(&info.PNext, vk.StructureTypeLayerSettingsCreateInfoEXT)()
	return p.next(vk.CommandCreateInstance, args)
}

func turnsPoolingOff(s vk.LayerSettingEXT) bool {
	return text(s.PLayerName) == "MoltenVK" && text(s.PSettingName) == "MVK_CONFIG_USE_COMMAND_POOLING" &&
		s.Type == vk.LayerSettingTypeBool32EXT && s.ValueCount == 1 && *(*vk.Bool32)(s.PValues) == vk.False
}

func (p *portable) createDevice(args []uintptr) uintptr {
	info := vk.Arg[vk.DeviceCreateInfo](args[1])
	enabled, restore := withhold(info.PpEnabledExtensionNames, &info.EnabledExtensionCount, subsetExtension)
	defer restore()
	if !enabled {
		p.mistake("%s was not enabled", subsetExtension)
	}
	if subset := find[vk.PhysicalDevicePortabilitySubsetFeaturesKHR](info.PNext, subsetFeatures); subset != nil {
		p.enabled = *subset
	}
	defer unlink(&info.PNext, subsetFeatures)()
	return p.next(vk.CommandCreateDevice, args)
}

// attributeBytes has the formats that Metal can fetch, among those that a renderer is likely to use.
var attributeBytes = map[vk.Format]uint32{
	vk.FormatR8g8b8a8Unorm: 4, vk.FormatR8g8b8a8Snorm: 4, vk.FormatR8g8b8a8Uint: 4,
	vk.FormatR16g16Unorm: 4, vk.FormatR16g16Snorm: 4, vk.FormatR16g16Sfloat: 4,
	vk.FormatR16g16b16a16Unorm: 8, vk.FormatR16g16b16a16Snorm: 8, vk.FormatR16g16b16a16Uint: 8, vk.FormatR16g16b16a16Sfloat: 8,
	vk.FormatR32Sfloat: 4, vk.FormatR32g32Sfloat: 8, vk.FormatR32g32b32Sfloat: 12, vk.FormatR32g32b32a32Sfloat: 16,
	vk.FormatR32Uint: 4, vk.FormatR32g32Uint: 8, vk.FormatR32g32b32a32Uint: 16,
}

func (p *portable) checkPipeline(info *vk.GraphicsPipelineCreateInfo) {
	if info.PInputAssemblyState.Topology == vk.PrimitiveTopologyTriangleFan {
		p.mistake("triangleFans is not supported")
	}
	input := info.PVertexInputState
	for _, binding := range list(input.PVertexBindingDescriptions, input.VertexBindingDescriptionCount) {
		p.aligned("minVertexInputBindingStrideAlignment", uint64(binding.Stride), 4)
		for _, attribute := range list(input.PVertexAttributeDescriptions, input.VertexAttributeDescriptionCount) {
			if bytes, known := attributeBytes[attribute.Format]; !known {
				p.mistake("format %d is not known as a vertex format of Metal's", attribute.Format)
			} else if attribute.Binding == binding.Binding {
				p.aligned("Metal's alignment of attributes", uint64(attribute.Offset), 4)
				within(p.driver, "the attribute's stride", attribute.Offset+bytes, binding.Stride)
			}
		}
	}
}

// checkResolve goes by MoltenVK's source: Metal's passes have a size, but no offset.
func (p *portable) checkResolve(info *vk.RenderingInfo) {
	for _, a := range [...]*vk.RenderingAttachmentInfo{info.PColorAttachments, info.PDepthAttachment} {
		if a == nil || a.ResolveImageView == 0 {
			continue
		}
		// The size of a swapchain's image is not known here.
		if into := p.views[a.ResolveImageView]; into != (vk.Extent3D{}) && into != p.views[a.ImageView] {
			p.mistake("Metal resolves only between images of one size")
		}
		if info.RenderArea.Offset != (vk.Offset2D{}) {
			p.mistake("a resolve away from the corner would also overwrite all that lies above it and to its left")
		}
	}
}

func (p *portable) noteViews(writes []vk.WriteDescriptorSet) {
	for _, w := range writes {
		if w.DescriptorType != vk.DescriptorTypeCombinedImageSampler {
			continue
		}
		name := namedView{w.DstSet, w.DstBinding, w.PImageInfo.ImageView}
		if i := slices.IndexFunc(p.names, func(n namedView) bool { return n.set == name.set && n.binding == name.binding }); i >= 0 {
			p.names[i] = name
		} else {
			p.names = append(p.names, name)
		}
	}
}
