#version 450
#include "plateau/v2/pass.glsl"

void main() {
    writeColor(readColor(viewUV()));
}
