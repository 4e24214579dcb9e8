#version 450
// Finds, in each pixel's row, the texel of the mask whose line reaches furthest over it.
#include "mask.glsl"

layout(location = 0) out vec2 outNearest; // the line, and how far away it is

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int span = int(branchOn(reach));
    float best = 0.0;
    outNearest = vec2(0.0);
    for (int x = max(pixel.x - span, first.x); x <= min(pixel.x + span, last.x); x++) {
        float line = texelFetch(mask, ivec2(x, pixel.y), 0).x, apart = float(x - pixel.x);
        float power = powerOf(floatBitsToUint(line), vec2(apart, 0.0));
        if (power > best) {
            best = power;
            outNearest = vec2(line, apart);
        }
    }
}
