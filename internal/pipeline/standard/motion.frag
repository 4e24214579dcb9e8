#version 450
// Writes a mesh's motion wherever the scene's depth shows that it was drawn. So no material is read,
// and a mask or a game's discard leaves the same holes as in the picture.
#include "motion.glsl"

layout(location = 0) centroid in vec3 inPrevious;
layout(location = 1) centroid in vec3 inNormal;
layout(location = 2) centroid in vec4 inCurrent;

void main() {
    float depth = gl_FragCoord.z, slack = view.depthSlack.x * fwidth(depth) + view.depthSlack.y + 4e-6 * depth;
    if (WRITES_NORMALS) writeNormal(IS_FLAT ? slopeNormal(depth) : gl_FrontFacing ? inNormal : -inNormal);
    outMotion = motionFrom(inPrevious, inCurrent.xy / inCurrent.w);
    if (abs(depth - texelFetch(opaqueDepth, ivec2(gl_FragCoord.xy), 0).r) > slack) discard;
}
