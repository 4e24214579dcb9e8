#version 450
#include "composite.glsl"

layout(set = 0, binding = 0) uniform sampler2DMS source;

// Samples are averaged after the tone map, or one bright sample would fill its pixel.
void main() {
    ivec2 pixel = ivec2((0.5 * inClip + 0.5) * size);
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < branchOn(samples); i++) sum += finish(texelFetch(source, pixel, int(i)));
    write(sum / float(samples));
}
