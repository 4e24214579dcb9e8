#version 450
// Finishes the search along each pixel's column, and lays the line and the silhouette over the picture.
#include "mask.glsl"

layout(set = 0, binding = 1) uniform sampler2D nearestInRow;
layout(location = 0) out vec4 outColor;

vec4 colorOf(uint word) {
    vec3 c = unpackUnorm4x8(word).rgb;
    return vec4(mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045))), 1.0);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - corner;
    uvec2 own = floatBitsToUint(texelFetch(mask, pixel, 0).xy);
    outColor = colorOf(own.y) * (float((max(own.y, BIAS) - BIAS) >> 24) / 60.0);
    if (own.x != 0u) return; // A line lies outside its actor.

    int span = int(branchOn(reach));
    float best = 0.0, cover = 0.0;
    uint line = 0u;
    for (int y = max(pixel.y - span, first.y); y <= min(pixel.y + span, last.y); y++) {
        vec2 nearest = texelFetch(nearestInRow, ivec2(pixel.x, y), 0).xy, apart = vec2(nearest.y, float(y - pixel.y));
        float power = powerOf(floatBitsToUint(nearest.x), apart);
        if (power > best) {
            best = power;
            line = floatBitsToUint(nearest.x);
            cover = clamp(radiusOf(line) - length(apart), 0.0, 1.0);
        }
    }
    outColor = mix(outColor, colorOf(line), cover);
}
