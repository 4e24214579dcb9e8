#version 450
#include "composite.glsl"

layout(set = 0, binding = 0) uniform sampler2DMS source;

// Samples are averaged after the tone map, or one bright sample would fill its pixel. Where light is
// kept, each is dimmed to white instead, and the mean is brightened by what the dimmest one lost.
void main() {
    ivec2 pixel = ivec2((0.5 * inClip + 0.5) * size);
    vec4 sum = vec4(0.0);
    float least = 65504.0;
    for (uint i = 0u; i < branchOn(samples); i++) {
        vec4 color = finish(texelFetch(source, pixel, int(i)));
        if (KEEPS_LIGHT) {
            float peak = max(max(color.r, color.g), max(color.b, 1.0));
            color.rgb /= peak;
            least = min(least, peak);
        }
        sum += color;
    }
    if (KEEPS_LIGHT) sum.rgb *= least;
    write(sum / float(samples));
}
