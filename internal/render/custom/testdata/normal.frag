#version 450
#include "plateau/v2/pass.glsl"

void main() {
    writeColor(vec4(0.5 + 0.5 * readNormal(viewUV()), 1.0));
}
