#include "plateau/v1/fragment.glsl"

void main() {
    Surface s = readSurface();
    writeColor(shade(s), s.alpha);
}
