#version 450
#include "composite.glsl"

layout(set = 0, binding = 0) uniform sampler2D source;

void main() {
    vec2 pixel = clamp((0.5 * inClip + 0.5) * size, vec2(0.5), size - 0.5);
    write(finish(textureLod(source, pixel / vec2(textureSize(source, 0)), 0.0)));
}
