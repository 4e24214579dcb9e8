package gltf

import "slices"

const dracoExtension = "KHR_draco_mesh_compression"

var supportedExtensions = []string{
	"EXT_mesh_gpu_instancing",
	"EXT_meshopt_compression",
	"EXT_texture_webp",
	dracoExtension,
	pointerExtension,
	"KHR_lights_punctual",
	"KHR_materials_emissive_strength",
	"KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_unlit",
	variantsExtension,
	"KHR_mesh_quantization",
	"KHR_meshopt_compression",
	"KHR_texture_basisu",
	visibilityExtension,
	"KHR_texture_transform",
	"MSFT_texture_dds",
}

func (r *reader) checkExtensions() error {
	for _, name := range r.json.ExtensionsRequired {
		if !slices.Contains(supportedExtensions, name) {
			return place{}.fault(ErrUnsupported, "needs %s, which is not supported; export it without that extension", oneLine(name))
		}
	}
	for _, name := range r.json.ExtensionsUsed {
		if !slices.Contains(supportedExtensions, name) {
			r.note(place{}, "ignored %s, which is not supported", oneLine(name))
		}
	}
	return nil
}
