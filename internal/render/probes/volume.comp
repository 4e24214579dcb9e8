#version 450
// Each work group turns the six faces of one probe into its light and its distances.
#define PLATEAU_NO_REFLECTIONS
#include "faces.glsl"

const uint THREADS = 32u, CORNERS = PLATEAU_PROBE_CELLS + 1u;
layout(local_size_x = THREADS) in;

layout(binding = 0) uniform sampler2D light; // Its alpha is 0 for the sky, and negative for the back of a surface.
layout(binding = 1) uniform sampler2D depth;
layout(binding = 2, std430) writeonly buffer Probes { uvec4 probes[]; };

layout(push_constant) uniform Batch {
    uvec3 from;    // the first cell of the range that is being baked
    uint first;    // the volume's first vector
    uvec3 range;
    uint next;     // the batch's first probe, within the range
    uvec3 counts;
    int faceSide;
    float near, diagonal;
    uint shown;    // 1 if views are to see the result
    uint measures; // 1 if the distances are to be written
};

// A probe that sees this much of the backs of surfaces is inside something.
const float MOST_BACKS = 0.15;

// These are the light along each of the six axes with its weight, the mixed harmonics of each colour, and the sky.
// The first two colours also carry the solid angles of the backs and of everything.
shared vec4 sums[THREADS][10];
shared float distances[CORNERS * CORNERS];

// One over the distance along a face's axis. It is 0 for the sky, and linear across a flat surface.
float nearness(ivec2 corner, ivec2 pixel, int side) {
    return texelFetch(depth, corner + clamp(pixel, 0, side - 1), 0).r / near;
}

float distanceTowards(vec3 direction, int side) {
    ivec3 pixel = ivec3(facePixel(direction, side));
    return length(faceRay(pixel.z, vec2(pixel.xy) + 0.5, side)) / max(nearness(faceCorner(int(gl_WorkGroupID.x), pixel.z, side), pixel.xy, side), 1e-20);
}

// The plane of the surface at a pixel, as the n for which dot(n, p) is 1. Of two slopes, the gentler one crosses no edge.
vec3 planeAt(ivec2 corner, ivec2 pixel, int face, int side, float here) {
    vec2 before = here - vec2(nearness(corner, pixel - ivec2(1, 0), side), nearness(corner, pixel - ivec2(0, 1), side));
    vec2 after = vec2(nearness(corner, pixel + ivec2(1, 0), side), nearness(corner, pixel + ivec2(0, 1), side)) - here;
    vec2 slope = mix(before, after, lessThan(abs(after), abs(before)));
    slope = mix(mix(slope, after, equal(pixel, ivec2(0))), before, equal(pixel, ivec2(side - 1))) * (0.5 * float(side));
    return faceAxes(face) * vec3(slope, here - dot(slope, (2.0 * vec2(pixel) + 1.0) / float(side) - 1.0));
}

void main() {
    // Adding this hides the uniforms from the compiler, as branchOn does.
    uint thread = gl_LocalInvocationID.x, never = thread / THREADS;
    int side = faceSide + int(never);
    uint index = next + gl_WorkGroupID.x;
    uvec3 cell = from + uvec3(index % range.x, index / range.x % range.y, index / (range.x * range.y));
    uint probe = first + PLATEAU_PROBE_VECTORS * (cell.x + counts.x * (cell.y + counts.y * cell.z));

    // A probe floats in front of the walls that it lights, and sees more of a bright patch than they do. So
    // where a surface lies within a cell behind an axis, that axis's light is worked out as seen from there.
    float behind[6];
    vec4 axes[6], sky = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        float gap = distanceTowards(-faceAxes(i)[2], side);
        behind[i] = gap < 0.6 * diagonal ? 0.95 * gap : 0.0;
        axes[i] = vec4(0.0);
    }
    mat3 mixed = mat3(0.0);
    float backs = 0.0, angle = 0.0;
    for (int i = int(thread); i < 6 * side * side; i += int(THREADS)) {
        int shift = findMSB(side), face = i >> (2 * shift);
        ivec2 pixel = ivec2(i, i >> shift) & (side - 1), corner = faceCorner(int(gl_WorkGroupID.x), face, side);
        vec4 texel = texelFetch(light, corner + pixel, 0);
        vec3 color = mix(clamp(texel.rgb, 0.0, 1e9), vec3(0.0), isnan(texel.rgb)), ray = faceRay(face, vec2(pixel) + 0.5, side), d = normalize(ray);
        float here = nearness(corner, pixel, side), weight = inversesqrt(dot(ray, ray)) / dot(ray, ray);
        vec3 plane = planeAt(corner, pixel, face, side, here);
        for (int k = 0; k < 6; k++) {
            vec3 axis = faceAxes(k)[2], moved = ray + here * behind[k] * axis;
            float squared = max(dot(moved, moved), 0.2 * dot(ray, ray));
            axes[k] += vec4(color, 1.0) * (max(dot(moved, axis), 0.0) * clamp(1.0 + behind[k] * dot(plane, axis), 0.0, 4.0) / (squared * squared));
        }
        mixed += outerProduct(3.75 * weight * d * d.yzx, color);
        sky += texel.a == 0.0 ? weight * vec4(3.0 * d, 1.0) : vec4(0.0);
        backs += texel.a < 0.0 ? weight : 0.0;
        angle += weight;
    }
    sums[thread] = vec4[](axes[0], axes[1], axes[2], axes[3], axes[4], axes[5], vec4(mixed[0], backs), vec4(mixed[1], angle), vec4(mixed[2], 0.0), sky);

    // A corner keeps the least distance around it, so that no ray slips past a wall between two corners.
    uint corners = (measures + never) * CORNERS * CORNERS;
    for (uint i = thread; i < corners; i += THREADS) {
        float least = 1e30;
        for (int tap = 0; tap < 9; tap++) {
            vec2 place = vec2(i % CORNERS, i / CORNERS) + 0.4 * vec2(tap % 3 - 1, tap / 3 - 1);
            least = min(least, distanceTowards(octahedralDirection(clamp(place / float(PLATEAU_PROBE_CELLS), 0.0, 1.0)), side));
        }
        distances[i] = least / (PLATEAU_PROBE_REACH * diagonal);
    }
    barrier();
    for (uint i = thread; i < (measures + never) * PLATEAU_PROBE_CELLS * PLATEAU_PROBE_CELLS / 4u; i += THREADS) {
        uvec4 words;
        for (uint k = 0u; k < 4u; k++) {
            uint at = 4u * i + k + 4u * i / PLATEAU_PROBE_CELLS;
            words[k] = packUnorm4x8(vec4(distances[at], distances[at + 1u], distances[at + CORNERS], distances[at + CORNERS + 1u]));
        }
        probes[probe + PLATEAU_PROBE_DISTANCES + i] = words;
    }
    if (thread >= 4u) return;

    // Each of four threads writes one vector of the light.
    vec4 total[10] = sums[0];
    for (uint i = 1u; i < THREADS + never; i++) {
        for (int k = 0; k < 10; k++) total[k] += sums[i][k];
    }
    // The mixed harmonics are projections. The others are fitted to be exact along the six axes, where
    // most walls face. Projected, they would let a patch of sun on the floor light that floor.
    mat3 even, odd;
    for (int k = 0; k < 3; k++) {
        vec3 plus = total[2 * k].rgb / max(total[2 * k].a, 1e-20), minus = total[2 * k + 1].rgb / max(total[2 * k + 1].a, 1e-20);
        even[k] = 0.5 * (plus + minus);
        odd[k] = 0.5 * (plus - minus);
    }
    vec3 mean = even * vec3(1.0 / 3.0);
    angle = total[7].a;
    uvec4 result = uvec4(floatBitsToUint(total[6].a > MOST_BACKS * angle ? vec3(-1.0) : mean), packSnorm4x8(total[9] / angle));
    if (thread < 3u) {
        vec3 own = vec3(equal(uvec3(thread), uvec3(0u, 1u, 2u))), e = own * even;
        vec3 m = mat3(total[6].xyz, total[7].xyz, total[8].xyz) * own / angle;
        float scale = 1.0 / max(dot(own, mean), 1e-30);
        vec4 a = clamp(scale * vec4(own * odd, m.x), -8.0, 8.0), b = clamp(scale * vec4(m.yz, 0.5 * (e.z - dot(own, mean)), 0.5 * (e.x - e.y)), -8.0, 8.0);
        result = uvec4(packHalf2x16(a.xy), packHalf2x16(a.zw), packHalf2x16(b.xy), packHalf2x16(b.zw));
    }
    probes[probe + PLATEAU_PROBE_WORKING + thread] = result;
    if (shown + never != 0u) probes[probe + thread] = result;
}
