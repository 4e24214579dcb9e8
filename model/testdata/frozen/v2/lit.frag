#version 450
// Lights a surface whose colour and finish come from the material's parameters or, where the last
// of those is not 0, from the material. The fifth parameter is a glow.
#include "plateau/v2/fragment.glsl"

void main() {
    Surface s = readSurface();
    if (branchOn(material.params[7].w) == 0.0) {
        s.baseColor = material.params[0].rgb;
        s.metallic = material.params[1].x;
        s.roughness = material.params[1].y;
    }
    s.emissive += material.params[4].rgb;
    writeColor(shade(s), s.alpha);
}
