// The include for a vertex shader:
//
//     void main() {
//         Vertex v = readVertex();
//         v.position.y += sin(view.seconds);
//         writeVertex(v);
//     }
#ifndef PLATEAU_VERTEX
#define PLATEAU_VERTEX

#define PLATEAU_NEVER (gl_VertexIndex < 0)
#include "branch.glsl"
#include "view.glsl"
#include "material.glsl"
#include "varyings.glsl"

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec2 inUV0;
layout(location = 3) in vec2 inUV1;
layout(location = 4) in vec4 inTangent;
layout(location = 5) in vec4 inColor;
layout(location = 6) in uvec4 inJoints0;
layout(location = 7) in vec4 inWeights0;
layout(location = 8) in uvec4 inJoints1;
layout(location = 9) in vec4 inWeights1;

// The instance: the rows of its transform, and its tint as four halves. The last two words are an
// actor's pose and parameters, as places in the table, or a streamed instance's parameters as halves.
layout(location = 10) in vec4 inRow0;
layout(location = 11) in vec4 inRow1;
layout(location = 12) in vec4 inRow2;
layout(location = 13) in uvec4 inInstance;

PLATEAU_LEAN(0, out) vec3 outPosition;
layout(location = 1) out vec3 outNormal;
PLATEAU_LEAN(2, out) vec4 outUV;
PLATEAU_LEAN(3, out) vec4 outColor;
PLATEAU_FULL(4, out) vec4 outTangent;
PLATEAU_FULL(5, flat out) vec4 outParams;

layout(set = 0, binding = 1, std430) readonly buffer Table { vec4 table[]; };
layout(set = 2, binding = 0, std430) readonly buffer Morphs { float morphs[]; };

layout(push_constant) uniform Draw {
    mat3x4 placement;  // streamed: the part's place in its model
    vec3 cell;         // streamed: the cell's corner, relative to the camera
    float sway;        // streamed: how far the wind bends it
    vec2 fade;         // streamed: it shrinks away between these distances
    uint restPose;     // streamed: the model's pose in the table
    uint palette;      // the skin's matrices, within the pose
    uint weights;      // the morph weights, within the pose, in floats
    uint targets, vertices, morphStride;
} draw;

struct Vertex {
    vec3 position;      // relative to the camera: see worldPosition
    vec3 normal;
    vec4 tangent;       // w is 0 where the mesh has none
    vec2 uv0, uv1;
    vec4 color;         // the vertex's colour times the instance's tint
    vec4 params;        // the instance's own
    vec3 localPosition; // as stored in the mesh
    vec3 origin;        // of the instance, relative to the camera
};

// With a matrix's rows stored as columns, this is the transform that applies b and then a.
mat3x4 compose(mat3x4 a, mat3x4 b) {
    return mat4(b[0], b[1], b[2], vec4(0.0, 0.0, 0.0, 1.0)) * a;
}

mat3x4 jointMatrix(uint palette, uint joint) {
    uint at = palette + 3u * joint;
    return mat3x4(table[at], table[at + 1u], table[at + 2u]);
}

mat3x4 skinMatrix(uint palette, uvec4 joints, vec4 weights) {
    return jointMatrix(palette, joints.x) * weights.x + jointMatrix(palette, joints.y) * weights.y +
           jointMatrix(palette, joints.z) * weights.z + jointMatrix(palette, joints.w) * weights.w;
}

vec3 morphDelta(uint at) {
    return vec3(morphs[at], morphs[at + 1u], morphs[at + 2u]);
}

vec4 unpackHalves(uvec2 words) {
    return vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y));
}

// readVertex returns the vertex morphed, skinned and placed.
Vertex readVertex() {
    vec3 position = inPosition, normal = inNormal;
    vec4 tangent = HAS_EXTRAS ? inTangent : vec4(0.0);
    uint pose = IS_STREAMED ? draw.restPose : inInstance.z;
    if (HAS_MORPH) {
        for (uint i = 0u; i < branchOn(draw.targets); i++) {
            uint word = draw.weights + i;
            float weight = table[pose + word / 4u][word % 4u];
            if (weight == 0.0) continue;
            uint at = (i * draw.vertices + uint(gl_VertexIndex)) * draw.morphStride;
            position += weight * morphDelta(at);
            if (branchOn(draw.morphStride) > 3u) normal += weight * morphDelta(at + 3u);
            if (branchOn(draw.morphStride) > 6u) tangent.xyz += weight * morphDelta(at + 6u);
        }
    }

    Vertex v;
    mat3x4 m = mat3x4(inRow0, inRow1, inRow2);
    v.origin = vec3(m[0].w, m[1].w, m[2].w);
    if (IS_STREAMED) m = compose(m, draw.placement);
    if (HAS_SKIN) {
        mat3x4 skin = skinMatrix(pose + draw.palette, inJoints0, inWeights0);
        if (HAS_SKIN8) skin += skinMatrix(pose + draw.palette, inJoints1, inWeights1);
        m = compose(m, skin);
    }
    v.position = vec4(position, 1.0) * m;

    // The cofactors are the inverse transpose times the determinant, so only its sign is undone.
    mat3 cofactors = mat3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
    float handedness = dot(m[0].xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 bent = normal * cofactors;
    v.normal = IS_VARIED ? bent * (handedness * inversesqrt(max(dot(bent, bent), 1e-37))) : normal * mat3(m);
    v.tangent = vec4(vec4(tangent.xyz, 0.0) * m, tangent.w * handedness);

    if (IS_STREAMED) {
        vec3 fromOrigin = v.position - v.origin;
        // The phase comes from the place within the cell, which no shift of the origin changes.
        float phase = 1.9 * waveSeconds() + dot(v.origin, vec3(0.37, 0.0, 0.23));
        float gust = 0.6 + 0.3 * sin(phase) + 0.1 * sin(2.7 * phase);
        v.origin += draw.cell;
        float height = max(fromOrigin.y, 0.0);
        fromOrigin += view.wind * (draw.sway * gust * height * height / (1.0 + height));
        v.position = v.origin + fromOrigin * (1.0 - smoothstep(draw.fade.x, draw.fade.y, length(v.origin.xz)));
    }

    v.localPosition = inPosition;
    v.uv0 = HAS_UV ? inUV0 : vec2(0.0);
    v.uv1 = HAS_EXTRAS ? inUV1 : vec2(0.0);
    v.color = (HAS_EXTRAS ? inColor : vec4(1.0)) * (IS_VARIED ? unpackHalves(inInstance.xy) : vec4(1.0));
    v.params = !IS_CUSTOM ? vec4(0.0) : IS_STREAMED ? unpackHalves(inInstance.zw) : table[inInstance.w];
    return v;
}

// writeVertex projects the vertex and hands it to the fragment shader.
void writeVertex(Vertex v) {
    gl_Position = view.toClip * vec4(v.position, 1.0);
    if (IS_SHADOW_PASS) gl_Position.z = min(gl_Position.z, 1.0); // a caster beyond the near plane still casts
    if (IS_POINTS) gl_PointSize = 1.0;
    if (IS_SHADOW_PASS && !IS_MASKED) return;
    if (NEEDS_POSITION) outPosition = v.position;
    outNormal = v.normal;
    if (HAS_BASE_MAP || IS_CUSTOM) outUV = vec4(v.uv0, v.uv1);
    if (HAS_EXTRAS || IS_VARIED || IS_CUSTOM) outColor = v.color;
    if (HAS_ALL_MAPS) outTangent = v.tangent;
    if (IS_CUSTOM) outParams = v.params;
}

#endif
