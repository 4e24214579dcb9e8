// The light of the probe volumes at a position.
#ifndef PLATEAU_VOLUMES
#define PLATEAU_VOLUMES

#include "probes.glsl"
#include "slices.glsl"

// Each member is already multiplied by share, and the sky gives the rest.
struct PlateauBounce {
    vec3 diffuse, glossy; // around the normal and around the lobe
    float sky;            // how much open sky lies towards the lobe
    float share;
};

// How well a probe sees a point. It falls steeply, so that a wall stops the sun, but never to 0, so
// that where every probe is slightly hidden the least hidden one serves.
float plateauProbeVisibility(uint probe, vec3 toPoint, float reach, float slack) {
    vec2 place = plateauOctahedral(toPoint) * float(PLATEAU_PROBE_CELLS), f = fract(place);
    uint cell = uint(place.y) * PLATEAU_PROBE_CELLS + uint(place.x);
    vec4 distances = unpackUnorm4x8(volumeData[probe + PLATEAU_PROBE_DISTANCES + cell / 4u][cell % 4u]) * reach;
    vec4 beyond = clamp((length(toPoint) - distances) / slack, 0.0, 30.0), seen = 1.0 / (1.0 + beyond * beyond);
    seen *= seen;
    seen *= seen;
    seen *= seen;
    return mix(mix(seen.x, seen.y, f.x), mix(seen.z, seen.w, f.x), f.y);
}

vec2 plateauEvaluate(uvec4 halves, mat2x4 first, mat2x4 second) {
    vec4 low = vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y)), high = vec4(unpackHalf2x16(halves.z), unpackHalf2x16(halves.w));
    return max(1.0 + low * mat2x4(first[0], second[0]) + high * mat2x4(first[1], second[1]), 0.0);
}

// A normal and a lobe of zero give the mean of all directions.
PlateauBounce plateauBounce(vec3 position, vec3 normal, vec3 lobe, vec3 toEye) {
    PlateauBounce sum = PlateauBounce(vec3(0.0), vec3(0.0), 0.0, 0.0);
    // A bake has no use for the light on the backs of surfaces.
    if (!HAS_PROBE_VOLUMES || IS_PROBE_CAPTURE && !IS_TWO_SIDED && !gl_FrontFacing) return sum;
    mat2x4 ofNormal = plateauHarmonics(normal), ofLobe = plateauHarmonics(lobe);
    uint first = view.volumeLayout.x, volumes = branchOn(view.volumeLayout.y);
    for (uint i = 0u; i < volumes && sum.share < 1.0; i++) {
        uint at = first + 3u * i;
        vec4 corner = plateauLightData(at), spacing = plateauLightData(at + 1u);
        uvec4 counts = lightData[at + 2u];
        // Stepping off the surface keeps it from hiding itself from the probes.
        float scale = corner.w;
        vec3 point = position + scale * (0.2 * normal + 0.05 * toEye) - corner.xyz, grid = point / spacing.xyz;
        float outside = length(max(max(-grid, grid - vec3(counts.xyz)), 0.0));
        if (outside >= 1.0) continue;

        grid = clamp(grid - 0.5, vec3(0.0), vec3(counts.xyz - 1u));
        vec3 diffuse = vec3(0.0), glossy = vec3(0.0), f = fract(grid);
        float sky = 0.0, total = 0.0, reach = PLATEAU_PROBE_REACH * length(spacing.xyz);
        // The count of probes to read is 8, or 0 while a bake must take the volume as dark.
        for (uint k = 0u; k < uint(spacing.w); k++) {
            uvec3 side = uvec3(k, k >> 1, k >> 2) & 1u, cell = min(uvec3(grid) + side, counts.xyz - 1u);
            uint probe = counts.w + PLATEAU_PROBE_VECTORS * (cell.x + counts.x * (cell.y + counts.y * cell.z));
            uint light = probe + (IS_PROBE_CAPTURE ? PLATEAU_PROBE_WORKING : 0u);
            uvec4 last = volumeData[light + 3u];
            vec3 mean = uintBitsToFloat(last.xyz);
            if (mean.r < 0.0) continue;
            vec3 toPoint = point - (vec3(cell) + 0.5) * spacing.xyz, near = max(mix(1.0 - f, f, vec3(side)), 0.005);
            float facing = 0.5 - 0.5 * dot(normal, toPoint) * inversesqrt(dot(toPoint, toPoint) + 0.04 * scale * scale);
            float weight = near.x * near.y * near.z * (facing * facing + 0.2) * plateauProbeVisibility(probe, toPoint, reach, 0.08 * scale);
            mat3x2 shape = mat3x2(plateauEvaluate(volumeData[light], ofNormal, ofLobe), plateauEvaluate(volumeData[light + 1u], ofNormal, ofLobe),
                                  plateauEvaluate(volumeData[light + 2u], ofNormal, ofLobe));
            diffuse += weight * mean * transpose(shape)[0];
            glossy += weight * mean * transpose(shape)[1];
            sky += weight * dot(unpackSnorm4x8(last.w), vec4(lobe, 1.0));
            total += weight;
        }
        // What no probe sees is dark within the box. Around the box it is left to the next volume or to the sky.
        float share = (1.0 - sum.share) * (outside > 0.0 ? smoothstep(0.0, 1.0, 1.0 - outside) * total / (total + 1e-4) : 1.0);
        float weight = share / (total + 1e-16);
        sum = PlateauBounce(sum.diffuse + weight * diffuse, sum.glossy + weight * glossy, sum.sky + weight * sky, sum.share + share);
    }
    sum.diffuse = min(sum.diffuse * view.exposure, 1e15);
    sum.glossy = min(sum.glossy * view.exposure, 1e15);
    return sum;
}

#endif
