#define PLATEAU_ONCE // motion.vert draws their motion.
#include "plateau/v2/vertex.glsl"

// A material with one map at most needs one pair of UVs, which fit beside the position and the normal.
#ifdef PLATEAU_PACKED
layout(location = 0) centroid out vec4 outPositionU;
layout(location = 1) centroid out vec4 outNormalV;
#endif

void main() {
    Vertex v = readVertex();
    writeVertex(v);
#ifdef PLATEAU_PACKED
    vec2 uv = HAS_BASE_MAP ? plateauMapUV(0, vec4(v.uv0, v.uv1)) : vec2(0.0);
    outPositionU = vec4(v.position, uv.x);
    outNormalV = vec4(v.normal, uv.y);
#endif
}
