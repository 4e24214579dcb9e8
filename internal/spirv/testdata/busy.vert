#version 450
// Uses much of what GLSL offers a vertex shader, with varyings of every shape.
#include "plateau/v1/vertex.glsl"

layout(constant_id = 1) const int WAVES = 3;

struct Pair { vec2 a; float b; };

layout(location = 6) noperspective out vec2 outFlow;
layout(location = 6, component = 2) noperspective out float outWet;
layout(location = 7) invariant flat out ivec2 outCell;
layout(location = 8) out mat2 outTurn;
layout(location = 10) centroid out float outHeights[2];
layout(location = 12) out Extra { Pair pair; flat uint index; } extra;

void main() {
    Vertex v = readVertex();
    float heights[WAVES];
    for (int i = 0; i < WAVES; i++) heights[i] = sin(view.seconds * float(i + 1) + v.position.x);
    precise float lift = heights[0] * heights[WAVES - 1] + textureLod(texture0, v.uv0, 0.0).r;
    v.position.y += lift + texelFetch(array0, ivec3(gl_VertexIndex, gl_InstanceIndex, table.length()), 0).r;
    outFlow = texture(texture1, v.uv0).xy;
    outWet = material.params[1].x;
    outCell = ivec2(floor(worldPosition(v.origin).xz));
    outTurn = inverse(transpose(outerProduct(v.uv0, v.uv1) + mat2(1.0)));
    outHeights = float[](heights[0], heights[1]);
    extra.pair = Pair(v.uv1, determinant(outTurn));
    extra.index = packHalf2x16(v.uv0);
    writeVertex(v);
}
