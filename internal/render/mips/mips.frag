#version 450

// Each texel is the mean of the texels that it covers in the level above. Alpha is straight, so
// colours are weighted by it, and what is transparent darkens no edge.
layout(location = 0) out vec4 outColor;

layout(set = 0, binding = 0) uniform sampler2D source;

void main() {
    ivec2 size = textureSize(source, 0);
    vec2 span = vec2(size) / vec2(max(size / 2, 1)), from = floor(gl_FragCoord.xy) * span, to = from + span;
    ivec2 last = min(ivec2(ceil(to)), size) - 1;
    vec4 sum = vec4(0.0);
    for (int y = int(from.y); y <= last.y; y++) {
        for (int x = int(from.x); x <= last.x; x++) {
            vec4 texel = texelFetch(source, ivec2(x, y), 0);
            vec2 overlap = min(to, vec2(x, y) + 1.0) - max(from, vec2(x, y));
            sum += overlap.x * overlap.y * texel.a * vec4(texel.rgb, 1.0);
        }
    }
    outColor = vec4(sum.rgb / max(sum.a, 1e-6), sum.a / (span.x * span.y));
}
