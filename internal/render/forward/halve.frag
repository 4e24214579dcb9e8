#version 450
// Averages one mip of the opaque scene into the next. The view fills only a corner of each.
layout(location = 0) out vec4 outColor;

layout(set = 0, binding = 0) uniform sampler2D source;

layout(push_constant) uniform Sizes { vec2 sourceSize, targetSize; };

void main() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 at = (gl_FragCoord.xy + 0.5 * vec2(i & 1, i >> 1) - 0.25) * sourceSize / targetSize;
        // It stops short of the last texel's centre. What lies beyond may be NaN, which even a weight of 0 lets in.
        sum += textureLod(source, min(at, sourceSize - 0.502) / vec2(textureSize(source, 0)), 0.0);
    }
    outColor = clamp(0.25 * sum, vec4(0.0), vec4(vec3(60000.0), 1.0));
}
