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
#include "appearance.glsl"
#include "cutout.glsl"
#include "exact.glsl"
#include "extensions.glsl"
#include "tone.glsl"

// The share of the base colour map's texel that no tone map may change, such as the background of an HDR target.
float plateauMapExact = 0.0;

// Whether the surface lets most light through, so that shadows and bakes leave it out.
bool plateauClear = false;

vec2 mapUV(int map) {
#ifdef PLATEAU_PACKED
    return inUV.xy; // The vertex stage has transformed it.
#else
    return plateauMapUV(map, inUV);
#endif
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
        vec4 texel = plateauOwnsSlot(1u) ? texture(metallicRoughnessMap, mapUV(1)) : vec4(1.0);
        s.metallic *= texel.b;
        s.roughness *= texel.g;
        if (hasFlag(MATERIAL_SPECULAR_GLOSSINESS)) {
            s.roughness = 1.0 - (1.0 - material.roughness) * texel.a;
            convertSpecular(s, material.specular * texel.rgb);
        }
        if (plateauOwnsSlot(3u)) s.occlusion = mix(1.0, texture(occlusionMap, mapUV(3)).r, material.occlusionStrength);
        if (plateauOwnsSlot(4u)) s.emissive *= texture(emissiveMap, mapUV(4)).rgb;
        if (IS_EXTENDED) plateauReadExtensions(s, s.normal, side);
        if (HAS_TRANSMISSION) plateauClear = extensions.transmission * (1.0 - s.metallic) >= 0.5;
        if (hasFlag(MATERIAL_NORMAL_MAP)) {
            vec2 uv = mapUV(2);
            vec3 bent = plateauDecodeNormal(texture(normalMap, uv).xyz, hasFlag(MATERIAL_NORMALS_SIGNED), hasFlag(MATERIAL_NORMALS_XY));
            bent.xy = plateauTurn(bent.xy, vec4(material.uvRows[4].xy, material.uvRows[5].xy));
            s.normal = bendNormal(s.normal, vec3(bent.xy * material.normalScale, bent.z), uv);
        }
    }
    s.normal *= side;
    return s;
}

// writeColor applies the material's alpha mode, the actor's flash and opacity, the fog and the tone map. Call it once, last.
void writeColor(vec3 light, float alpha) {
#ifdef PLATEAU_SAMPLE_MASK
    gl_SampleMask[0] = -1;
#endif
    if (IS_MASKED && alpha < material.alphaCutoff) discard;
    if (HAS_TRANSMISSION && (IS_SHADOW_PASS || IS_PROBE_CAPTURE) && plateauClear) discard;
    if (IS_OUTLINE_PASS) {
        if (IS_BLENDED && alpha < 0.1) discard;
        outColor = plateauOutlineTexel();
        return;
    }
    if (HAS_APPEARANCE) {
        light += plateauFlash();
        if (IS_BLENDED) alpha = min(alpha, 1.0) * plateauOpacity();
        else plateauFade();
    }
    if (IS_SHADOW_PASS) return;
    if (IS_PROBE_CAPTURE) {
        // The back of a one-sided surface is dark, and tells the bake that its probe may be inside something.
        outColor = gl_FrontFacing || IS_TWO_SIDED || IS_UNLIT ? vec4(IS_UNLIT ? light * view.glowToNits : light, 1.0) : vec4(0.0, 0.0, 0.0, -1.0);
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
