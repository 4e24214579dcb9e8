#version 450
// Moves a mesh by the material's and the instance's parameters and by the time, and adds a varying.
#include "plateau/v2/vertex.glsl"

layout(location = 10) out vec3 outPaint;

void main() {
    Vertex v = readVertex();
    v.position += material.params[2].xyz + material.params[3].xyz * view.seconds + v.params.xyz;
    outPaint = textureLod(texture0, v.uv0, 0.0).rgb;
    writeVertex(v);
}
