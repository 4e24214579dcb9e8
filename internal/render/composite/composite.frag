#version 450
#include "composite.glsl"

layout(set = 0, binding = 0) uniform sampler2D source;

void main() {
    vec2 pixel = clamp((0.5 * inClip + 0.5) * size, vec2(0.5), size - 0.5);
    vec4 texel = textureLod(source, pixel / vec2(textureSize(source, 0)), 0.0);
    // Added light can overflow a half float, and filtering makes that infinity NaN on some devices.
    write(finish(mix(texel, vec4(vec3(65504.0), 1.0), isnan(texel))));
}
