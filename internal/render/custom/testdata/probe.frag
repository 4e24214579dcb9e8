#version 450
#include "plateau/v2/pass.glsl"

// Shows the input that params[7].x chooses.
void main() {
    vec2 uv = viewUV();
    vec3 shown[] = {
        vec3(uv, float(AFTER_TONE_MAP)),
        vec3(pass.size / 128.0, view.seconds),
        vec3(readDistance(uv) / 20.0, float(readDepth(uv) == 0.0), 0.0),
        0.5 + 0.25 * worldPosition(readPosition(uv)),
        vec3(texture(texture0, uv).r, texture(texture1, uv).g, texture(texture2, uv).b * texture(texture3, uv).b),
        vec3(uintBitsToFloat(floatBitsToUint(pass.params[6].x) | 0x7fc00000u), 1e30, -1.0),
    };
    writeColor(vec4(shown[int(pass.params[7].x)], 1.0));
}
