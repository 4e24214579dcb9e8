// Tone maps a view that was drawn in half floats, and lays it over its background.
#include "plateau/v2/branch.glsl"
#include "plateau/v2/tone.glsl"

layout(constant_id = 0) const uint TONE_MAP = 0u;

layout(location = 0) in vec2 inClip;
layout(location = 0) out vec4 outColor;

layout(push_constant) uniform Composite {
    vec4 background; // premultiplied
    vec2 size;       // of the view within the source, in pixels
    uint samples;
    uint straight;   // write straight alpha
};

// Alpha is how much of the background is covered. The background itself is never tone mapped, so
// light is mapped as if it covered the pixel, and then scaled back. Additive light covers nothing,
// and its own brightness stands in.
vec4 finish(vec4 color) {
    float cover = max(max(color.a, 1e-6), min(max(color.r, max(color.g, color.b)), 1.0));
    vec3 mapped = toneMap(color.rgb / cover, TONE_MAP) * cover;
    return min(vec4(mapped, color.a) + background * (1.0 - color.a), 1.0);
}

void write(vec4 color) {
    outColor = branchOn(straight) != 0u ? vec4(color.rgb / max(color.a, 1e-4), color.a) : color;
}
