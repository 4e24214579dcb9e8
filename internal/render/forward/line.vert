#version 450
#include "plateau/v2/view.glsl"

layout(location = 0) in vec3 inPosition; // relative to the camera
layout(location = 1) in vec3 inColor;
layout(location = 0) out vec3 outColor;

void main() {
    outColor = inColor;
    gl_Position = view.toClip * vec4(inPosition, 1.0);
}
