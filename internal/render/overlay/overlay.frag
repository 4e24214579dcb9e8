#version 450

layout(location = 0) in vec2 inUV;
layout(location = 1) in vec4 inColor;
layout(location = 0) out vec4 outColor;

layout(set = 0, binding = 0) uniform sampler2D picture;

// Colours are interpolated as sRGB, which is what UI libraries expect of a gradient, and then
// blended in linear light.
void main() {
    vec3 c = inColor.rgb;
    vec3 linear = mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
    vec4 color = vec4(linear, inColor.a) * texture(picture, inUV);
    outColor = vec4(color.rgb * color.a, color.a);
}
