#version 450
#include "step.glsl"

// Four bilinear taps make a smooth tent. Blending mixes the result into the larger size by its weight.
void main() {
    vec2 at = 0.5 * gl_FragCoord.xy;
    vec3 sum = tap(at - 0.5) + tap(at + 0.5) + tap(at + vec2(0.5, -0.5)) + tap(at + vec2(-0.5, 0.5));
    outColor = vec4(0.25 * weight * sum, weight);
}
