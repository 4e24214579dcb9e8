#version 450
#include "plateau/v2/pass.glsl"

// Shows the normal, or where params[0].x is 1 the motion and the distance.
void main() {
    vec2 uv = viewUV();
    vec3 motion = vec3(0.5 + readMotion(uv), readDistance(uv) / 20.0);
    writeColor(vec4(mix(0.5 + 0.5 * readNormal(uv), motion, pass.params[0].x), 1.0));
}
