// The constants and textures of a material. Include vertex.glsl or fragment.glsl, not this.
#ifndef PLATEAU_MATERIAL
#define PLATEAU_MATERIAL

const uint MATERIAL_SPECULAR_GLOSSINESS = 1u;
const uint MATERIAL_NORMAL_MAP          = 2u;
const uint MATERIAL_NORMALS_XY          = 4u; // the map has two channels
const uint MATERIAL_NORMALS_SIGNED      = 8u;
const uint MATERIAL_ADDITIVE            = 16u;
const uint MATERIAL_SMOOTH_ALPHA        = 32u;  // the base colour map has alpha, and is magnified smoothly
const uint MATERIAL_PLAIN_MIPS          = 64u;  // its mips are read as they are
const uint MATERIAL_CUTOUT_MIPS         = 128u; // texture3 holds premultiplied mips of it; never with a game's fragment shader

layout(set = 1, binding = 0, std140) uniform Material {
    vec4 baseColor;
    vec3 emissive;
    float alphaCutoff;
    float metallic, roughness, normalScale, occlusionStrength;
    vec3 specular;
    uint flags;
    vec4 uvRows[10]; // two for each map: a row of its transform, and in w its UV set
    vec4 params[8];  // the game's own
} material;

layout(set = 1, binding = 1) uniform sampler2D baseColorMap;
layout(set = 1, binding = 2) uniform sampler2D metallicRoughnessMap;
layout(set = 1, binding = 3) uniform sampler2D normalMap;
layout(set = 1, binding = 4) uniform sampler2D occlusionMap;
layout(set = 1, binding = 5) uniform sampler2D emissiveMap;

// The game's own textures. One that was not given is white.
layout(set = 1, binding = 6) uniform sampler2D texture0;
layout(set = 1, binding = 7) uniform sampler2D texture1;
layout(set = 1, binding = 8) uniform sampler2D texture2;
layout(set = 1, binding = 9) uniform sampler2D texture3;
layout(set = 1, binding = 10) uniform sampler2DArray array0;
layout(set = 1, binding = 11) uniform sampler2DArray array1;

#endif
