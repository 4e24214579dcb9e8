#version 450
// Shows the varying of names.vert, whatever the fog.
#include "plateau/v2/fragment.glsl"

layout(location = 15) in vec3 inShown;

void main() {
    writeColor(inShown / fogClearness(inPosition), 1.0);
}
