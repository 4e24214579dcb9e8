#include "plateau/v2/fragment.glsl"

void main() {
    Surface s = readSurface();
    writeColor(shade(s), s.alpha);
}
