#version 450
#include "plateau/v2/branch.glsl"

// Draws the first of a texture's cut-out mips: each texel is the mean, premultiplied, of the
// texels that it covers.
layout(location = 0) out vec4 outColor;

layout(set = 0, binding = 0) uniform sampler2D source;

layout(push_constant) uniform Cutout {
    float cutoff; // the least alpha that covers, or below 0 where alpha blends
};

void main() {
    ivec2 size = textureSize(source, 0);
    vec2 span = vec2(size) / vec2(max(size / 2, 1)), from = floor(gl_FragCoord.xy) * span, to = from + span;
    ivec2 last = min(ivec2(ceil(to)), size) - 1;
    vec4 sum = vec4(0.0);
    for (int y = int(from.y); y <= last.y; y++) {
        for (int x = int(from.x); x <= last.x; x++) {
            vec4 texel = texelFetch(source, ivec2(x, y), 0);
            vec2 overlap = min(to, vec2(x, y) + 1.0) - max(from, vec2(x, y));
            float covering = branchOn(cutoff) < 0.0 ? clamp(texel.a, 0.0, 1.0) : step(cutoff, texel.a);
            if (covering > 0.0) sum += overlap.x * overlap.y * covering * vec4(texel.rgb, 1.0);
        }
    }
    outColor = sum / (span.x * span.y);
}
