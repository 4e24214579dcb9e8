// Code generated from internal/shader/table.go; DO NOT EDIT.
//
// What the renderer gives a shader. Include vertex.glsl, fragment.glsl or pass.glsl, not this.
#ifndef PLATEAU_INTERFACE
#define PLATEAU_INTERFACE

// The renderer sets these bits for each pipeline, and the driver drops the code that they turn off.
layout(constant_id = 0) const uint FEATURES0 = 2u; // The default says which version this is.
layout(constant_id = 1) const uint FEATURES1 = 0u;
const bool HAS_UV = (FEATURES0 & 0x1u) != 0u;
const bool HAS_EXTRAS = (FEATURES0 & 0x2u) != 0u; // The mesh has a second UV set, tangents or colours.
const bool HAS_SKIN = (FEATURES0 & 0x4u) != 0u;
const bool HAS_SKIN8 = (FEATURES0 & 0x8u) != 0u;
const bool HAS_MORPH = (FEATURES0 & 0x10u) != 0u;
const bool IS_FLAT = (FEATURES0 & 0x20u) != 0u; // The mesh has no normals.
const bool IS_POINTS = (FEATURES0 & 0x40u) != 0u;
const bool IS_STREAMED = (FEATURES0 & 0x80u) != 0u; // The instances are a layer's or a terrain's.
const bool HAS_BASE_MAP = (FEATURES0 & 0x100u) != 0u;
const bool HAS_ALL_MAPS = (FEATURES0 & 0x200u) != 0u;
const bool IS_UNLIT = (FEATURES0 & 0x400u) != 0u;
const bool IS_MASKED = (FEATURES0 & 0x800u) != 0u;
const bool IS_BLENDED = (FEATURES0 & 0x1000u) != 0u;
const bool IS_CUSTOM = (FEATURES0 & 0x2000u) != 0u; // The shader is a game's, or the terrain's.
const bool IS_VARIED = (FEATURES0 & 0x4000u) != 0u; // Instances may be tinted, or scaled unevenly.
const bool IS_TWO_SIDED = (FEATURES0 & 0x8000u) != 0u;
const bool HAS_LIGHTS = (FEATURES0 & 0x10000u) != 0u;
const bool HAS_IMAGE_LIGHT = (FEATURES0 & 0x20000u) != 0u;
const bool HAS_SHADOWS = (FEATURES0 & 0x40000u) != 0u;
const bool HAS_FOG = (FEATURES0 & 0x80000u) != 0u;
const bool IS_SHADOW_PASS = (FEATURES0 & 0x100000u) != 0u;
const bool IS_MATTE = (FEATURES0 & 0x200000u) != 0u; // The material is fully rough, and not a metal.
const uint TONE_MAP = (FEATURES0 >> 22) & 7u; // 0 leaves the tone map to a later pass.
const bool IS_EXACT = (FEATURES0 & 0x2000000u) != 0u; // No fog or tone map changes the material's colour.
const bool HAS_HDR_MAP = (FEATURES0 & 0x4000000u) != 0u; // The material is unlit and does not blend, and its base colour map is an HDR target.
const bool IS_MOTION_PASS = (FEATURES0 & 0x8000000u) != 0u; // The vertex stage runs twice, first as in the previous frame.
const bool WRITES_NORMALS = (FEATURES0 & 0x10000000u) != 0u; // The motion pass also writes normals.
const bool HAS_LAMP_SHADOWS = (FEATURES0 & 0x20000000u) != 0u;
const bool HAS_AMBIENT_OCCLUSION = (FEATURES0 & 0x40000000u) != 0u;
const bool HAS_DECALS = (FEATURES0 & 0x80000000u) != 0u;
const bool HAS_PROBE_VOLUMES = (FEATURES1 & 0x1u) != 0u;
const bool HAS_REFLECTION_PROBES = (FEATURES1 & 0x2u) != 0u;
const bool IS_PROBE_CAPTURE = (FEATURES1 & 0x4u) != 0u; // The view is a probe's, and is being baked.
const bool HAS_INSTANCE_DATA = (FEATURES1 & 0x8u) != 0u; // The fragment stage is given inInstanceData.
const bool HAS_CLEARCOAT = (FEATURES1 & 0x10u) != 0u;
const bool HAS_SHEEN = (FEATURES1 & 0x20u) != 0u;
const bool HAS_SPECULAR = (FEATURES1 & 0x40u) != 0u; // The material has its own specular strength or colour, or index of refraction.
const bool HAS_TRANSMISSION = (FEATURES1 & 0x80u) != 0u;
const bool HAS_IRIDESCENCE = (FEATURES1 & 0x100u) != 0u;
const bool HAS_ANISOTROPY = (FEATURES1 & 0x200u) != 0u;
const bool HAS_EXTENSION_MAPS = (FEATURES1 & 0x400u) != 0u;
const bool HAS_APPEARANCE = (FEATURES1 & 0x800u) != 0u; // The instances have a flash, an opacity or an outline, which writeColor applies.
const bool IS_DEPTH_PASS = (FEATURES1 & 0x1000u) != 0u; // Only depth is drawn, from the camera. It may be unset without HAS_APPEARANCE.
const bool IS_OUTLINE_PASS = (FEATURES1 & 0x2000u) != 0u; // The instances are drawn into the mask that outlines are made from.

#ifndef PLATEAU_TWICE
layout(set = 0, binding = 0, std140) uniform View {
    mat4 toClip; // from a position relative to the camera; in a shadow pass, the light's
    vec3 eye; // the camera's place in the world
    float seconds;
    vec3 right;
    float halfWidth; // of the view, one metre away or, when orthographic, everywhere
    vec3 up;
    float halfHeight;
    vec3 forward;
    float perspective; // 1, or 0 when orthographic
    vec4 viewport; // x, y, width and height, in pixels
    vec4 depthToDistance; // distance = (x * depth + y) / (z * depth + w)
    vec4 background;
    vec3 toSun;
    float sunDiscCosine;
    vec3 sunLight;
    float exposure;
    vec4 zenith;
    vec4 horizon;
    vec4 ground;
    vec4 ambient[3]; // the sky gradient's diffuse light, as a polynomial in the normal's y
    vec4 environment[2]; // intensity, the cosine and sine of its turn, and its roughest mip
    vec3 fogLight;
    float fogDensity; // at the camera's height, per metre
    vec3 wind;
    float fogFalloff;
    vec2 slicing; // depth slice = log2(distance) * x + y
    float wrappedSeconds; // seconds, wrapped at 200π
    float glowToNits; // probe capture: the inverse of the frame's exposure; version 1 calls it spare
    uvec4 lightLayout; // directional lights, other lights, mask words a slice, first mask word
    vec4 cascadeEnds; // in metres
    vec4 cascadeTexels; // in metres
    mat4 toShadow[4];
    mat3 pixelToRay; // from (x, y, 1) in pixels to a direction away from the camera
    vec3 cameraStep; // motion pass: how far the camera has moved since the previous frame; probe capture: where the probe is
    uint firstRow; // the instance that previousPlaces starts at
    vec2 depthSlack; // motion and outline passes: how far a visible surface may be from opaqueDepth, in pixels of its slope and in depth
    vec2 clipToMotion; // motion pass: 0.5, or 0 without a previous frame
    uvec4 lampLayout; // where lightData describes the lamps' shadows
    uvec4 volumeLayout; // where it describes the probe volumes
    uvec4 reflectionLayout; // where it describes the reflection probes
    uvec4 decalLayout; // where it describes the decals
    vec4 occlusionLayout; // how the ambient occlusion is read
    vec4 fadePattern; // the offset of the pattern that fades actors, its phase in time or 0, and the samples in a pixel
    vec4 reserved[8];
} view;
#else
struct PlateauView {
    mat4 toClip;
    vec3 eye;
    float seconds;
    vec3 right;
    float halfWidth;
    vec3 up;
    float halfHeight;
    vec3 forward;
    float perspective;
    vec4 viewport;
    vec4 depthToDistance;
    vec4 background;
    vec3 toSun;
    float sunDiscCosine;
    vec3 sunLight;
    float exposure;
    vec4 zenith;
    vec4 horizon;
    vec4 ground;
    vec4 ambient[3];
    vec4 environment[2];
    vec3 fogLight;
    float fogDensity;
    vec3 wind;
    float fogFalloff;
    vec2 slicing;
    float wrappedSeconds;
    float glowToNits;
    uvec4 lightLayout;
    vec4 cascadeEnds;
    vec4 cascadeTexels;
    mat4 toShadow[4];
    mat3 pixelToRay;
    vec3 cameraStep;
    uint firstRow;
    vec2 depthSlack;
    vec2 clipToMotion;
    uvec4 lampLayout;
    uvec4 volumeLayout;
    uvec4 reflectionLayout;
    uvec4 decalLayout;
    vec4 occlusionLayout;
    vec4 fadePattern;
    vec4 reserved[8];
};
layout(set = 0, binding = 0, std140) uniform View { PlateauView plateauViewBlock; };
layout(set = 0, binding = 8, std140) uniform PreviousView { PlateauView plateauPreviousViewBlock; };
PlateauView view = plateauViewBlock;
#endif

#ifdef PLATEAU_MATERIAL
const uint MATERIAL_SPECULAR_GLOSSINESS = 1u;
const uint MATERIAL_NORMAL_MAP = 2u;
const uint MATERIAL_NORMALS_XY = 4u; // The normal map has two channels.
const uint MATERIAL_NORMALS_SIGNED = 8u;
const uint MATERIAL_ADDITIVE = 16u;
const uint MATERIAL_SMOOTH_ALPHA = 32u; // The base colour map has alpha, and is magnified smoothly.
const uint MATERIAL_PLAIN_MIPS = 64u; // Its mips are read as they are.
const uint MATERIAL_CUTOUT_MIPS = 128u; // texture3 holds premultiplied mips of it. A game's fragment shader never sees this.
const uint MATERIAL_COAT_NORMAL_MAP = 256u;
const uint MATERIAL_COAT_NORMALS_XY = 512u;
const uint MATERIAL_COAT_NORMALS_SIGNED = 1024u;
#ifndef PLATEAU_INDEXED
layout(set = 1, binding = 0, std140) uniform Material {
    vec4 baseColor;
    vec3 emissive;
    float alphaCutoff;
    float metallic;
    float roughness;
    float normalScale;
    float occlusionStrength;
    vec3 specular;
    uint flags;
    vec4 uvRows[10]; // two for each map: a row of its transform, and in w its UV set
    vec4 params[8]; // the game's own
    float clearcoat;
    float clearcoatRoughness;
    float clearcoatNormalScale;
    float ior;
    vec3 sheenColor;
    float sheenRoughness;
    vec3 specularColor;
    float specularStrength;
    vec3 absorption; // per metre
    float thickness;
    float transmission;
    float dispersion;
    float iridescence;
    float iridescenceIOR;
    vec2 iridescenceThickness; // the least and the greatest, in nanometres
    vec2 anisotropyTurn; // a cosine and a sine
    float anisotropy;
    uint borrowedSlots; // a bit for each core map whose slot holds another
    uint listedMaps; // how many maps are in mapRows
    float spare;
    vec4 reserved[3];
    vec4 mapRows[28]; // as uvRows, but the second w is 16 times the map's number plus its slot; only with HAS_EXTENSION_MAPS
} material;
layout(set = 1, binding = 1) uniform sampler2D baseColorMap;
layout(set = 1, binding = 2) uniform sampler2D metallicRoughnessMap;
layout(set = 1, binding = 3) uniform sampler2D normalMap;
layout(set = 1, binding = 4) uniform sampler2D occlusionMap;
layout(set = 1, binding = 5) uniform sampler2D emissiveMap;
layout(set = 1, binding = 6) uniform sampler2D texture0;
layout(set = 1, binding = 7) uniform sampler2D texture1;
layout(set = 1, binding = 8) uniform sampler2D texture2;
layout(set = 1, binding = 9) uniform sampler2D texture3;
layout(set = 1, binding = 10) uniform sampler2DArray array0;
#else
// The renderer's own shaders are also compiled to find their material in a page of a table, by a
// row that is the same throughout a draw. A game's shader cannot be.
#ifdef PLATEAU_VERTEX
layout(location = 9) flat out uint outMaterialRow;
#define PLATEAU_MATERIAL_ROW inInstance.w
#else
layout(location = 9) flat in uint inMaterialRow;
#define PLATEAU_MATERIAL_ROW inMaterialRow
#endif
layout(set = 1, binding = 0, std140) readonly buffer Material {
    vec4 baseColor;
    vec3 emissive;
    float alphaCutoff;
    float metallic;
    float roughness;
    float normalScale;
    float occlusionStrength;
    vec3 specular;
    uint flags;
    vec4 uvRows[10]; // two for each map: a row of its transform, and in w its UV set
    vec4 params[8]; // the game's own
    float clearcoat;
    float clearcoatRoughness;
    float clearcoatNormalScale;
    float ior;
    vec3 sheenColor;
    float sheenRoughness;
    vec3 specularColor;
    float specularStrength;
    vec3 absorption; // per metre
    float thickness;
    float transmission;
    float dispersion;
    float iridescence;
    float iridescenceIOR;
    vec2 iridescenceThickness; // the least and the greatest, in nanometres
    vec2 anisotropyTurn; // a cosine and a sine
    float anisotropy;
    uint borrowedSlots; // a bit for each core map whose slot holds another
    uint listedMaps; // how many maps are in mapRows
    float spare;
    vec4 reserved[3];
    vec4 mapRows[28]; // as uvRows, but the second w is 16 times the map's number plus its slot; only with HAS_EXTENSION_MAPS
} materialPage[128];
#define material materialPage[PLATEAU_MATERIAL_ROW]
layout(set = 1, binding = 1) uniform sampler2D baseColorMapPage[128];
#define baseColorMap baseColorMapPage[PLATEAU_MATERIAL_ROW]
layout(set = 1, binding = 2) uniform sampler2D metallicRoughnessMapPage[128];
#define metallicRoughnessMap metallicRoughnessMapPage[PLATEAU_MATERIAL_ROW]
layout(set = 1, binding = 3) uniform sampler2D normalMapPage[128];
#define normalMap normalMapPage[PLATEAU_MATERIAL_ROW]
layout(set = 1, binding = 4) uniform sampler2D occlusionMapPage[128];
#define occlusionMap occlusionMapPage[PLATEAU_MATERIAL_ROW]
layout(set = 1, binding = 5) uniform sampler2D emissiveMapPage[128];
#define emissiveMap emissiveMapPage[PLATEAU_MATERIAL_ROW]
layout(set = 1, binding = 6) uniform sampler2D texture3Page[128];
#define texture3 texture3Page[PLATEAU_MATERIAL_ROW]
#endif

// Not every driver drops a varying that specialization leaves unused, and every triangle pays for
// each. So the renderer's own shaders are also compiled with fewer of them.
#ifndef PLATEAU_VARYINGS
#define PLATEAU_VARYINGS 0xffff
#endif
#endif

#ifdef PLATEAU_VERTEX
layout(set = 0, binding = 1, std430) readonly buffer Table { vec4 table[]; }; // every pose, and each actor's parameters
layout(set = 0, binding = 9, std430) readonly buffer PreviousTable { uvec4 previousTable[]; }; // motion pass: the previous frame's table, and then its actors' rows
layout(set = 0, binding = 10, std430) readonly buffer PreviousPlaces { uvec2 previousPlaces[]; }; // motion pass: each instance's row in previousTable or 0, and its matrix within the pose; otherwise its instance data, in two
layout(set = 2, binding = 0, std430) readonly buffer Morphs { float morphs[]; };
layout(push_constant) uniform Draw {
    mat3x4 placement; // streamed: the part's place in its model
    vec3 cell; // streamed: the cell's corner, relative to the camera
    float sway; // streamed: how far the wind bends it
    vec2 fade; // streamed: it shrinks away between these distances
    uint restPose; // streamed: the model's pose in the table
    uint palette; // the skin's matrices, within the pose
    uint weights; // the morph weights, within the pose, in floats
    uint targets;
    uint vertices;
    uint morphStride;
    uvec4 instanceData; // streamed: what all its instances have
} draw;
layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec2 inUV0;
layout(location = 3) in vec2 inUV1;
layout(location = 4) in vec4 inTangent;
layout(location = 5) in vec4 inColor;
layout(location = 6) in uvec4 inJoints0;
layout(location = 7) in vec4 inWeights0;
layout(location = 8) in uvec4 inJoints1;
layout(location = 9) in vec4 inWeights1;
layout(location = 10) in vec4 inRow0; // the rows of the instance's transform
layout(location = 11) in vec4 inRow1;
layout(location = 12) in vec4 inRow2;
layout(location = 13) in uvec4 inInstance; // the tint as four halves; then an actor's pose and parameters in the table, or streamed parameters as halves
#if PLATEAU_VARYINGS & 0x1
layout(location = 0) centroid out
#endif
vec3 outPosition; // relative to the camera: see worldPosition
#if PLATEAU_VARYINGS & 0x2
layout(location = 1) centroid out
#endif
vec3 outNormal;
#if PLATEAU_VARYINGS & 0x4
layout(location = 2) centroid out
#endif
vec4 outUV; // both sets
#if PLATEAU_VARYINGS & 0x8
layout(location = 3) centroid out
#endif
vec4 outColor;
#if PLATEAU_VARYINGS & 0x10
layout(location = 4) centroid out
#endif
vec4 outTangent;
#if PLATEAU_VARYINGS & 0x20
layout(location = 5) flat out
#endif
vec4 outParams; // the instance's own
#if PLATEAU_VARYINGS & 0x40
layout(location = 6) flat out
#endif
uvec4 outInstanceData; // with HAS_INSTANCE_DATA: in x the mask of the actor, layer or terrain; the rest is for HAS_APPEARANCE
#elif defined(PLATEAU_PASS)
layout(set = 0, binding = 1, std140) uniform Pass {
    vec4 params[8]; // the game's own
    vec2 size; // of the picture that the pass reads and writes, in pixels
    float straight; // 1 where the target takes straight alpha
    float spare;
    vec4 reserved[7];
} pass;
layout(set = 0, binding = 2) uniform sampler2D texture0;
layout(set = 0, binding = 3) uniform sampler2D texture1;
layout(set = 0, binding = 4) uniform sampler2D texture2;
layout(set = 0, binding = 5) uniform sampler2D texture3;
layout(set = 0, binding = 6) uniform sampler2D colorImage; // see readColor
layout(set = 0, binding = 7) uniform sampler2D depthImage; // see readDepth
layout(set = 0, binding = 8) uniform sampler2D normalImage; // see readNormal
layout(set = 0, binding = 9) uniform sampler2D motionImage; // see readMotion
layout(location = 0) in vec2 inClip; // see viewUV
layout(location = 0) out vec4 outColor;
#else
layout(set = 0, binding = 2, std430) readonly buffer LightData { uvec4 lightData[]; }; // three vectors for each light, and then a mask of lights for each slice of the view
layout(set = 0, binding = 3) uniform samplerCube environment0;
layout(set = 0, binding = 4) uniform samplerCube environment1;
layout(set = 0, binding = 5) uniform sampler2DArrayShadow shadowMap;
layout(set = 0, binding = 6) uniform sampler2D opaqueColor; // for an opaque surface, the ambient occlusion
layout(set = 0, binding = 7) uniform sampler2D opaqueDepth; // for an opaque surface, the atlas of decals
layout(set = 0, binding = 11) uniform sampler2DArrayShadow lampShadows;
layout(set = 0, binding = 12, std430) readonly buffer VolumeData { uvec4 volumeData[]; }; // the probes of all volumes
layout(set = 0, binding = 13, std430) readonly buffer ReflectionData { uint reflectionData[]; }; // the texels of all reflection probes
#endif

#ifdef PLATEAU_FRAGMENT
#if PLATEAU_VARYINGS & 0x1
layout(location = 0) centroid in
#endif
vec3 inPosition; // relative to the camera: see worldPosition
#if PLATEAU_VARYINGS & 0x2
layout(location = 1) centroid in
#endif
vec3 inNormal;
#if PLATEAU_VARYINGS & 0x4
layout(location = 2) centroid in
#endif
vec4 inUV; // both sets
#if PLATEAU_VARYINGS & 0x8
layout(location = 3) centroid in
#endif
vec4 inColor;
#if PLATEAU_VARYINGS & 0x10
layout(location = 4) centroid in
#endif
vec4 inTangent;
#if PLATEAU_VARYINGS & 0x20
layout(location = 5) flat in
#endif
vec4 inParams; // the instance's own
#if PLATEAU_VARYINGS & 0x40
layout(location = 6) flat in
#endif
uvec4 inInstanceData; // with HAS_INSTANCE_DATA: in x the mask of the actor, layer or terrain; the rest is for HAS_APPEARANCE
layout(location = 0) out vec4 outColor;
#endif

#endif
