package gpu

import (
	"errors"
	"fmt"
	"strings"

	"github.com/plateau/plateau/internal/vk"
)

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
	if err := d.Caps.read(d.VK, d.physical, d.family, d.config.Label); err != nil || !d.Caps.Validation || !d.Caps.Labels {
		return err
	}
	return d.VK.Listen(d.validationErrors.add)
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

func (d *Device) openDevice() error {
	extensions, features, portability, err := d.Caps.chooseFeatures()
	if err != nil {
		return err
	}
	if d.surface != 0 {
		extensions = append(extensions, "VK_KHR_swapchain")
	}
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
	d.Queue.handle = d.VK.GetDeviceQueue(d.family, 0)
	return nil
}
