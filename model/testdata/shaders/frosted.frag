#version 450
#include "plateau/v2/fragment.glsl"

void main() {
    Surface s = readSurface();
    extensions.transmission *= texture(texture3, inUV.xy).g;
    writeColor(shade(s), s.alpha);
}
