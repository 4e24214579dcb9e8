#version 450
// Hands one thing that a vertex shader has to carried.frag.
#include "plateau/v2/vertex.glsl"
#include "both.glsl"

layout(location = 15) out vec3 outShown;

void main() {
    Vertex v = readVertex();
    outShown = inBothStages(chosen(), v.position, v.uv0);
    switch (chosen()) {
    case 20: outShown = v.normal; break;
    case 21: outShown = v.color.rgb; break;
    case 22: outShown = v.params.rgb; break;
    case 23: outShown = vec3(v.uv0.x, v.uv1); break;
    case 30: outShown = v.tangent.xyw; break;
    case 31: outShown = 0.5 + v.localPosition; break;
    case 32: outShown = worldPosition(v.origin); break;
    }
    writeVertex(v);
}
