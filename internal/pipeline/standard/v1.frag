#version 450
// The standard shader as version 1 has it, for a game's shader of that version that leaves this stage out.
#include "plateau/v1/fragment.glsl"

void main() {
    Surface s = readSurface();
    writeColor(shade(s), s.alpha);
}
