#version 450
// Draws the lower half of the world in blue.
#include "plateau/v2/fragment.glsl"

void main() {
    Surface s = readSurface();
    if (worldPosition(s.position).y > 0.0) discard;
    s.baseColor = vec3(0.0, 0.0, 1.0);
    writeColor(shade(s), s.alpha);
}
