// glTF's metallic-roughness model under the sun, the sky and punctual lights.
#ifndef PLATEAU_LIGHTING
#define PLATEAU_LIGHTING

#include "decals.glsl"
#include "indirect.glsl"
#include "lamps.glsl"
#include "occlusion.glsl"

// The light sent to the eye for one lux from a direction: GGX with height-correlated Smith
// visibility and Schlick's Fresnel, over a Lambert base.
vec3 reflectance(Response r, vec3 toLight) {
    float nl = dot(r.normal, toLight), lv = dot(toLight, r.toEye);
    float inverseLength = inversesqrt(max(2.0 + 2.0 * lv, 1e-8)); // of toLight + toEye
    float nh = clamp((nl + r.nv) * inverseLength, 0.0, 1.0);
    float grazing = clamp(1.0 - (1.0 + lv) * inverseLength, 0.0, 1.0);
    nl = max(nl, 0.0);
    float spread = nh * nh * (r.alpha2 - 1.0) + 1.0;
    float masking = nl * sqrt(mix(r.nv * r.nv, 1.0, r.alpha2)) + r.nv * sqrt(mix(nl * nl, 1.0, r.alpha2));
    float specular = IS_MATTE ? 0.5 / (nl + r.nv) : 0.5 * r.alpha2 / (spread * spread * masking);
    float fresnel = grazing * grazing * grazing * grazing * grazing;
    return (r.diffuse * (0.96 * (1.0 - fresnel)) + mix(r.f0, vec3(1.0), fresnel) * specular) * (nl / PI);
}

float shadowInCascade(int cascade, vec3 position, vec3 normal) {
    // Stepping off the surface by about a texel keeps it from shading itself.
    position += (1.2 * normal + 0.6 * view.toSun) * view.cascadeTexels[cascade];
    vec3 p = (view.toShadow[cascade] * vec4(position, 1.0)).xyz;
    // Four bilinear comparisons half a texel apart make a 3×3 tent. The map has one mip, so it does
    // not matter that a neighbouring pixel may skip them.
    vec2 step = vec2(0.5, -0.5) / float(textureSize(shadowMap, 0).x);
    float layer = float(cascade);
    return 0.25 * (texture(shadowMap, vec4(p.xy + step.xx, layer, p.z)) + texture(shadowMap, vec4(p.xy + step.xy, layer, p.z)) +
                   texture(shadowMap, vec4(p.xy + step.yx, layer, p.z)) + texture(shadowMap, vec4(p.xy + step.yy, layer, p.z)));
}

// The share of the sun that reaches a position: 0 in full shadow.
float sunVisibility(vec3 position, vec3 normal) {
    if (!HAS_SHADOWS) return 1.0;
    float distance = dot(position, view.forward), end = view.cascadeEnds.w;
    if (distance >= end || IS_PROBE_CAPTURE && any(greaterThan(abs(position), vec3(end)))) return 1.0;
    int cascade = int(dot(vec3(greaterThan(vec3(distance), view.cascadeEnds.xyz)), vec3(1.0)));
    return mix(shadowInCascade(cascade, position, normal), 1.0, smoothstep(0.85 * end, end, distance));
}

vec4 lightVector(uint light, uint i) {
    return plateauLightData(3u * light + i);
}

vec3 punctualLight(Response r, vec3 position) {
    vec3 sum = vec3(0.0);
    for (uint i = 0u; i < branchOn(view.lightLayout.x); i++) {
        float share = HAS_LAMP_SHADOWS ? plateauLampVisibility(i, lightVector(i, 0u).xyz, position, r.normal) : 1.0;
        sum += lightVector(i, 1u).rgb * reflectance(r, -lightVector(i, 2u).xyz) * share;
    }
    uvec3 slices = plateauSlices(position, view.slicing);
    for (uint word = 0u; word < branchOn(view.lightLayout.z); word++) {
        uint bits = plateauSliceBits(slices, view.lightLayout.z, view.lightLayout.w + word);
        for (; bits != 0u; bits &= bits - 1u) {
            uint i = view.lightLayout.x + 32u * word + uint(findLSB(bits));
            vec4 place = lightVector(i, 0u), color = lightVector(i, 1u), cone = lightVector(i, 2u);
            vec3 toLight = place.xyz - position;
            float squared = max(dot(toLight, toLight), 1e-8);
            toLight *= inversesqrt(squared);
            float reach = squared * place.w; // (distance / range)²
            float spot = clamp(dot(cone.xyz, -toLight) * color.w + cone.w, 0.0, 1.0);
            float share = max(1.0 - reach * reach, 0.0) * spot * spot / squared;
            if (HAS_LAMP_SHADOWS && share * dot(r.normal, toLight) > 0.0) share *= plateauLampVisibility(i, place.xyz, position, r.normal);
            sum += color.rgb * reflectance(r, toLight) * share;
        }
    }
    return sum;
}

// shade returns the light that leaves a surface towards the camera, shadows included.
vec3 shade(Surface s) {
    if (IS_UNLIT || IS_SHADOW_PASS) return s.baseColor;
    if (HAS_DECALS) plateauApplyDecals(s);
    // As constants, these let the driver fold most of the model away.
    float roughness = IS_MATTE ? 1.0 : clamp(s.roughness, 0.05, 1.0), metallic = IS_MATTE ? 0.0 : s.metallic;
    Response r;
    r.normal = s.normal;
    r.toEye = plateauToEye(s.position);
    r.diffuse = s.baseColor * (1.0 - metallic);
    r.f0 = IS_MATTE ? vec3(0.04) : mix(vec3(0.04), s.baseColor, metallic);
    r.nv = clamp(dot(r.normal, r.toEye), 1e-4, 1.0);
    r.alpha2 = roughness * roughness * roughness * roughness;

    if (HAS_AMBIENT_OCCLUSION) s.occlusion = plateauOcclude(s);
    vec3 light = s.emissive + s.occlusion * indirectLight(r, s.position, roughness);
    // A surface that faces away from the sun has no need of the shadow map.
    float sun = HAS_SHADOWS && dot(s.normal, view.toSun) > 0.0 ? sunVisibility(s.position, s.normal) : 1.0;
    light += view.sunLight * reflectance(r, view.toSun) * sun;
    if (HAS_LIGHTS) light += punctualLight(r, s.position);
    return light;
}

#endif
