package gpu

import (
	"errors"
	"fmt"
	"slices"

	"github.com/plateau/plateau/internal/vk"
)

const (
	validationLayer = "VK_LAYER_KHRONOS_validation"
	renderDocLayer  = "VK_LAYER_RENDERDOC_Capture"
)

// names is a list of layers or extensions.
type names []string

func extensionNames(list []vk.ExtensionProperties) names {
	var all names
	for i := range list {
		all = append(all, vk.GoString(list[i].ExtensionName[:]))
	}
	return all
}

func layerNames(list []vk.LayerProperties) names {
	var all names
	for i := range list {
		all = append(all, vk.GoString(list[i].LayerName[:]))
	}
	return all
}

// want adds name if it is available, and reports whether it was.
func (n *names) want(available names, name string) bool {
	if !slices.Contains(available, name) {
		return false
	}
	*n = append(*n, name)
	return true
}

// array returns the list as Vulkan takes it.
func (n names) array() (uint32, **byte) {
	if len(n) == 0 {
		return 0, nil
	}
	pointers := make([]*byte, len(n))
	for i, name := range n {
		pointers[i] = vk.CString(name)
	}
	return uint32(len(n)), &pointers[0]
}

func (d *Device) openInstance() error {
	list, err := d.VK.EnumerateInstanceExtensionProperties(nil)
	if err != nil {
		return err
	}
	available := extensionNames(list)
	info := vk.InstanceCreateInfo{
		SType: vk.StructureTypeInstanceCreateInfo,
		PApplicationInfo: &vk.ApplicationInfo{
			SType: vk.StructureTypeApplicationInfo, PEngineName: vk.CString("Plateau"), ApiVersion: vk.APIVersion13,
		},
	}
	var extensions, layers names
	if d.config.Surface != nil {
		extensions = append(extensions, d.config.Surface.InstanceExtensions()...)
	}
	if extensions.want(available, "VK_KHR_portability_enumeration") {
		info.Flags |= vk.InstanceCreateEnumeratePortabilityKHR
	}
	if extensions.want(available, "VK_EXT_layer_settings") {
		info.PNext, d.Caps.CommandPoolingOff = vk.Ptr(commandPoolingOff()), true
	}
	d.Caps.Labels = extensions.want(available, "VK_EXT_debug_utils")
	if d.config.Validate {
		layers, extensions = append(layers, validationLayer), append(extensions, "VK_EXT_validation_features")
		synchronization := vk.ValidationFeatureEnableSynchronizationValidationEXT
		info.PNext = vk.Ptr(&vk.ValidationFeaturesEXT{
			SType: vk.StructureTypeValidationFeaturesEXT, PNext: info.PNext,
			EnabledValidationFeatureCount: 1, PEnabledValidationFeatures: &synchronization,
		})
	}
	info.EnabledExtensionCount, info.PpEnabledExtensionNames = extensions.array()
	info.EnabledLayerCount, info.PpEnabledLayerNames = layers.array()

	switch err := d.VK.CreateInstance(&info); {
	case errors.Is(err, vk.ErrorIncompatibleDriver):
		return noDriver("the loader found no driver")
	case errors.Is(err, vk.ErrorLayerNotPresent) && d.config.Validate:
		return fmt.Errorf("validation needs %s (vulkan-validationlayers on Debian, or the Vulkan SDK): %w", validationLayer, err)
	case err != nil:
		return err
	}
	d.hasAPI.instance = true
	return nil
}

// commandPoolingOff tells MoltenVK not to keep every command object that was ever recorded.
func commandPoolingOff() *vk.LayerSettingsCreateInfoEXT {
	off := vk.False
	return &vk.LayerSettingsCreateInfoEXT{
		SType: vk.StructureTypeLayerSettingsCreateInfoEXT, SettingCount: 1,
		PSettings: &vk.LayerSettingEXT{
			PLayerName: vk.CString("MoltenVK"), PSettingName: vk.CString("MVK_CONFIG_USE_COMMAND_POOLING"),
			Type: vk.LayerSettingTypeBool32EXT, ValueCount: 1, PValues: vk.Ptr(&off),
		},
	}
}

func noDriver(cause string) error {
	return fmt.Errorf("%w: %s; %s", vk.ErrNoDriver, cause, vk.InstallHint())
}
