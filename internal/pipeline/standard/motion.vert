#version 450
// The standard shader in the motion pass.
#define PLATEAU_VARYINGS 0x7
#define PLATEAU_SKIP_STILL
#include "plateau/v2/vertex.glsl"

void main() {
    writeVertex(readVertex());
}
