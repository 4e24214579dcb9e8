#version 450
// Adds a colour to the one texel of its input.
layout(set = 0, binding = 0) uniform sampler2D source;
layout(push_constant) uniform Added { vec4 added; };
layout(location = 0) out vec4 outColor;

void main() {
    outColor = texelFetch(source, ivec2(0), 0) + added;
}
