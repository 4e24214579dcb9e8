// The include for a full-screen pass:
//
//     void main() {
//         writeColor(readColor(viewUV()) * pass.params[0]);
//     }
//
// Every input is addressed by the view's UV, from (0, 0) at its top left to (1, 1) at its bottom
// right, and is clamped to the view.
#ifndef PLATEAU_PASS
#define PLATEAU_PASS

#include "branch.glsl"
#include "view.glsl"

const bool AFTER_TONE_MAP = TONE_MAP != 0u;

// Where this pixel is in the view.
vec2 viewUV() {
    return 0.5 * inClip + 0.5;
}

// Reads an image of which the view fills only the given size, at its corner.
vec4 plateauRead(sampler2D image, vec2 size, vec2 uv) {
    return textureLod(image, clamp(uv * size, vec2(0.5), size - 0.5) / vec2(textureSize(image, 0)), 0.0);
}

// The picture so far, filtered: linear, and premultiplied by alpha. Before the tone map it is exposed
// light, and the view's background is not in it yet: alpha is how much of that is covered.
vec4 readColor(vec2 uv) {
    vec4 color = plateauRead(colorImage, pass.size, uv);
    // Added light can overflow a half float, and filtering makes that infinity NaN on some devices.
    return min(mix(color, vec4(vec3(60000.0), 1.0), isnan(color)), vec4(vec3(60000.0), 1.0));
}

// The depth of the nearest opaque surface: 1 at the near plane, and 0 where there is none.
float readDepth(vec2 uv) {
    return plateauRead(depthImage, view.viewport.zw, uv).r;
}

// How far in front of the camera that surface is, in metres. Where there is none it is the far
// plane's distance, or without a far plane a very large one.
float readDistance(vec2 uv) {
    vec4 k = view.depthToDistance;
    float depth = max(readDepth(uv), 1e-12);
    return (k.x * depth + k.y) / (k.z * depth + k.w);
}

// Where that surface is, relative to the camera: see worldPosition.
vec3 readPosition(vec2 uv) {
    float ahead = readDistance(uv);
    vec2 aside = (2.0 * clamp(uv, 0.0, 1.0) - 1.0) * vec2(view.halfWidth, -view.halfHeight) * mix(1.0, ahead, view.perspective);
    return view.right * aside.x + view.up * aside.y + view.forward * ahead;
}

// That surface's normal in the world, without its normal map, or zero where there is none.
vec3 readNormal(vec2 uv) {
    return plateauRead(normalImage, view.viewport.zw, uv).xyz;
}

// How far the pixel has moved since the view's previous frame, where it was at uv - readMotion(uv).
// The view needs a History.
vec2 readMotion(vec2 uv) {
    return plateauRead(motionImage, view.viewport.zw, uv).xy;
}

// writeColor sets the pixel, in the terms of readColor. Call it once, last.
void writeColor(vec4 color) {
    color = clamp(mix(color, vec4(0.0), isnan(color)), vec4(0.0), vec4(vec3(60000.0), 1.0));
    if (AFTER_TONE_MAP) {
        color.a = max(color.a, view.background.a);
        color.rgb /= mix(1.0, max(color.a, 1e-4), pass.straight);
    }
    // A pixel that stays opaque keeps the mark of exact.glsl, which readColor hides.
    color.a += color.a == 1.0 ? max(plateauRead(colorImage, pass.size, viewUV()).a - 1.0, 0.0) : 0.0;
    outColor = color;
}

#endif
