package gltf

import "slices"

const (
	dracoExtension = "KHR_draco_mesh_compression"
	basisExtension = "KHR_texture_basisu"
)

var supportedExtensions = []string{
	"EXT_mesh_gpu_instancing",
	"EXT_meshopt_compression",
	"EXT_texture_webp",
	dracoExtension,
	"KHR_lights_punctual",
	"KHR_materials_emissive_strength",
	"KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_unlit",
	"KHR_mesh_quantization",
	"KHR_meshopt_compression",
	"KHR_texture_transform",
	"MSFT_texture_dds",
}

func (r *reader) checkExtensions() error {
	for _, name := range r.json.ExtensionsRequired {
		if !slices.Contains(supportedExtensions, name) {
			return place{}.needs(name)
		}
	}
	for _, name := range r.json.ExtensionsUsed {
		if !slices.Contains(supportedExtensions, name) {
			r.note(place{}, "ignored %s, which is not supported", oneLine(name))
		}
	}
	return nil
}

// needs is the error for an extension that is not supported and cannot be done without.
func (p place) needs(extension string) error {
	advice := "without that extension"
	if extension == basisExtension {
		advice = "with PNG, JPEG, WebP or DDS textures in place of Basis"
	}
	return p.fault(ErrUnsupported, "needs %s, which is not supported; export it %s", oneLine(extension), advice)
}
