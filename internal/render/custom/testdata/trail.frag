#version 450
#include "plateau/v2/pass.glsl"

void main() {
    writeColor(max(readColor(viewUV()), 0.5 * texture(texture0, viewUV())));
}
