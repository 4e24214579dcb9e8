package gltf

import "slices"

const dracoExtension = "KHR_draco_mesh_compression"

var supportedExtensions = []string{
	"EXT_mesh_gpu_instancing",
	"EXT_meshopt_compression",
	"EXT_texture_webp",
	"KHR_lights_punctual",
	"KHR_materials_anisotropy",
	"KHR_materials_clearcoat",
	"KHR_materials_dispersion",
	"KHR_materials_emissive_strength",
	"KHR_materials_ior",
	"KHR_materials_iridescence",
	"KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_sheen",
	"KHR_materials_specular",
	"KHR_materials_transmission",
	"KHR_materials_unlit",
	"KHR_materials_volume",
	"KHR_mesh_quantization",
	"KHR_meshopt_compression",
	"KHR_texture_basisu",
	"KHR_texture_transform",
	"MSFT_texture_dds",
	dracoExtension,
	pointerExtension,
	variantsExtension,
	visibilityExtension,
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
