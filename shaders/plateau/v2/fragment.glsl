// The include for a fragment shader:
//
//     void main() {
//         Surface s = readSurface();
//         s.baseColor *= material.params[0].rgb;
//         writeColor(shade(s), s.alpha);
//     }
#ifndef PLATEAU_FRAGMENT
#define PLATEAU_FRAGMENT

#define PLATEAU_MATERIAL
#include "lighting.glsl"
#include "cutout.glsl"
#include "exact.glsl"
#include "tone.glsl"

// The share of the base colour map's texel that no tone map may change, such as the background of an HDR target.
float plateauMapExact = 0.0;

bool hasFlag(uint flag) {
    return (branchOn(material.flags) & flag) != 0u;
}

vec2 mapUV(int map) {
#ifdef PLATEAU_PACKED
    return inUV.xy; // The vertex stage has transformed it.
#else
    return plateauMapUV(map, inUV);
#endif
}

vec3 safeNormalize(vec3 v) {
    // Scaling first keeps the square from underflowing on a tiny model.
    v /= max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-37));
    return v * inversesqrt(max(dot(v, v), 1e-8));
}

// bendNormal applies a tangent-space normal that was read at uv to the front face's normal.
vec3 bendNormal(vec3 normal, vec3 bent, vec2 uv) {
    // Without tangents, the frame is the directions in which u rises and v falls across this triangle.
    vec3 acrossY = cross(dFdy(inPosition), normal), acrossX = cross(normal, dFdx(inPosition));
    vec2 dx = dFdx(uv), dy = dFdy(uv);
    float facing = gl_FrontFacing ? -1.0 : 1.0;
    vec3 tangent = facing * safeNormalize(acrossY * dx.x + acrossX * dy.x);
    vec3 bitangent = -facing * safeNormalize(acrossY * dx.y + acrossX * dy.y);
    if (HAS_ALL_MAPS && inTangent.w != 0.0) {
        tangent = safeNormalize(inTangent.xyz - normal * dot(normal, inTangent.xyz));
        bitangent = cross(normal, tangent) * sign(inTangent.w);
    }
    return safeNormalize(mat3(tangent, bitangent, normal) * bent + 1e-12 * normal);
}

// Finds the metallic-roughness surface that reflects as a specular-glossiness one does. Equating the
// brightness of their diffuse and specular colours gives a quadratic in metallic.
void convertSpecular(inout Surface s, vec3 specular) {
    const vec3 luma = vec3(0.299, 0.587, 0.114);
    const float f0 = 0.04;
    vec3 diffuse = s.baseColor * (1.0 - max(specular.r, max(specular.g, specular.b))) / (1.0 - f0);
    float shine = sqrt(dot(specular * specular, luma));
    float b = sqrt(dot(diffuse * diffuse, luma)) + shine - 2.0 * f0;
    s.metallic = shine <= f0 ? 0.0 : clamp((sqrt(b * b + 4.0 * f0 * (shine - f0)) - b) / (2.0 * f0), 0.0, 1.0);
    vec3 asMetal = (specular - f0 * (1.0 - s.metallic)) / max(s.metallic, 1e-4);
    s.baseColor = clamp(mix(diffuse / max(1.0 - s.metallic, 1e-4), asMetal, s.metallic * s.metallic), 0.0, 1.0);
}

// readSurface returns the surface that the material's factors and maps describe.
Surface readSurface() {
    vec4 base = material.baseColor;
    if (HAS_EXTRAS || IS_VARIED || IS_CUSTOM) base *= inColor;
    if (HAS_BASE_MAP) {
        vec4 texel = IS_MASKED || IS_BLENDED ? plateauCutout(mapUV(0), base.a) : texture(baseColorMap, mapUV(0));
        if (HAS_HDR_MAP) plateauMapExact = plateauExactShare(texel.a);
        base *= texel;
    }
    vec3 position = NEEDS_POSITION ? inPosition : view.pixelToRay * vec3(gl_FragCoord.xy, 1.0);
    Surface s = Surface(position, vec3(0.0, 1.0, 0.0), base.rgb, base.a, material.metallic, material.roughness, 1.0, material.emissive);

    float side = IS_TWO_SIDED && !gl_FrontFacing ? -1.0 : 1.0;
    s.normal = IS_FLAT ? side * cross(safeNormalize(dFdy(inPosition)), safeNormalize(dFdx(inPosition))) : inNormal;
    // A normal of no length faces the camera. The nudge is too small to turn any other.
    s.normal += side * 1e-15 * plateauToEye(position);
    s.normal *= inversesqrt(max(dot(s.normal, s.normal), 1e-37));
    if (HAS_ALL_MAPS && !IS_UNLIT) {
        vec4 texel = texture(metallicRoughnessMap, mapUV(1));
        s.metallic *= texel.b;
        s.roughness *= texel.g;
        if (hasFlag(MATERIAL_SPECULAR_GLOSSINESS)) {
            s.roughness = 1.0 - (1.0 - material.roughness) * texel.a;
            convertSpecular(s, material.specular * texel.rgb);
        }
        s.occlusion = mix(1.0, texture(occlusionMap, mapUV(3)).r, material.occlusionStrength);
        s.emissive *= texture(emissiveMap, mapUV(4)).rgb;
        if (hasFlag(MATERIAL_NORMAL_MAP)) {
            vec2 uv = mapUV(2);
            vec3 bent = texture(normalMap, uv).xyz;
            if (!hasFlag(MATERIAL_NORMALS_SIGNED)) bent = 2.0 * bent - 1.0;
            if (hasFlag(MATERIAL_NORMALS_XY)) bent.z = sqrt(max(1.0 - dot(bent.xy, bent.xy), 0.0));
            if (inTangent.w != 0.0) {
                // Tangents follow the mesh's own UVs, so the slopes must turn and mirror with the image.
                vec2 u = material.uvRows[4].xy, v = material.uvRows[5].xy;
                bent.xy = bent.x * safeNormalize(vec3(u.x, -u.y, 0.0)).xy + bent.y * safeNormalize(vec3(-v.x, v.y, 0.0)).xy;
            }
            s.normal = bendNormal(s.normal, vec3(bent.xy * material.normalScale, bent.z), uv);
        }
    }
    s.normal *= side;
    // A bake is in nits, and takes what glows as it looks at the frame's exposure, whose inverse is in spare.
    if (IS_PROBE_CAPTURE) s.emissive *= view.spare;
    return s;
}

// writeColor applies the material's alpha mode, the fog and the tone map. Call it once, last.
void writeColor(vec3 light, float alpha) {
    if (IS_MASKED && alpha < material.alphaCutoff) discard;
    if (IS_SHADOW_PASS) return;
    if (IS_PROBE_CAPTURE) {
        // The back of a one-sided surface is dark, and tells the bake that its probe may be inside something.
        outColor = gl_FrontFacing || IS_TWO_SIDED || IS_UNLIT ? vec4(IS_UNLIT ? light * view.spare : light, 1.0) : vec4(0.0, 0.0, 0.0, -1.0);
        return;
    }
    bool additive = IS_BLENDED && hasFlag(MATERIAL_ADDITIVE);
    alpha = IS_BLENDED ? clamp(alpha, 0.0, 1.0) : 1.0;
    float clearness = HAS_FOG && !IS_EXACT ? fogClearness(inPosition) : 1.0;
    if (HAS_FOG && !IS_EXACT) light = mix(additive ? vec3(0.0) : view.fogLight, light, clearness);
    if (IS_EXACT || HAS_HDR_MAP) {
        float exact = IS_EXACT ? 1.0 : plateauMapExact * clearness;
        light = mix(toneMap(light, TONE_MAP), clamp(light, 0.0, 1.0), exact);
        // A material that blends is marked by its blend state, since its alpha also weighs what is behind it.
        outColor = vec4(light * alpha, IS_BLENDED || TONE_MAP != 0u ? alpha : plateauMarked(1.0, exact));
        return;
    }
    light = toneMap(light, TONE_MAP) * alpha;
    outColor = additive ? vec4(min(light, PLATEAU_MOST_ADDED), 0.0) : vec4(light, alpha);
}

#endif
