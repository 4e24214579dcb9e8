#version 450
// Lights a surface whose colour and finish come from the material's parameters.
#include "plateau/v1/fragment.glsl"

void main() {
    Surface s = readSurface();
    s.baseColor = material.params[0].rgb;
    s.metallic = material.params[1].x;
    s.roughness = material.params[1].y;
    writeColor(shade(s), s.alpha);
}
