// The atlas that a bake draws into. Each probe has six square faces side by side.
#include "plateau/v2/probes.glsl"

const int ATLAS_WIDTH = 384;

// A face's right, down and forward. faceProjection in bake.go has the same.
mat3 faceAxes(int face) {
    vec3 forward = vec3(equal(ivec3(face / 2), ivec3(0, 1, 2))), up = forward.zxy;
    if (face % 2 == 1) forward = -forward;
    return mat3(cross(forward, up), -up, forward);
}

// The ray through a pixel of a face. It is one metre long along the face's axis.
vec3 faceRay(int face, vec2 pixel, int side) {
    return faceAxes(face) * vec3(2.0 * pixel / float(side) - 1.0, 1.0);
}

ivec2 faceCorner(int probe, int face, int side) {
    int tile = 6 * probe + face, across = ATLAS_WIDTH / side;
    return side * ivec2(tile % across, tile / across);
}

// The pixel that a direction passes through, and in z its face.
vec3 facePixel(vec3 d, int side) {
    vec3 size = abs(d);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2, face = 2 * axis + int(d[axis] < 0.0);
    vec3 local = d * faceAxes(face);
    return vec3(clamp((0.5 + 0.5 * local.xy / local.z) * float(side), 0.5, float(side) - 0.5), face);
}

vec3 octahedralDirection(vec2 place) {
    vec2 p = 2.0 * place - 1.0;
    float y = 1.0 - abs(p.x) - abs(p.y);
    if (y < 0.0) p = plateauFold(p);
    return normalize(vec3(p.x, y, p.y));
}
