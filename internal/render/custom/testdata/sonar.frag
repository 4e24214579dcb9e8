#version 450
#include "plateau/v2/pass.glsl"

void main() {
    vec2 uv = viewUV();
    float metres = length(readPosition(uv));
    float ring = 1.0 - smoothstep(0.0, 0.5, abs(metres - pass.params[0].w));
    writeColor(readColor(uv) + vec4(pass.params[0].rgb * ring, 0.0));
}
