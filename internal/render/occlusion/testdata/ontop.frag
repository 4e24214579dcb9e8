#version 450
#include "plateau/v2/fragment.glsl"

void main() {
    gl_FragDepth = 1.0;
    writeColor(vec3(0.0, 1.0, 0.0), 1.0);
}
