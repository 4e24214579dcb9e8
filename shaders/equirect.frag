#version 450
#include "prefilter.glsl"

layout(set = 0, binding = 0) uniform sampler2D panorama;

vec3 source(vec3 direction, float mip) {
    vec2 uv = vec2(atan(direction.z, direction.x) / (2.0 * PI) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / PI);
    return clamp(textureLod(panorama, uv, mip).rgb, 0.0, 65000.0);
}
