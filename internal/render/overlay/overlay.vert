#version 450

layout(location = 0) in vec2 inPixel;
layout(location = 1) in vec2 inUV;
layout(location = 2) in vec4 inColor; // sRGB, with straight alpha

layout(location = 0) out vec2 outUV;
layout(location = 1) out vec4 outColor;

layout(push_constant) uniform Screen { vec2 size; };

void main() {
    outUV = inUV;
    outColor = inColor;
    gl_Position = vec4(2.0 * inPixel / size - 1.0, 0.0, 1.0);
}
