// What every shader knows about the view being drawn. Include vertex.glsl or fragment.glsl, not this.
//
// Version 1 of the interface is frozen: blocks may gain members at their end, and nothing else
// changes. Positions are relative to the camera, so that they stay precise far from the origin.
// Light has already been multiplied by the exposure, so 1 is about white.
#ifndef PLATEAU_VIEW
#define PLATEAU_VIEW

const float PI = 3.14159265;

// The renderer sets these bits for each pipeline, and the driver drops the code that they turn off.
layout(constant_id = 0) const uint FEATURES = 0u;
const bool HAS_UV         = (FEATURES & 0x1u) != 0u;
const bool HAS_EXTRAS     = (FEATURES & 0x2u) != 0u; // a second UV set, tangents and colours
const bool HAS_SKIN       = (FEATURES & 0x4u) != 0u;
const bool HAS_SKIN8      = (FEATURES & 0x8u) != 0u;
const bool HAS_MORPH      = (FEATURES & 0x10u) != 0u;
const bool IS_FLAT        = (FEATURES & 0x20u) != 0u;
const bool IS_POINTS      = (FEATURES & 0x40u) != 0u;
const bool IS_STREAMED    = (FEATURES & 0x80u) != 0u;
const bool HAS_BASE_MAP   = (FEATURES & 0x100u) != 0u;
const bool HAS_ALL_MAPS   = (FEATURES & 0x200u) != 0u;
const bool IS_UNLIT       = (FEATURES & 0x400u) != 0u;
const bool IS_MASKED      = (FEATURES & 0x800u) != 0u;
const bool IS_BLENDED     = (FEATURES & 0x1000u) != 0u;
const bool IS_CUSTOM      = (FEATURES & 0x2000u) != 0u;
const bool IS_VARIED      = (FEATURES & 0x4000u) != 0u; // instances may be tinted, or scaled unevenly
const bool IS_TWO_SIDED   = (FEATURES & 0x8000u) != 0u;
const bool HAS_LIGHTS     = (FEATURES & 0x10000u) != 0u;
const bool HAS_IMAGE_LIGHT = (FEATURES & 0x20000u) != 0u;
const bool HAS_SHADOWS    = (FEATURES & 0x40000u) != 0u;
const bool HAS_FOG        = (FEATURES & 0x80000u) != 0u;
const bool IS_SHADOW_PASS = (FEATURES & 0x100000u) != 0u;
const bool IS_MATTE       = (FEATURES & 0x200000u) != 0u; // fully rough, and not a metal
const uint TONE_MAP       = (FEATURES >> 22) & 3u; // 0 leaves it to a later pass

// Without any of these a pixel needs only its direction from the camera, which its place on the screen gives.
const bool NEEDS_POSITION = IS_CUSTOM || IS_FLAT || HAS_ALL_MAPS || HAS_LIGHTS || HAS_SHADOWS || HAS_FOG;

layout(set = 0, binding = 0, std140) uniform View {
    mat4 toClip;          // from a position relative to the camera; in a shadow pass, the sun's
    vec3 eye;             // the camera's place in the world
    float seconds;
    vec3 right;
    float halfWidth;      // of the view, one metre away or, when orthographic, everywhere
    vec3 up;
    float halfHeight;
    vec3 forward;
    float perspective;    // 1, or 0 when orthographic
    vec4 viewport;        // x, y, width and height, in pixels
    vec4 depthToDistance; // distance = (x * depth + y) / (z * depth + w)
    vec4 background;
    vec3 toSun;
    float sunDiscCosine;
    vec3 sunLight;
    float exposure;
    vec4 zenith, horizon, ground;
    vec4 ambient[3];      // the sky gradient's diffuse light, as a polynomial in the normal's y
    vec4 environment[2];  // intensity, the cosine and sine of its turn, and its roughest mip
    vec3 fogLight;
    float fogDensity;     // at the camera's height, per metre
    vec3 wind;
    float fogFalloff;
    vec4 slicing;         // depth slice = log2(distance) * x + y; z is waveSeconds
    uvec4 lightLayout;    // directional lights, other lights, mask words a slice, first mask word
    vec4 cascadeEnds, cascadeTexels; // in metres
    mat4 toShadow[4];
    mat3 pixelToRay;      // from (x, y, 1) in pixels to a direction away from the camera
} view;

// The direction from a position to the camera.
vec3 toCamera(vec3 position) {
    // Not a branch: Mesa 22's lavapipe recompiles a shader for every draw if one arm hands on a much-used uniform.
    vec3 away = mix(view.forward, position, view.perspective);
    return -away * inversesqrt(max(dot(away, away), 1e-30));
}

// view.seconds wrapped at 200π, which stays precise however long the game runs. A wave whose speed is
// a multiple of 0.01 radians a second does not jump when it wraps.
float waveSeconds() {
    return view.slicing.z;
}

// A position in the game's own coordinates.
vec3 worldPosition(vec3 position) {
    return position + view.eye;
}

#endif
