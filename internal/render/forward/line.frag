#version 450
#include "plateau/v2/view.glsl"
#include "plateau/v2/tone.glsl"

layout(location = 0) in vec3 inColor;
layout(location = 0) out vec4 outColor;

void main() {
    outColor = vec4(toneMap(inColor, TONE_MAP), 1.0);
}
