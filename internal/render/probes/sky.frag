#version 450
// The sky behind every face of the atlas. It has no sun, whose light reaches surfaces directly.
#include "plateau/v2/air.glsl"
#include "faces.glsl"

layout(location = 0) out vec4 outColor;

layout(push_constant) uniform Atlas { int side; };

void main() {
    int face = int(gl_FragCoord.x) / side % 6;
    outColor = vec4(reflectedSky(normalize(faceRay(face, mod(gl_FragCoord.xy, float(side)), side)), 0.0), 0.0);
}
