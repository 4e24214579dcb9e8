package shader

import "slices"

// FeatureTable lists the features from the lowest bit. A mesh gives the first ones, a material the next, and a view the rest.
var FeatureTable = []Feature{
	{Go: "UV", GLSL: "HAS_UV"},
	{Go: "Extras", GLSL: "HAS_EXTRAS", Doc: "The mesh has a second UV set, tangents or colours."},
	{Go: "Skin", GLSL: "HAS_SKIN"},
	{Go: "Skin8", GLSL: "HAS_SKIN8"},
	{Go: "Morph", GLSL: "HAS_MORPH"},
	{Go: "Flat", GLSL: "IS_FLAT", Doc: "The mesh has no normals."},
	{Go: "Points", GLSL: "IS_POINTS"},
	{Go: "Streamed", GLSL: "IS_STREAMED", Doc: "The instances are a layer's or a terrain's."},
	{Go: "BaseMap", GLSL: "HAS_BASE_MAP"},
	{Go: "AllMaps", GLSL: "HAS_ALL_MAPS"},
	{Go: "Unlit", GLSL: "IS_UNLIT"},
	{Go: "Masked", GLSL: "IS_MASKED"},
	{Go: "Blended", GLSL: "IS_BLENDED"},
	{Go: "Custom", GLSL: "IS_CUSTOM", Doc: "The shader is a game's, or the terrain's."},
	{Go: "Varied", GLSL: "IS_VARIED", Doc: "Instances may be tinted, or scaled unevenly."},
	{Go: "TwoSided", GLSL: "IS_TWO_SIDED"},
	{Go: "Lights", GLSL: "HAS_LIGHTS"},
	{Go: "ImageLight", GLSL: "HAS_IMAGE_LIGHT"},
	{Go: "Shadows", GLSL: "HAS_SHADOWS"},
	{Go: "Fog", GLSL: "HAS_FOG"},
	{Go: "ShadowPass", GLSL: "IS_SHADOW_PASS"},
	{Go: "Matte", GLSL: "IS_MATTE", Doc: "The material is fully rough, and not a metal."},
	{Go: "ToneMap", GLSL: "TONE_MAP", Doc: "0 leaves the tone map to a later pass.", Bits: 3},
	{Go: "Exact", GLSL: "IS_EXACT", Doc: "No fog or tone map changes the material's colour."},
	{Go: "HDRMap", GLSL: "HAS_HDR_MAP", Doc: "The material is unlit and does not blend, and its base colour map is an HDR target."},
	{Go: "MotionPass", GLSL: "IS_MOTION_PASS", Doc: "The vertex stage runs twice, first as in the previous frame."},
	{Go: "WritesNormals", GLSL: "WRITES_NORMALS", Doc: "The motion pass also writes normals."},
	{Go: "LampShadows", GLSL: "HAS_LAMP_SHADOWS"},
	{Go: "AmbientOcclusion", GLSL: "HAS_AMBIENT_OCCLUSION"},
	{Go: "Decals", GLSL: "HAS_DECALS"},
	{Go: "ProbeVolumes", GLSL: "HAS_PROBE_VOLUMES"},
	{Go: "ReflectionProbes", GLSL: "HAS_REFLECTION_PROBES"},
	{Go: "ProbeCapture", GLSL: "IS_PROBE_CAPTURE", Doc: "The view is a probe's, and is being baked."},
	{Go: "InstanceData", GLSL: "HAS_INSTANCE_DATA", Doc: "The fragment stage is given inInstanceData."},
	{Go: "Clearcoat", GLSL: "HAS_CLEARCOAT"},
	{Go: "Sheen", GLSL: "HAS_SHEEN"},
	{Go: "Specular", GLSL: "HAS_SPECULAR", Doc: "The material has its own specular strength or colour, or index of refraction."},
	{Go: "Transmission", GLSL: "HAS_TRANSMISSION"},
	{Go: "Iridescence", GLSL: "HAS_IRIDESCENCE"},
	{Go: "Anisotropy", GLSL: "HAS_ANISOTROPY"},
	{Go: "ExtensionMaps", GLSL: "HAS_EXTENSION_MAPS"},
	{Go: "Appearance", GLSL: "HAS_APPEARANCE", Doc: "The instances have a flash, an opacity or an outline, which writeColor applies."},
	{Go: "DepthPass", GLSL: "IS_DEPTH_PASS", Doc: "Only depth is drawn, from the camera. It may be unset without HAS_APPEARANCE."},
	{Go: "OutlinePass", GLSL: "IS_OUTLINE_PASS", Doc: "The instances are drawn into the mask that outlines are made from."},
}

// Extensions is the features of glTF's material extensions.
const Extensions = Clearcoat | Sheen | Specular | Transmission | Iridescence | Anisotropy | ExtensionMaps

// IndoorLight is the features of a view that only lit surfaces of version 2 have.
const IndoorLight = LampShadows | AmbientOcclusion | Decals | ProbeVolumes | ReflectionProbes | InstanceData

// V1Features are the bits that version 1 has.
const V1Features Features = 1<<24 - 1

// MaterialFlags lists the bits of material.flags from the lowest.
var MaterialFlags = []Feature{
	{Go: "FlagSpecularGlossiness", GLSL: "MATERIAL_SPECULAR_GLOSSINESS"},
	{Go: "FlagNormalMap", GLSL: "MATERIAL_NORMAL_MAP"},
	{Go: "FlagNormalsXY", GLSL: "MATERIAL_NORMALS_XY", Doc: "The normal map has two channels."},
	{Go: "FlagNormalsSigned", GLSL: "MATERIAL_NORMALS_SIGNED"},
	{Go: "FlagAdditive", GLSL: "MATERIAL_ADDITIVE"},
	{Go: "FlagSmoothAlpha", GLSL: "MATERIAL_SMOOTH_ALPHA", Doc: "The base colour map has alpha, and is magnified smoothly."},
	{Go: "FlagPlainMips", GLSL: "MATERIAL_PLAIN_MIPS", Doc: "Its mips are read as they are."},
	{Go: "FlagCutoutMips", GLSL: "MATERIAL_CUTOUT_MIPS", Doc: "texture3 holds premultiplied mips of it. A game's fragment shader never sees this."},
	{Go: "FlagCoatNormalMap", GLSL: "MATERIAL_COAT_NORMAL_MAP"},
	{Go: "FlagCoatNormalsXY", GLSL: "MATERIAL_COAT_NORMALS_XY"},
	{Go: "FlagCoatNormalsSigned", GLSL: "MATERIAL_COAT_NORMALS_SIGNED"},
}

// ViewBlock is what every shader knows about the view being drawn.
var ViewBlock = Block{Name: "View", Members: []Member{
	{Type: "mat4", Name: "toClip", Doc: "from a position relative to the camera; in a shadow pass, the light's"},
	{Type: "vec3", Name: "eye", Doc: "the camera's place in the world"},
	{Type: "float", Name: "seconds"},
	{Type: "vec3", Name: "right"},
	{Type: "float", Name: "halfWidth", Doc: "of the view, one metre away or, when orthographic, everywhere"},
	{Type: "vec3", Name: "up"},
	{Type: "float", Name: "halfHeight"},
	{Type: "vec3", Name: "forward"},
	{Type: "float", Name: "perspective", Doc: "1, or 0 when orthographic"},
	{Type: "vec4", Name: "viewport", Doc: "x, y, width and height, in pixels"},
	{Type: "vec4", Name: "depthToDistance", Doc: "distance = (x * depth + y) / (z * depth + w)"},
	{Type: "vec4", Name: "background"},
	{Type: "vec3", Name: "toSun"},
	{Type: "float", Name: "sunDiscCosine"},
	{Type: "vec3", Name: "sunLight"},
	{Type: "float", Name: "exposure"},
	{Type: "vec4", Name: "zenith"},
	{Type: "vec4", Name: "horizon"},
	{Type: "vec4", Name: "ground"},
	{Type: "vec4", Name: "ambient", Count: 3, Doc: "the sky gradient's diffuse light, as a polynomial in the normal's y"},
	{Type: "vec4", Name: "environment", Count: 2, Doc: "intensity, the cosine and sine of its turn, and its roughest mip"},
	{Type: "vec3", Name: "fogLight"},
	{Type: "float", Name: "fogDensity", Doc: "at the camera's height, per metre"},
	{Type: "vec3", Name: "wind"},
	{Type: "float", Name: "fogFalloff"},
	{Type: "vec2", Name: "slicing", Doc: "depth slice = log2(distance) * x + y"},
	{Type: "float", Name: "wrappedSeconds", Doc: "seconds, wrapped at 200π"},
	{Type: "float", Name: "glowToNits", Doc: "probe capture: the inverse of the frame's exposure; version 1 calls it spare"},
	{Type: "uvec4", Name: "lightLayout", Doc: "directional lights, other lights, mask words a slice, first mask word"},
	{Type: "vec4", Name: "cascadeEnds", Doc: "in metres"},
	{Type: "vec4", Name: "cascadeTexels", Doc: "in metres"},
	{Type: "mat4", Name: "toShadow", Count: 4},
	{Type: "mat3", Name: "pixelToRay", Doc: "from (x, y, 1) in pixels to a direction away from the camera"},
	{Type: "vec3", Name: "cameraStep", Doc: "motion pass: how far the camera has moved since the previous frame; probe capture: where the probe is", Since: V2},
	{Type: "uint", Name: "firstRow", Doc: "the instance that previousPlaces starts at", Since: V2},
	{Type: "vec2", Name: "depthSlack", Doc: "motion and outline passes: how far a visible surface may be from opaqueDepth, in pixels of its slope and in depth", Since: V2},
	{Type: "vec2", Name: "clipToMotion", Doc: "motion pass: 0.5, or 0 without a previous frame", Since: V2},
	{Type: "uvec4", Name: "lampLayout", Doc: "where lightData describes the lamps' shadows", Since: V2},
	{Type: "uvec4", Name: "volumeLayout", Doc: "where it describes the probe volumes", Since: V2},
	{Type: "uvec4", Name: "reflectionLayout", Doc: "where it describes the reflection probes", Since: V2},
	{Type: "uvec4", Name: "decalLayout", Doc: "where it describes the decals", Since: V2},
	{Type: "vec4", Name: "occlusionLayout", Doc: "how the ambient occlusion is read", Since: V2},
	{Type: "vec4", Name: "fadePattern", Doc: "the offset of the pattern that fades actors, its phase in time or 0, and the samples in a pixel", Since: V2},
	{Type: "vec4", Name: "reserved", Count: 8, Since: V2},
}}

// MaterialBlock is a material's factors.
var MaterialBlock = Block{Name: "Material", Members: []Member{
	{Type: "vec4", Name: "baseColor"},
	{Type: "vec3", Name: "emissive"},
	{Type: "float", Name: "alphaCutoff"},
	{Type: "float", Name: "metallic"},
	{Type: "float", Name: "roughness"},
	{Type: "float", Name: "normalScale"},
	{Type: "float", Name: "occlusionStrength"},
	{Type: "vec3", Name: "specular"},
	{Type: "uint", Name: "flags"},
	{Type: "vec4", Name: "uvRows", Count: 10, Doc: "two for each map: a row of its transform, and in w its UV set"},
	{Type: "vec4", Name: "params", Count: 8, Doc: "the game's own"},
	{Type: "float", Name: "clearcoat", Since: V2},
	{Type: "float", Name: "clearcoatRoughness", Since: V2},
	{Type: "float", Name: "clearcoatNormalScale", Since: V2},
	{Type: "float", Name: "ior", Since: V2},
	{Type: "vec3", Name: "sheenColor", Since: V2},
	{Type: "float", Name: "sheenRoughness", Since: V2},
	{Type: "vec3", Name: "specularColor", Since: V2},
	{Type: "float", Name: "specularStrength", Since: V2},
	{Type: "vec3", Name: "absorption", Doc: "per metre", Since: V2},
	{Type: "float", Name: "thickness", Since: V2},
	{Type: "float", Name: "transmission", Since: V2},
	{Type: "float", Name: "dispersion", Since: V2},
	{Type: "float", Name: "iridescence", Since: V2},
	{Type: "float", Name: "iridescenceIOR", Since: V2},
	{Type: "vec2", Name: "iridescenceThickness", Doc: "the least and the greatest, in nanometres", Since: V2},
	{Type: "vec2", Name: "anisotropyTurn", Doc: "a cosine and a sine", Since: V2},
	{Type: "float", Name: "anisotropy", Since: V2},
	{Type: "uint", Name: "borrowedSlots", Doc: "a bit for each core map whose slot holds another", Since: V2},
	{Type: "uint", Name: "listedMaps", Doc: "how many maps are in mapRows", Since: V2},
	{Type: "float", Name: "spare", Since: V2},
	{Type: "vec4", Name: "reserved", Count: 3, Since: V2},
	{Type: "vec4", Name: "mapRows", Count: 28, Doc: "as uvRows, but the second w is 16 times the map's number plus its slot; only with HAS_EXTENSION_MAPS", Since: V2},
}}

// ShortMaterialBytes is the size of the block without mapRows, which is all that most materials have.
const ShortMaterialBytes = MaterialBytes - 28*16

// DrawBlock is the push constants of a mesh's draw.
var DrawBlock = Block{Name: "Draw", Members: []Member{
	{Type: "mat3x4", Name: "placement", Doc: "streamed: the part's place in its model"},
	{Type: "vec3", Name: "cell", Doc: "streamed: the cell's corner, relative to the camera"},
	{Type: "float", Name: "sway", Doc: "streamed: how far the wind bends it"},
	{Type: "vec2", Name: "fade", Doc: "streamed: it shrinks away between these distances"},
	{Type: "uint", Name: "restPose", Doc: "streamed: the model's pose in the table"},
	{Type: "uint", Name: "palette", Doc: "the skin's matrices, within the pose"},
	{Type: "uint", Name: "weights", Doc: "the morph weights, within the pose, in floats"},
	{Type: "uint", Name: "targets"},
	{Type: "uint", Name: "vertices"},
	{Type: "uint", Name: "morphStride"},
	{Type: "uvec4", Name: "instanceData", Doc: "streamed: what all its instances have", Since: V2},
}}

// MeshSets are the sets of a material's pipeline, in order.
//
// A fragment shader can count on only 16 images and 4 storage buffers, and version 1 takes all the
// images. So version 2 gives up a material's second array, keeps probes in buffers, and gives opaque
// surfaces other images in the two places where what blends reads the opaque scene.
var MeshSets = Latest.Sets()

// V1Sets take the place of MeshSets for a shader of version 1.
var V1Sets = V1.Sets()

// Sets returns the sets of a material's pipeline with the bindings that a version has. Those that it lacks come last in each set.
func (v Version) Sets() []*Set {
	sets := []*Set{&ViewSet, &MaterialSet, &MorphSet}
	for i, set := range sets {
		if end := slices.IndexFunc(set.Bindings, func(b Binding) bool { return !b.In(v) }); end >= 0 {
			sets[i] = &Set{Name: set.Name, Bindings: set.Bindings[:end]}
		}
	}
	return sets
}

// ViewSet is set 0.
var ViewSet = Set{Name: "View", Bindings: []Binding{
	{Name: "view", Kind: UniformBlock, Stages: Vertex | Fragment, Block: &ViewBlock},
	{Name: "table", Kind: StorageBuffer, Stages: Vertex, Element: "vec4", Doc: "every pose, and each actor's parameters"},
	{Name: "lightData", Kind: StorageBuffer, Stages: Fragment, Element: "uvec4", Doc: "three vectors for each light, and then a mask of lights for each slice of the view"},
	{Name: "environment0", Kind: "samplerCube", Stages: Fragment},
	{Name: "environment1", Kind: "samplerCube", Stages: Fragment},
	{Name: "shadowMap", Kind: "sampler2DArrayShadow", Stages: Fragment},
	{Name: "opaqueColor", Kind: "sampler2D", Stages: Fragment, Doc: "for an opaque surface, the ambient occlusion"},
	{Name: "opaqueDepth", Kind: "sampler2D", Stages: Fragment, Doc: "for an opaque surface, the atlas of decals"},
	{Name: "previousView", Kind: UniformBlock, Stages: Vertex, Block: &ViewBlock, Since: V2},
	{Name: "previousTable", Kind: StorageBuffer, Stages: Vertex, Element: "uvec4", Doc: "motion pass: the previous frame's table, and then its actors' rows", Since: V2},
	{Name: "previousPlaces", Kind: StorageBuffer, Stages: Vertex, Element: "uvec2", Doc: "motion pass: each instance's row in previousTable or 0, and its matrix within the pose; otherwise its instance data, in two", Since: V2},
	{Name: "lampShadows", Kind: "sampler2DArrayShadow", Stages: Fragment, Since: V2},
	{Name: "volumeData", Kind: StorageBuffer, Stages: Fragment, Element: "uvec4", Doc: "the probes of all volumes", Since: V2},
	{Name: "reflectionData", Kind: StorageBuffer, Stages: Fragment, Element: "uint", Doc: "the texels of all reflection probes", Since: V2},
}}

// MaterialSet is set 1. A texture that was not given is white.
var MaterialSet = Set{Name: "Material", Bindings: []Binding{
	{Name: "material", Kind: UniformBlock, Stages: Vertex | Fragment, Block: &MaterialBlock},
	{Name: "baseColorMap", Kind: "sampler2D", Stages: Vertex | Fragment},
	{Name: "metallicRoughnessMap", Kind: "sampler2D", Stages: Vertex | Fragment},
	{Name: "normalMap", Kind: "sampler2D", Stages: Vertex | Fragment},
	{Name: "occlusionMap", Kind: "sampler2D", Stages: Vertex | Fragment},
	{Name: "emissiveMap", Kind: "sampler2D", Stages: Vertex | Fragment},
	{Name: "texture0", Kind: "sampler2D", Stages: Vertex | Fragment},
	{Name: "texture1", Kind: "sampler2D", Stages: Vertex | Fragment},
	{Name: "texture2", Kind: "sampler2D", Stages: Vertex | Fragment},
	{Name: "texture3", Kind: "sampler2D", Stages: Vertex | Fragment},
	{Name: "array0", Kind: "sampler2DArray", Stages: Vertex | Fragment},
	{Name: "array1", Kind: "sampler2DArray", Stages: Vertex | Fragment, Until: V1},
}}

// IndexedSets take the place of MeshSets in the standard shader, on a device that can index arrays of descriptors.
var IndexedSets = []*Set{MeshSets[0], &PageSet, &MorphSet}

// PageMaterials is the number of materials in a page of the table of materials.
const PageMaterials = 128

// PagedBindings are the bindings of MaterialSet that the standard shader reads.
var PagedBindings = [...]int{0, 1, 2, 3, 4, 5, 9}

// PageSet is a page of the table of materials. It has an array for each of PagedBindings, with an
// element for each material. The factors are storage buffers, of which devices allow far more.
var PageSet = func() Set {
	page := Set{Name: "Page"}
	for _, number := range PagedBindings {
		b := MaterialSet.Bindings[number]
		if b.Count = PageMaterials; b.Kind == UniformBlock {
			b.Kind = StorageBuffer
		}
		page.Bindings = append(page.Bindings, b)
	}
	return page
}()

// MorphSet is set 2.
var MorphSet = Set{Name: "Morph", Bindings: []Binding{{Name: "morphs", Kind: StorageBuffer, Stages: Vertex, Element: "float"}}}

// VertexInputs are what a mesh and its instance give the vertex stage.
var VertexInputs = []Port{
	{Type: "vec3", Name: "Position"},
	{Type: "vec3", Name: "Normal"},
	{Type: "vec2", Name: "UV0"},
	{Type: "vec2", Name: "UV1"},
	{Type: "vec4", Name: "Tangent"},
	{Type: "vec4", Name: "Color"},
	{Type: "uvec4", Name: "Joints0"},
	{Type: "vec4", Name: "Weights0"},
	{Type: "uvec4", Name: "Joints1"},
	{Type: "vec4", Name: "Weights1"},
	{Type: "vec4", Name: "Row0", Doc: "the rows of the instance's transform"},
	{Type: "vec4", Name: "Row1"},
	{Type: "vec4", Name: "Row2"},
	{Type: "uvec4", Name: "Instance", Doc: "the tint as four halves; then an actor's pose and parameters in the table, or streamed parameters as halves"},
}

// Varyings are what the standard vertex shader hands on. Those that are not flat are sampled at the
// centroid, since with several samples a pixel's centre can lie outside the triangle.
var Varyings = []Port{
	{Type: "vec3", Name: "Position", Doc: "relative to the camera: see worldPosition"},
	{Type: "vec3", Name: "Normal"},
	{Type: "vec4", Name: "UV", Doc: "both sets"},
	{Type: "vec4", Name: "Color"},
	{Type: "vec4", Name: "Tangent"},
	{Type: "vec4", Name: "Params", Doc: "the instance's own", Flat: true},
	{Type: "uvec4", Name: "InstanceData", Doc: "with HAS_INSTANCE_DATA: in x the mask of the actor, layer or terrain; the rest is for HAS_APPEARANCE", Flat: true, Since: V2},
}

// ColorOutputs are what the fragment stage writes.
var ColorOutputs = []Port{{Type: "vec4", Name: "Color"}}

// PassBlock is what a game's full-screen pass is given for one view.
var PassBlock = Block{Name: "Pass", Members: []Member{
	{Type: "vec4", Name: "params", Count: 8, Doc: "the game's own"},
	{Type: "vec2", Name: "size", Doc: "of the picture that the pass reads and writes, in pixels"},
	{Type: "float", Name: "straight", Doc: "1 where the target takes straight alpha"},
	{Type: "float", Name: "spare"},
	{Type: "vec4", Name: "reserved", Count: 7},
}}

// PassSets are the sets of a full-screen pass's pipeline, which only version 2 has.
var PassSets = []*Set{&PassSet}

// PassSet is set 0 of a full-screen pass. The view fills only a corner of each of the renderer's images.
var PassSet = Set{Name: "Pass", Bindings: []Binding{
	ViewSet.Bindings[0],
	{Name: "pass", Kind: UniformBlock, Stages: Fragment, Block: &PassBlock},
	{Name: "texture0", Kind: "sampler2D", Stages: Fragment},
	{Name: "texture1", Kind: "sampler2D", Stages: Fragment},
	{Name: "texture2", Kind: "sampler2D", Stages: Fragment},
	{Name: "texture3", Kind: "sampler2D", Stages: Fragment},
	{Name: "colorImage", Kind: "sampler2D", Stages: Fragment, Doc: "see readColor"},
	{Name: "depthImage", Kind: "sampler2D", Stages: Fragment, Doc: "see readDepth"},
	{Name: "normalImage", Kind: "sampler2D", Stages: Fragment, Doc: "see readNormal"},
	{Name: "motionImage", Kind: "sampler2D", Stages: Fragment, Doc: "see readMotion"},
}}

// PassVaryings are what the triangle of a full-screen pass hands on.
var PassVaryings = []Port{{Type: "vec2", Name: "Clip", Doc: "see viewUV"}}

// PassOutputs are what a full-screen pass writes.
var PassOutputs = []Port{{Type: "vec4", Name: "Color"}}
