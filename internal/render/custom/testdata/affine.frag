#version 450
#include "plateau/v2/pass.glsl"

// Scales and offsets the colour, which it reads from a place that can be moved.
void main() {
    vec4 color = readColor(viewUV() + pass.params[2].xy);
    writeColor(vec4(color.rgb * pass.params[0].rgb + pass.params[1].rgb * color.a, color.a));
}
