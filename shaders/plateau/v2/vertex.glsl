// The include for a vertex shader:
//
//     void main() {
//         Vertex v = readVertex();
//         v.position.y += sin(view.seconds);
//         writeVertex(v);
//     }
//
// For motion vectors, main is run once more, with the previous frame's view, transform and pose.
#ifndef PLATEAU_VERTEX
#define PLATEAU_VERTEX

#define PLATEAU_NEVER (gl_VertexIndex < 0)
#define PLATEAU_MATERIAL
#ifndef PLATEAU_ONCE
#define PLATEAU_TWICE
#endif
#include "branch.glsl"
#include "view.glsl"

// These say where the instance is. The motion pass sets them back to the previous frame for one run.
mat3x4 plateauRows = mat3x4(inRow0, inRow1, inRow2);
uvec2 plateauPlaces = inInstance.zw;
vec3 plateauCell = draw.cell;
bool plateauPreviousPose = false;

vec4 plateauVector(uint at) {
#ifdef PLATEAU_TWICE
    if (plateauPreviousPose) return uintBitsToFloat(previousTable[at]);
#endif
    return table[at];
}

// How much the instance is scaled along the vertex's normal, which is how thickness is measured.
float plateauScale = 1.0;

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
    return mat3x4(plateauVector(at), plateauVector(at + 1u), plateauVector(at + 2u));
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
    uint pose = IS_STREAMED ? draw.restPose : plateauPlaces.x;
    if (HAS_MORPH) {
        for (uint i = 0u; i < branchOn(draw.targets); i++) {
            uint word = draw.weights + i;
            float weight = plateauVector(pose + word / 4u)[word % 4u];
            if (weight == 0.0) continue;
            uint at = (i * draw.vertices + uint(gl_VertexIndex)) * draw.morphStride;
            position += weight * morphDelta(at);
            if (branchOn(draw.morphStride) > 3u) normal += weight * morphDelta(at + 3u);
            if (branchOn(draw.morphStride) > 6u) tangent.xyz += weight * morphDelta(at + 6u);
        }
    }

    Vertex v;
    mat3x4 m = plateauRows;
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
    if (HAS_TRANSMISSION) {
        float volume = max(abs(dot(m[0].xyz, cofactors[0])), 1e-37);
        plateauScale = IS_FLAT || dot(bent, bent) < 1e-37 ? pow(volume, 1.0 / 3.0) : volume * length(normal) / length(bent);
    }
    v.tangent = vec4(vec4(tangent.xyz, 0.0) * m, tangent.w * handedness);

    if (IS_STREAMED) {
        vec3 fromOrigin = v.position - v.origin;
        // The phase comes from the place within the cell, which no shift of the origin changes.
        float phase = 1.9 * waveSeconds() + dot(v.origin, vec3(0.37, 0.0, 0.23));
        float gust = 0.6 + 0.3 * sin(phase) + 0.1 * sin(2.7 * phase);
        v.origin += plateauCell;
        float height = max(fromOrigin.y, 0.0);
        fromOrigin += view.wind * (draw.sway * gust * height * height / (1.0 + height));
        v.position = v.origin + fromOrigin * (1.0 - smoothstep(draw.fade.x, draw.fade.y, length(v.origin.xz)));
    }

    v.localPosition = inPosition;
    v.uv0 = HAS_UV ? inUV0 : vec2(0.0);
    v.uv1 = HAS_EXTRAS ? inUV1 : vec2(0.0);
    v.color = (HAS_EXTRAS ? inColor : vec4(1.0)) * (IS_VARIED ? unpackHalves(inInstance.xy) : vec4(1.0));
    v.params = !IS_CUSTOM ? vec4(0.0) : IS_STREAMED ? unpackHalves(inInstance.zw) : plateauVector(plateauPlaces.y);
    return v;
}

// What the fragment stage needs to know of an instance, and its row has no room for. A vertex shader has
// no storage buffer to spare, so it comes in one that only the motion pass otherwise uses.
uvec4 plateauInstanceData() {
    if (IS_STREAMED) return draw.instanceData;
    uint at = min(2u * (uint(gl_InstanceIndex) - view.firstRow), uint(previousPlaces.length()) - 2u);
    return uvec4(previousPlaces[at], previousPlaces[at + 1u]);
}

// writeVertex projects the vertex and hands it to the fragment shader.
void writeVertex(Vertex v) {
    gl_Position = view.toClip * vec4(v.position, 1.0);
    if (IS_SHADOW_PASS) gl_Position.z = min(gl_Position.z, 1.0); // a caster beyond the near plane still casts
    if (IS_POINTS) gl_PointSize = 1.0;
    if (IS_SHADOW_PASS && !IS_MASKED && !HAS_APPEARANCE) return;
#ifdef PLATEAU_INDEXED
    outMaterialRow = PLATEAU_MATERIAL_ROW;
#endif
    if (NEEDS_POSITION) outPosition = v.position;
    outNormal = v.normal;
    if (HAS_TRANSMISSION) outNormal = max(plateauScale, 1e-9) * (IS_FLAT ? vec3(0.0, 1.0, 0.0) : v.normal * inversesqrt(max(dot(v.normal, v.normal), 1e-37)));
    if (HAS_BASE_MAP || HAS_ALL_MAPS || IS_CUSTOM) outUV = vec4(v.uv0, v.uv1);
    if (HAS_EXTRAS || IS_VARIED || IS_CUSTOM) outColor = v.color;
    if (HAS_ALL_MAPS) outTangent = v.tangent;
    if (IS_CUSTOM) outParams = v.params;
    if (HAS_INSTANCE_DATA || HAS_APPEARANCE) outInstanceData = plateauInstanceData();
}

#ifdef PLATEAU_TWICE
#include "motion.glsl"
#endif

#endif
