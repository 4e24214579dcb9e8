// The view is cut into 32 slices along each axis, and each slice has a bit for each light or decal that
// touches it. A pixel visits only those that are in all three of its slices.
#ifndef PLATEAU_SLICES
#define PLATEAU_SLICES

#include "branch.glsl"
#include "view.glsl"

vec4 plateauLightData(uint index) {
    return uintBitsToFloat(lightData[index]);
}

uvec3 plateauSlices(vec3 position, vec2 slicing) {
    float depth = log2(max(dot(position, view.forward), 1e-20)) * slicing.x + slicing.y;
    // A probe's face takes the slices of the bake's orthographic view, which lies along the world's axes.
    vec2 place = IS_PROBE_CAPTURE ? 0.5 + vec2(0.5, -0.5) * position.xy / view.halfWidth : (gl_FragCoord.xy - view.viewport.xy) / view.viewport.zw;
    return uvec3(0u, 32u, 64u) + uvec3(clamp(vec3(32.0 * place, depth), 0.0, 31.0));
}

// The bits that a pixel's slices share in one word. That word of the first slice is at an index into the words of lightData.
uint plateauSliceBits(uvec3 slices, uint wordsPerSlice, uint index) {
    uvec3 at = index + slices * wordsPerSlice;
    return lightData[at.x / 4u][at.x % 4u] & lightData[at.y / 4u][at.y % 4u] & lightData[at.z / 4u][at.z % 4u];
}

#endif
