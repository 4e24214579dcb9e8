#version 450
// Moves a mesh by the material's first parameter.
#include "plateau/v2/vertex.glsl"

void main() {
    Vertex v = readVertex();
    v.position += material.params[0].xyz;
    writeVertex(v);
}
