package vk

import "structs"

// VK_EXT_layer_settings is declared by hand because it is newer than the vk.xml in use.
const (
	EXTLayerSettingsExtensionName                         = "VK_EXT_layer_settings"
	StructureTypeLayerSettingsCreateInfoEXT StructureType = 1000496000
)

// LayerSettingTypeEXT is VkLayerSettingTypeEXT.
type LayerSettingTypeEXT int32

// The values of LayerSettingTypeEXT.
const (
	LayerSettingTypeBool32EXT LayerSettingTypeEXT = iota
	LayerSettingTypeInt32EXT
	LayerSettingTypeInt64EXT
	LayerSettingTypeUint32EXT
	LayerSettingTypeUint64EXT
	LayerSettingTypeFloat32EXT
	LayerSettingTypeFloat64EXT
	LayerSettingTypeStringEXT
)

// LayerSettingEXT is VkLayerSettingEXT.
type LayerSettingEXT struct {
	_            structs.HostLayout
	PLayerName   *byte
	PSettingName *byte
	Type         LayerSettingTypeEXT
	ValueCount   uint32
	PValues      Pointer
}

// LayerSettingsCreateInfoEXT is VkLayerSettingsCreateInfoEXT.
type LayerSettingsCreateInfoEXT struct {
	_            structs.HostLayout
	SType        StructureType
	PNext        Pointer
	SettingCount uint32
	PSettings    *LayerSettingEXT
}
