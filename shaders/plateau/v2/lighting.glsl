// glTF's metallic-roughness model and its extensions, under the sun, the sky and punctual lights.
#ifndef PLATEAU_LIGHTING
#define PLATEAU_LIGHTING

#include "decals.glsl"
#include "indirect.glsl"
#include "lamps.glsl"
#include "layers.glsl"
#include "occlusion.glsl"
#include "transmission.glsl"

// GGX with height-correlated Smith visibility, times π, and in y the weight of Schlick's Fresnel.
vec2 plateauLobe(Response r, vec3 toLight) {
    float nl = dot(r.normal, toLight), lv = dot(toLight, r.toEye);
    float inverseLength = inversesqrt(max(2.0 + 2.0 * lv, 1e-8)); // of toLight + toEye
    float nh = clamp((nl + r.nv) * inverseLength, 0.0, 1.0);
    nl = max(nl, 0.0);
    float spread = nh * nh * (r.alpha2 - 1.0) + 1.0;
    float masking = nl * sqrt(mix(r.nv * r.nv, 1.0, r.alpha2)) + r.nv * sqrt(mix(nl * nl, 1.0, r.alpha2));
    return vec2(IS_MATTE ? 0.5 / (nl + r.nv) : 0.5 * r.alpha2 / (spread * spread * masking), plateauSchlick((1.0 + lv) * inverseLength));
}

// The share of a light that passes the surface, given the weight of Schlick's Fresnel.
vec3 plateauEntering(Response r, float fresnel) {
    return HAS_SPECULAR || HAS_IRIDESCENCE ? 1.0 - mix(r.dielectric0, vec3(r.dielectric90), fresnel) : vec3(0.96 * (1.0 - fresnel));
}

// The light sent to the eye for one lux from a direction: a specular lobe over a Lambert base, under any sheen and coat.
vec3 reflectance(Response r, vec3 toLight) {
    float nl = dot(r.normal, toLight);
    vec2 lobe = plateauLobe(r, toLight);
    if (HAS_ANISOTROPY) lobe.x = plateauAnisotropicLobe(r, toLight);
    vec3 light = (r.diffuse * plateauEntering(r, lobe.y) + mix(r.f0, vec3(r.f90), lobe.y) * r.regained * lobe.x) * (max(nl, 0.0) / PI);
    if (HAS_TRANSMISSION && !IS_PROBE_CAPTURE && nl < 0.0) {
        // A light behind the surface shows as its mirror image in front would.
        Response through = r;
        through.alpha2 = max(r.alpha2 * plateauLayers.blur * plateauLayers.blur, 6.25e-6);
        lobe = plateauLobe(through, reflect(toLight, r.normal));
        light = plateauLayers.transmitted * plateauEntering(r, lobe.y) * (lobe.x * -nl / PI);
    }
    if (HAS_SHEEN) {
        float arriving = 1.0 - plateauMost(plateauLayers.sheen) * plateauSheenAlbedo(abs(nl), plateauLayers.sheenRoughness);
        light = light * clamp(arriving, 0.0, max(plateauLayers.underSheen, 0.0)) + plateauLayers.sheen * plateauSheenLobe(r, toLight);
    }
    if (HAS_CLEARCOAT) {
        lobe = plateauLobe(plateauLayers.coat, toLight);
        float cosine = max(dot(plateauLayers.coat.normal, toLight), 0.0);
        light = light * plateauLayers.underCoat + extensions.clearcoat * mix(0.04, 1.0, lobe.y) * lobe.x * cosine / PI;
    }
    return light;
}

// Whether a light from a direction can show. One that cannot has no need of its shadow map.
bool plateauFaces(Response r, vec3 toLight) {
    return HAS_TRANSMISSION || dot(r.normal, toLight) > 0.0 || HAS_CLEARCOAT && dot(plateauLayers.coat.normal, toLight) > 0.0;
}

// The normal on the side of the surface that a light is on.
vec3 plateauLitSide(Response r, vec3 toLight) {
    return HAS_TRANSMISSION && dot(r.normal, toLight) < 0.0 ? -r.normal : r.normal;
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
        float share = HAS_LAMP_SHADOWS ? plateauLampVisibility(i, lightVector(i, 0u).xyz, position, plateauLitSide(r, -lightVector(i, 2u).xyz)) : 1.0;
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
            if (HAS_LAMP_SHADOWS && share > 0.0 && plateauFaces(r, toLight)) share *= plateauLampVisibility(i, place.xyz, position, plateauLitSide(r, toLight));
            sum += color.rgb * reflectance(r, toLight) * share;
        }
    }
    return sum;
}

// The light that leaves a surface apart from that of the sun and the lamps.
vec3 plateauSurroundLight(Response r, Surface s, float roughness) {
    float kept = HAS_SHEEN ? plateauLayers.underSheen : 1.0;
    vec3 sheen = HAS_SHEEN ? plateauLayers.sheen * plateauLayers.sheenAlbedo : vec3(0.0);
    vec3 light = s.emissive + s.occlusion * indirectLight(r, s.position, roughness, kept, sheen);
    if (HAS_TRANSMISSION && !IS_PROBE_CAPTURE) {
        vec3 once, again;
        plateauSpecularAlbedo(r, roughness, once, again);
        light += kept * plateauLayers.transmitted * (1.0 - once - again) * plateauLightBehind(r, s.position, s.roughness);
    }
    if (!HAS_CLEARCOAT) return light;
    vec3 coat = indirectLight(plateauLayers.coat, s.position, plateauLayers.coatRoughness, 1.0, vec3(0.0));
    return light * plateauLayers.underCoat + extensions.clearcoat * s.occlusion * coat;
}

// shade returns the light that leaves a surface towards the camera, shadows included.
vec3 shade(Surface s) {
    if (IS_UNLIT || IS_SHADOW_PASS) return s.baseColor;
    // A bake is in nits, and takes what glows as it looks at the frame's exposure.
    if (IS_PROBE_CAPTURE) s.emissive *= view.glowToNits;
    if (HAS_DECALS) plateauApplyDecals(s);
    // As constants, these let the driver fold most of the model away.
    float roughness = IS_MATTE ? 1.0 : clamp(s.roughness, 0.05, 1.0), metallic = IS_MATTE ? 0.0 : s.metallic;
    Response r = plateauResponse(s.normal, plateauToEye(s.position), s.baseColor, metallic, roughness);
    if (IS_EXTENDED) plateauAddLayers(r, s, roughness);
    float alpha = HAS_ANISOTROPY ? sqrt(plateauLayers.alphas.x * plateauLayers.alphas.y) : roughness * roughness;
    if (!IS_MATTE) r.regained = 1.0 / (1.0 - r.metal * plateauLostLight(r.nv, alpha));

    if (HAS_AMBIENT_OCCLUSION) s.occlusion = plateauOcclude(s);
    vec3 light = plateauSurroundLight(r, s, roughness);
    float sun = HAS_SHADOWS && plateauFaces(r, view.toSun) ? sunVisibility(s.position, plateauLitSide(r, view.toSun)) : 1.0;
    light += view.sunLight * reflectance(r, view.toSun) * sun;
    if (HAS_LIGHTS) light += punctualLight(r, s.position);
    return light;
}

#endif
