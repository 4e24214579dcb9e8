// Tone maps a view that was drawn in half floats, lays it over its background, and grades it.
#include "plateau/v2/branch.glsl"
#include "plateau/v2/exact.glsl"
#include "plateau/v2/tone.glsl"
#include "agx.glsl"

layout(constant_id = 0) const uint FEATURES = 0u;
const uint TONE_MAP = FEATURES & 7u, AGX = 4u;
const bool HAS_VIGNETTE = (FEATURES & 8u) != 0u, HAS_GRADING = (FEATURES & 16u) != 0u, HAS_DITHER = (FEATURES & 32u) != 0u;
const bool HAS_EXACT = (FEATURES & 64u) != 0u; // The source may have the marks of exact.glsl.
const bool HAS_GAIN = (FEATURES & 128u) != 0u;
const bool KEEPS_LIGHT = TONE_MAP == 0u;       // The target is HDR.

layout(location = 0) in vec2 inClip;
layout(location = 0) out vec4 outColor;

layout(set = 0, binding = 1) uniform sampler2DArray firstLUT;
layout(set = 0, binding = 2) uniform sampler2DArray secondLUT;
layout(set = 0, binding = 3) uniform sampler2D gain; // of automatic exposure

// A Grade's scale and least bring a table's domain to the range from 0 to 1.
struct Grade {
    vec3 scale;
    float weight;
    vec3 least;
};

layout(push_constant) uniform Composite {
    vec4 background; // premultiplied
    vec2 size;       // of the view within the source, in pixels
    uint samples;
    uint straight;   // write straight alpha
    Grade grades[2];
    float vignette;
};

// coverOf is what a premultiplied colour is divided by, to be mapped as if it covered the pixel.
// Additive light covers nothing, and its own brightness stands in.
float coverOf(vec4 color) {
    return max(max(color.a, 1e-6), min(max(color.r, max(color.g, color.b)), 1.0));
}

// Alpha is how much of the background is covered. The background itself is never tone mapped.
vec4 finish(vec4 color) {
    float exact = HAS_EXACT ? plateauExactShare(color.a) : 0.0;
    if (HAS_GAIN) color.rgb *= mix(texelFetch(gain, ivec2(0), 0).r, 1.0, exact);
    if (HAS_EXACT) color.a = min(color.a, 1.0);
    float cover = coverOf(color);
    if (KEEPS_LIGHT) {
        vec4 laid = color + background * (1.0 - color.a);
        return vec4(toneMap(laid.rgb, 0u), plateauMarked(laid.a, exact + background.a * (1.0 - cover)));
    }
    vec3 mapped = (TONE_MAP == AGX ? toneAgX(color.rgb / cover) : toneMap(color.rgb / cover, TONE_MAP)) * cover;
    if (HAS_EXACT) mapped = mix(mapped, clamp(color.rgb, 0.0, 1.0), exact);
    return min(vec4(mapped, color.a) + background * (1.0 - color.a), 1.0);
}

vec3 encodeSRGB(vec3 c) {
    return mix(1.055 * pow(max(c, 0.0031308), vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308)));
}

vec3 decodeSRGB(vec3 c) {
    return mix(pow((max(c, 0.04045) + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045)));
}

// gradeChange is what a table adds to a colour. Blue chooses between two of its layers.
vec3 gradeChange(sampler2DArray lut, Grade grade, vec3 color) {
    float side = float(textureSize(lut, 0).x);
    vec3 at = clamp((color - grade.least) * grade.scale, 0.0, 1.0) * (side - 1.0);
    vec2 uv = (at.rg + 0.5) / side;
    float layer = floor(at.b);
    vec3 graded = mix(textureLod(lut, vec3(uv, layer), 0.0).rgb, textureLod(lut, vec3(uv, layer + 1.0), 0.0).rgb, at.b - layer);
    return (graded - color) * grade.weight;
}

// noise is spread as a triangle from -1 to 1, so that the error of rounding does not depend on the colour.
float noise(uvec2 pixel) {
    uint h = pixel.x * 0x9e3779b1u ^ pixel.y * 0x85ebca77u;
    h = (h ^ h >> 15) * 0x2c1b3c6du;
    h = (h ^ h >> 12) * 0x297a2d39u;
    h ^= h >> 15;
    return float((h & 0xffffu) + (h >> 16)) / 65535.0 - 1.0;
}

void write(vec4 color) {
    if (HAS_VIGNETTE) color.rgb *= 1.0 - vignette * smoothstep(0.1, 2.0, dot(inClip, inClip));
    if (HAS_GRADING || HAS_DITHER) {
        float cover = coverOf(color);
        vec3 c = encodeSRGB(clamp(color.rgb / cover, 0.0, 1.0));
        if (HAS_GRADING) c = clamp(c + gradeChange(firstLUT, grades[0], c) + gradeChange(secondLUT, grades[1], c), 0.0, 1.0);
        // The noise fades out at black and at white, which must stay as they are. A device's own rounding to sRGB can be biased.
        if (HAS_DITHER) c = round(255.0 * c + noise(uvec2(gl_FragCoord.xy)) * min(255.0 * min(c, 1.0 - c), 1.0)) / 255.0;
        color.rgb = decodeSRGB(c) * cover;
    }
    outColor = branchOn(straight) != 0u ? vec4(toneMap(color.rgb / clamp(color.a, 1e-4, 1.0), 0u), color.a) : color;
}
