#version 450
#include "prefilter.glsl"

layout(set = 0, binding = 0) uniform samplerCube cube;

vec3 source(vec3 direction, float mip) {
    return clamp(textureLod(cube, direction, mip).rgb, 0.0, 65000.0);
}
