#version 450
#include "plateau/v2/pass.glsl"

// A game's pass that reads colour and depth once each.
void main() {
    vec2 uv = viewUV();
    writeColor(mix(pass.params[0], readColor(uv), exp(-0.002 * readDistance(uv))));
}
