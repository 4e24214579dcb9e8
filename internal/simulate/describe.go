package simulate

import "github.com/plateau/plateau/internal/vk"

// describe changes what the driver says of its limits, features and formats.
func (d *driver) describe(next vk.Call) vk.Call {
	return func(cmd vk.Command, args []uintptr) uintptr {
		if cmd == vk.CommandCreateDevice {
			properties := vk.PhysicalDeviceProperties2{SType: vk.StructureTypePhysicalDeviceProperties2}
			d.api.GetPhysicalDeviceProperties2(vk.PhysicalDevice(args[0]), &properties)
			d.limits = properties.Properties.Limits
			if !d.hasFeatures(vk.Arg[vk.DeviceCreateInfo](args[1])) {
				d.mistake("a feature that the device lacks was enabled")
				return vk.ErrorFeatureNotPresent.Raw()
			}
		}
		result := next(cmd, args)
		switch cmd {
		case vk.CommandGetPhysicalDeviceProperties2:
			d.describeProperties(vk.Arg[vk.PhysicalDeviceProperties2](args[1]))
		case vk.CommandGetPhysicalDeviceFeatures2:
			features := vk.Arg[vk.PhysicalDeviceFeatures2](args[1])
			d.dropFeatures(&features.Features, find[vk.PhysicalDeviceVulkan12Features](features.PNext, vk.StructureTypePhysicalDeviceVulkan12Features))
		case vk.CommandGetPhysicalDeviceFormatProperties:
			format, lacks := vk.Arg[vk.FormatProperties](args[2]), d.lacks(vk.Format(args[1]))
			format.LinearTilingFeatures &^= lacks
			format.OptimalTilingFeatures &^= lacks
		case vk.CommandGetPhysicalDeviceQueueFamilyProperties:
			families := list(vk.Arg[vk.QueueFamilyProperties](args[2]), *vk.Arg[uint32](args[1]))
			for i := range families {
				if d.Bare {
					families[i].TimestampValidBits = 0
				}
			}
		}
		return result
	}
}

func (d *driver) describeProperties(p *vk.PhysicalDeviceProperties2) {
	if d.Limit != nil {
		d.Limit(&p.Properties.Limits)
	}
	if d.Heaps != nil {
		p.Properties.DeviceType = vk.PhysicalDeviceTypeDiscreteGpu
	}
	sizes := find[vk.PhysicalDeviceMaintenance3Properties](p.PNext, vk.StructureTypePhysicalDeviceMaintenance3Properties)
	if sizes != nil && d.MaxAllocationBytes != 0 {
		sizes.MaxMemoryAllocationSize = d.MaxAllocationBytes
	}
}

// dropFeatures turns off what the device lacks. later may be nil.
func (d *driver) dropFeatures(core *vk.PhysicalDeviceFeatures, later *vk.PhysicalDeviceVulkan12Features) {
	if d.Bare {
		*core = vk.PhysicalDeviceFeatures{RobustBufferAccess: core.RobustBufferAccess}
	}
	if d.NoBC {
		core.TextureCompressionBC = vk.False
	}
	if later != nil && (d.Bare || d.Portable) {
		later.DrawIndirectCount = vk.False
	}
}

func (d *driver) hasFeatures(info *vk.DeviceCreateInfo) bool {
	var core vk.PhysicalDeviceFeatures
	var later vk.PhysicalDeviceVulkan12Features
	if info.PEnabledFeatures != nil {
		core = *info.PEnabledFeatures
	}
	if chained := find[vk.PhysicalDeviceVulkan12Features](info.PNext, vk.StructureTypePhysicalDeviceVulkan12Features); chained != nil {
		later = *chained
	}
	keptCore, keptLater := core, later
	d.dropFeatures(&keptCore, &keptLater)
	return keptCore == core && keptLater == later
}

func (d *driver) lacks(format vk.Format) vk.FormatFeatureFlags {
	switch {
	case d.NoBC && format >= vk.FormatBc1RgbUnormBlock && format <= vk.FormatBc7SrgbBlock:
		return allFeatures
	case d.Lacks != nil:
		return d.Lacks(format)
	}
	return 0
}
