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

// These are the low and the high harmonics of each colour, the mean with the backs, and the sky with the solid angle.
shared vec4 sums[THREADS][9];
shared float distances[CORNERS * CORNERS];

float distanceTowards(vec3 direction, int side) {
    ivec3 pixel = ivec3(facePixel(direction, side));
    float z = texelFetch(depth, faceCorner(int(gl_WorkGroupID.x), pixel.z, side) + pixel.xy, 0).r;
    return near / max(z, 1e-20) * length(faceRay(pixel.z, vec2(pixel.xy) + 0.5, side));
}

void main() {
    // Adding this hides the uniforms from the compiler, as branchOn does.
    uint thread = gl_LocalInvocationID.x, never = thread / THREADS;
    int side = faceSide + int(never);
    uint index = next + gl_WorkGroupID.x;
    uvec3 cell = from + uvec3(index % range.x, index / range.x % range.y, index / (range.x * range.y));
    uint probe = first + PLATEAU_PROBE_VECTORS * (cell.x + counts.x * (cell.y + counts.y * cell.z));

    mat3x4 low = mat3x4(0.0), high = mat3x4(0.0);
    vec4 mean = vec4(0.0), sky = vec4(0.0);
    float angle = 0.0;
    for (int i = int(thread); i < 6 * side * side; i += int(THREADS)) {
        int shift = findMSB(side), face = i >> (2 * shift);
        ivec2 pixel = ivec2(i, i >> shift) & (side - 1);
        vec4 texel = texelFetch(light, faceCorner(int(gl_WorkGroupID.x), face, side) + pixel, 0);
        vec3 ray = faceRay(face, vec2(pixel) + 0.5, side);
        float nearness = inversesqrt(dot(ray, ray)), weight = nearness * nearness * nearness;
        vec3 color = weight * mix(clamp(texel.rgb, 0.0, 1e9), vec3(0.0), isnan(texel.rgb));
        mat2x4 harmonics = plateauHarmonics(ray * nearness);
        low += outerProduct(harmonics[0], color);
        high += outerProduct(harmonics[1], color);
        mean += vec4(color, texel.a < 0.0 ? weight : 0.0);
        sky += texel.a == 0.0 ? weight * vec4(3.0 * ray * nearness, 1.0) : vec4(0.0);
        angle += weight;
    }
    sums[thread] = vec4[](low[0], high[0], low[1], high[1], low[2], high[2], mean, sky, vec4(angle));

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
    vec4 a = vec4(0.0), b = vec4(0.0);
    mean = vec4(0.0);
    angle = 0.0;
    for (uint i = 0u; i < THREADS + never; i++) {
        a += sums[i][2u * thread];
        b += sums[i][2u * thread + 1u];
        mean += sums[i][6];
        angle += sums[i][8].x;
    }
    uvec4 result = uvec4(floatBitsToUint(mean.a > MOST_BACKS * angle ? vec3(-1.0) : mean.rgb / angle), packSnorm4x8(b / angle));
    if (thread < 3u) {
        // These factors normalise the harmonics and convolve them with the cosine.
        a *= vec4(2.0, 2.0, 2.0, 3.75) / max(mean[thread], 1e-30);
        b *= vec4(3.75, 3.75, 0.3125, 0.9375) / max(mean[thread], 1e-30);
        result = uvec4(packHalf2x16(a.xy), packHalf2x16(a.zw), packHalf2x16(b.xy), packHalf2x16(b.zw));
    }
    probes[probe + PLATEAU_PROBE_WORKING + thread] = result;
    if (shown + never != 0u) probes[probe + thread] = result;
}
