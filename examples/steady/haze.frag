#version 450
#include "plateau/v2/pass.glsl"

void main() {
    vec2 uv = viewUV();
    vec4 haze = pass.params[0] * texture(texture0, uv);
    writeColor(mix(haze, readColor(uv), exp(-0.05 * readDistance(uv))));
}
