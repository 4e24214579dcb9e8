#version 450
// Writes the motion that each pixel would have if only the camera had moved.
#include "../../pipeline/standard/motion.glsl"

layout(push_constant) uniform Camera { mat4 toPreviousClip; };

void main() {
    float depth = texelFetch(opaqueDepth, ivec2(gl_FragCoord.xy), 0).r;
    outMotion = motionFrom((toPreviousClip * vec4(pixelClip(), depth, 1.0)).xyw, pixelClip());
    if (WRITES_NORMALS) writeNormal(slopeNormal(depth) * sign(depth));
}
