// Decals change a surface before it is lit. view.decalLayout holds the first vector of the decals in
// lightData, the vector of their slicing, the mask words in a slice, and the first mask word.
#ifndef PLATEAU_DECALS
#define PLATEAU_DECALS

#include "slices.glsl"
#include "surface.glsl"

#ifdef PLATEAU_FRAGMENT

// Reads a tile of the atlas. Neighbouring pixels may be at other decals,
// so the mip comes from the given derivatives. The tile has no border, so the filter is kept inside it.
vec4 plateauDecalMap(uint tile, vec2 uv, vec2 dx, vec2 dy) {
    uvec2 logSize = uvec2(tile >> 20, tile >> 24) & 15u;
    vec2 corner = 16.0 * vec2(uvec2(tile, tile >> 10) & 1023u), size = vec2(uvec2(1u) << logSize), at = uv * size;
    dx *= size;
    dy *= size;
    float level = min(0.5 * log2(max(max(dot(dx, dx), dot(dy, dy)), 1.0)), float(min(logSize.x, logSize.y)));
    if ((tile & 0x40000000u) != 0u && level == 0.0) at = floor(at) + 0.5; // It is magnified without smoothing.
    float margin = 0.5 * exp2(ceil(level));
    return textureLod(opaqueDepth, (corner + clamp(at, vec2(margin), size - margin)) / vec2(textureSize(opaqueDepth, 0)), level);
}

// Reads a decal's four maps into the columns of a matrix. One read in a loop makes far less code than four.
mat4 plateauDecalMaps(uvec4 tiles, vec2 uv, vec2 dx, vec2 dy) {
    mat4 texels = mat4(vec4(1.0), vec4(1.0), vec4(1.0), vec4(1.0));
    uvec4 present = min(tiles, 1u) << uvec4(0u, 1u, 2u, 3u);
    uint left = present.x | present.y | present.z | present.w;
    if (left == 0u) return texels;
    do {
        int map = findLSB(left);
        vec4 texel = plateauDecalMap(map < 2 ? (map == 0 ? tiles.x : tiles.y) : (map == 2 ? tiles.z : tiles.w), uv, dx, dy);
        texels = mat4(map == 0 ? texel : texels[0], map == 1 ? texel : texels[1], map == 2 ? texel : texels[2], map == 3 ? texel : texels[3]);
        left &= left - 1u;
    } while (left != 0u);
    return texels;
}

vec3 plateauUnitOr(vec3 v, vec3 otherwise) {
    float squared = dot(v, v);
    return squared > 1e-30 && squared < 1e30 ? v * inversesqrt(squared) : otherwise;
}

// Applies the decal whose vectors start at first. meshNormal is the surface's normal before any map has bent it.
void plateauApplyDecal(inout Surface s, uint first, vec3 meshNormal, vec3 alongX, vec3 alongY) {
    const uint color = 1u, normal = 2u, roughness = 4u, metallic = 8u, emissive = 16u;
    uvec4 settings = lightData[first + 3u]; // mask, channels, depth fade
    if (HAS_INSTANCE_DATA && (settings.x & inInstanceData.x) == 0u) return;
    mat3x4 toBox = mat3x4(plateauLightData(first), plateauLightData(first + 1u), plateauLightData(first + 2u));
    vec3 at = vec4(s.position, 1.0) * toBox;
    vec2 flip = vec2(1.0, -1.0), uv = 0.5 + flip * at.xy;
    vec2 dx = flip * (vec4(alongX, 0.0) * toBox).xy, dy = flip * (vec4(alongY, 0.0) * toBox).xy;

    // The share of the pixel that is within the box smooths its edge, which no number of samples would.
    vec2 width = max(abs(dx) + abs(dy), 1e-5);
    vec2 inside = clamp((min(uv + 0.5 * width, 1.0) - max(uv - 0.5 * width, 0.0)) / width, 0.0, 1.0);
    vec4 factors = plateauLightData(first + 4u); // the cosines of the fade by angle, roughness, metallic
    float weight = inside.x * inside.y * smoothstep(0.0, uintBitsToFloat(settings.z), 1.0 - 2.0 * abs(at.z)) *
                   smoothstep(factors.x, factors.y, dot(meshNormal, normalize(toBox[2].xyz)));
    if (!(weight > 0.0)) return;

    uvec4 tiles = lightData[first + 7u];
    vec4 base = plateauLightData(first + 5u), glow = plateauLightData(first + 6u);
    mat4 texels = plateauDecalMaps(tiles, uv, dx, dy);
    weight *= base.a;
    float cover = weight * texels[0].a;
    if ((settings.y & color) != 0u) s.baseColor = s.baseColor * (1.0 - cover) + base.rgb * texels[0].rgb * weight;
    if ((settings.y & normal) != 0u && tiles.y != 0u) {
        vec3 bent = 2.0 * texels[1].xyz - 1.0;
        vec3 tangent = plateauUnitOr(toBox[0].xyz - meshNormal * dot(meshNormal, toBox[0].xyz), vec3(0.0));
        vec3 bitangent = plateauUnitOr(toBox[1].xyz - meshNormal * dot(meshNormal, toBox[1].xyz), vec3(0.0));
        bent = plateauUnitOr(mat3(tangent, bitangent, meshNormal) * vec3(bent.xy * glow.w, bent.z), meshNormal);
        s.normal = plateauUnitOr(mix(s.normal, bent, cover), meshNormal);
    }
    vec2 finish = factors.zw * texels[2].gb;
    if ((settings.y & roughness) != 0u) s.roughness = mix(s.roughness, finish.x, cover);
    if ((settings.y & metallic) != 0u) s.metallic = mix(s.metallic, finish.y, cover);
    if ((settings.y & emissive) != 0u) s.emissive = mix(s.emissive, glow.rgb * texels[3].rgb, cover);
}

// Reads more words of a pixel's mask, counting them, until there are some bits or no more words.
void plateauFindDecals(uvec3 slices, inout uint words, inout uint bits) {
    for (; bits == 0u && words < branchOn(view.decalLayout.z); words++) {
        bits = plateauSliceBits(slices, view.decalLayout.z, view.decalLayout.w + words);
    }
}

void plateauApplyDecals(inout Surface s) {
    // Derivatives are taken before the loop, where all pixels are still together.
    vec3 alongX = dFdx(s.position), alongY = dFdy(s.position);
    vec3 meshNormal = IS_FLAT ? cross(plateauUnitOr(alongY, vec3(0.0)), plateauUnitOr(alongX, vec3(0.0))) : IS_TWO_SIDED && !gl_FrontFacing ? -inNormal : inNormal;
    meshNormal = plateauUnitOr(meshNormal, s.normal);
    uvec3 slices = plateauSlices(s.position, plateauLightData(view.decalLayout.y).xy);
    // A software device runs a loop's body even for pixels that have left it, so empty words are skipped apart, and the test comes last.
    uint words = 0u, bits = 0u;
    plateauFindDecals(slices, words, bits);
    if (bits == 0u) return;
    do {
        plateauApplyDecal(s, view.decalLayout.x + 8u * (32u * (words - 1u) + uint(findLSB(bits))), meshNormal, alongX, alongY);
        bits &= bits - 1u;
        plateauFindDecals(slices, words, bits);
    } while (bits != 0u);
}

#else
// Only a mesh receives decals.
void plateauApplyDecals(inout Surface s) {
}
#endif

#endif
