#version 450
// Shows the green of the opaque scene, some pixels away, as red, and an eighth of the gap to it as blue.
#include "plateau/v2/fragment.glsl"

void main() {
    float gap = distanceBehind(gl_FragCoord.xy) - dot(inPosition, view.forward);
    writeColor(vec3(colorBehind(gl_FragCoord.xy + material.params[0].xy).g, 0.0, min(gap / 8.0, 1.0)), 1.0);
}
