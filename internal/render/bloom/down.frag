#version 450
#include "step.glsl"

// Nine bilinear taps make the filter 1 3 4 4 3 1 along each axis. It gives every texel the same
// weight in all, and passes so little fine detail that a moving highlight does not flicker.
void main() {
    const float offsets[3] = float[](-1.75, 0.0, 1.75), weights[3] = float[](0.25, 0.5, 0.25);
    vec3 sum = vec3(0.0);
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) sum += weights[x] * weights[y] * tap(2.0 * gl_FragCoord.xy + vec2(offsets[x], offsets[y]));
    }
    outColor = vec4(sum, 1.0);
}
