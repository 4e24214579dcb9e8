#version 450
#include "plateau/v2/vertex.glsl"

// Slides a mesh to the right by the time, and by its actor's first parameter.
void main() {
    Vertex v = readVertex();
    v.position.x += view.seconds + v.params.x;
    writeVertex(v);
}
