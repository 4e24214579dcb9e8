#version 450
#include "resample.glsl"

layout(set = 0, binding = 0) uniform samplerCube cube;

uint samplesAcross() {
    return samples;
}

vec3 source(vec3 direction) {
    return textureLod(cube, direction, 0.0).rgb;
}
