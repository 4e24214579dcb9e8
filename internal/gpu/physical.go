package gpu

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/plateau/plateau/internal/vk"
)

// Info describes the device, and what of it is in use.
type Info struct {
	Name, Driver, Version, Type string
	Limits                      vk.PhysicalDeviceLimits
	DepthFormat                 vk.Format

	BC, Anisotropy, Timestamps bool
	MemoryBudget               bool
	Callbacks                  bool // the driver honours the allocation callbacks
	Validation, Labels         bool
	CommandPoolingOff          bool // MoltenVK's setting was passed
	Portability                bool // the driver is layered on another API, as MoltenVK is
}

// deviceTypes runs from the least wanted to the most.
var deviceTypes = []struct {
	id   vk.PhysicalDeviceType
	name string
}{
	{vk.PhysicalDeviceTypeOther, "other"},
	{vk.PhysicalDeviceTypeCpu, "software"},
	{vk.PhysicalDeviceTypeVirtualGpu, "virtual"},
	{vk.PhysicalDeviceTypeIntegratedGpu, "integrated"},
	{vk.PhysicalDeviceTypeDiscreteGpu, "discrete"},
}

func typeRank(t vk.PhysicalDeviceType) int {
	for i := range deviceTypes {
		if deviceTypes[i].id == t {
			return i
		}
	}
	return 0
}

func (d *Device) choosePhysical() error {
	all, err := d.VK.EnumeratePhysicalDevices()
	if errors.Is(err, vk.ErrorInitializationFailed) || err == nil && len(all) == 0 {
		return noDriver("no driver has a device")
	} else if err != nil {
		return err
	}
	best := -1
	var refusals []string
	for _, physical := range all {
		properties := vk.PhysicalDeviceProperties2{SType: vk.StructureTypePhysicalDeviceProperties2}
		d.VK.GetPhysicalDeviceProperties2(physical, &properties)
		p := &properties.Properties
		name := vk.GoString(p.DeviceName[:])
		family, found, err := d.findFamily(physical)
		switch {
		case err != nil:
			return err
		case !strings.Contains(strings.ToLower(name), strings.ToLower(d.config.Name)):
			refusals = append(refusals, fmt.Sprintf("%q is not named %q", name, d.config.Name))
		case p.ApiVersion < vk.APIVersion13:
			refusals = append(refusals, fmt.Sprintf("%q has Vulkan %s and 1.3 is needed, so update its driver", name, version(p.ApiVersion)))
		case !found:
			refusals = append(refusals, fmt.Sprintf("%q has no queue that can draw here", name))
		case typeRank(p.DeviceType) > best:
			best, d.physical, d.family = typeRank(p.DeviceType), physical, family
		}
	}
	if best < 0 {
		return fmt.Errorf("%w: no device fits: %s", vk.ErrNoDriver, strings.Join(refusals, "; "))
	}
	return d.describe()
}

func version(v uint32) string { return fmt.Sprintf("%d.%d.%d", v>>22&0x7f, v>>12&0x3ff, v&0xfff) }

// findFamily looks for a queue that can draw, compute and, where there is a surface, present.
func (d *Device) findFamily(physical vk.PhysicalDevice) (uint32, bool, error) {
	const needed = vk.QueueGraphics | vk.QueueCompute
	for i, family := range d.VK.GetPhysicalDeviceQueueFamilyProperties(physical) {
		if family.QueueFlags&needed != needed {
			continue
		}
		if d.surface != 0 {
			presents, err := d.VK.GetPhysicalDeviceSurfaceSupportKHR(physical, uint32(i), d.surface)
			if err != nil {
				return 0, false, err
			}
			if presents == vk.False {
				continue
			}
		}
		return uint32(i), true, nil
	}
	return 0, false, nil
}

func (d *Device) describe() error {
	driver := vk.PhysicalDeviceDriverProperties{SType: vk.StructureTypePhysicalDeviceDriverProperties}
	sizes := vk.PhysicalDeviceMaintenance3Properties{SType: vk.StructureTypePhysicalDeviceMaintenance3Properties, PNext: vk.Ptr(&driver)}
	properties := vk.PhysicalDeviceProperties2{SType: vk.StructureTypePhysicalDeviceProperties2, PNext: vk.Ptr(&sizes)}
	d.VK.GetPhysicalDeviceProperties2(d.physical, &properties)
	p, info := &properties.Properties, &d.Info
	info.Name, info.Version = vk.GoString(p.DeviceName[:]), version(p.ApiVersion)
	info.Driver = strings.TrimSpace(vk.GoString(driver.DriverName[:]) + " " + vk.GoString(driver.DriverInfo[:]))
	info.Type, info.Limits = deviceTypes[typeRank(p.DeviceType)].name, p.Limits
	info.Timestamps = d.VK.GetPhysicalDeviceQueueFamilyProperties(d.physical)[d.family].TimestampValidBits > 0

	// Depth is both drawn into and sampled, which Vulkan promises only of 16 bits.
	for _, info.DepthFormat = range []vk.Format{vk.FormatD32Sfloat, vk.FormatX8D24UnormPack32, vk.FormatD16Unorm} {
		if d.Supports(info.DepthFormat, vk.FormatFeatureDepthStencilAttachment|vk.FormatFeatureSampledImage) {
			break
		}
	}

	memory := vk.PhysicalDeviceMemoryProperties2{SType: vk.StructureTypePhysicalDeviceMemoryProperties2}
	d.VK.GetPhysicalDeviceMemoryProperties2(d.physical, &memory)
	d.memory.properties, d.memory.maxAllocationBytes = memory.MemoryProperties, sizes.MaxMemoryAllocationSize

	// The loader lists the layers in force, including those that its own variables turned on.
	list, err := d.VK.EnumerateDeviceLayerProperties(d.physical)
	if err != nil {
		return err
	}
	layers := layerNames(list)
	info.Validation = slices.Contains(layers, validationLayer)
	info.Labels = info.Labels && (d.config.Label || info.Validation || slices.Contains(layers, renderDocLayer))
	if info.Validation && info.Labels {
		return d.VK.Listen(d.complaints.hear)
	}
	return nil
}

// Supports reports whether optimally tiled images of a format have all of the features.
func (d *Device) Supports(format vk.Format, features vk.FormatFeatureFlags) bool {
	var properties vk.FormatProperties
	d.VK.GetPhysicalDeviceFormatProperties(d.physical, format, &properties)
	return properties.OptimalTilingFeatures&features == features
}

// Samples returns the greatest supported sample count that is at most want.
func (d *Device) Samples(want int) int {
	l := &d.Info.Limits
	supported := l.FramebufferColorSampleCounts & l.FramebufferDepthSampleCounts &
		l.SampledImageColorSampleCounts & l.SampledImageDepthSampleCounts
	for count := 64; count > 1; count /= 2 {
		if count <= want && int(supported)&count != 0 {
			return count
		}
	}
	return 1
}

func (d *Device) openDevice() error {
	list, err := d.VK.EnumerateDeviceExtensionProperties(d.physical, nil)
	if err != nil {
		return err
	}
	available := extensionNames(list)
	var extensions names
	if d.surface != 0 {
		extensions = append(extensions, "VK_KHR_swapchain")
	}
	d.Info.MemoryBudget = extensions.want(available, "VK_EXT_memory_budget")

	// A portability driver's features are all enabled, just as it reports them.
	var portability vk.Pointer
	if d.Info.Portability = extensions.want(available, "VK_KHR_portability_subset"); d.Info.Portability {
		portability = vk.Ptr(&vk.PhysicalDevicePortabilitySubsetFeaturesKHR{SType: vk.StructureTypePhysicalDevicePortabilitySubsetFeaturesKHR})
	}
	has := vk.PhysicalDeviceFeatures2{SType: vk.StructureTypePhysicalDeviceFeatures2, PNext: portability}
	d.VK.GetPhysicalDeviceFeatures2(d.physical, &has)
	features := vk.PhysicalDeviceFeatures{
		TextureCompressionBC: has.Features.TextureCompressionBC,
		SamplerAnisotropy:    has.Features.SamplerAnisotropy,
		FullDrawIndexUint32:  has.Features.FullDrawIndexUint32,
	}
	d.Info.BC = features.TextureCompressionBC == vk.True
	d.Info.Anisotropy = features.SamplerAnisotropy == vk.True

	priority := float32(1)
	info := vk.DeviceCreateInfo{
		SType: vk.StructureTypeDeviceCreateInfo, PEnabledFeatures: &features,
		PNext: vk.Ptr(&vk.PhysicalDeviceVulkan12Features{
			SType: vk.StructureTypePhysicalDeviceVulkan12Features, TimelineSemaphore: vk.True,
			PNext: vk.Ptr(&vk.PhysicalDeviceVulkan13Features{
				SType: vk.StructureTypePhysicalDeviceVulkan13Features, PNext: portability,
				DynamicRendering: vk.True, Synchronization2: vk.True,
			}),
		}),
		QueueCreateInfoCount: 1,
		PQueueCreateInfos: &vk.DeviceQueueCreateInfo{
			SType: vk.StructureTypeDeviceQueueCreateInfo, QueueFamilyIndex: d.family, QueueCount: 1, PQueuePriorities: &priority,
		},
	}
	info.EnabledExtensionCount, info.PpEnabledExtensionNames = extensions.array()
	if err := d.VK.CreateDevice(d.physical, &info); err != nil {
		return err
	}
	d.hasAPI.device = true
	d.queue = d.VK.GetDeviceQueue(d.family, 0)
	return nil
}
