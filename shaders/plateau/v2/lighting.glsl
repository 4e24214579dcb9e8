// glTF's metallic-roughness model under the sun, the sky and punctual lights.
#ifndef PLATEAU_LIGHTING
#define PLATEAU_LIGHTING

#include "air.glsl"

struct Surface {
    vec3 position; // relative to the camera
    vec3 normal;
    vec3 baseColor;
    float alpha, metallic, roughness, occlusion;
    vec3 emissive;
};

// Without NEEDS_POSITION, a surface's position is only its direction from the camera.
vec3 plateauToEye(vec3 position) {
    return NEEDS_POSITION ? toCamera(position) : normalize(-position);
}

// What the terms of the model need, worked out once for all lights.
struct Response {
    vec3 normal, toEye, diffuse, f0;
    float nv, alpha2;
};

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
    if (distance >= end) return 1.0;
    int cascade = int(dot(vec3(greaterThan(vec3(distance), view.cascadeEnds.xyz)), vec3(1.0)));
    return mix(shadowInCascade(cascade, position, normal), 1.0, smoothstep(0.85 * end, end, distance));
}

vec4 lightVector(uint light, uint i) {
    return uintBitsToFloat(lightData[3u * light + i]);
}

uint sliceMask(uint slice, uint word) {
    uint at = view.lightLayout.w + slice * view.lightLayout.z + word;
    return lightData[at / 4u][at % 4u];
}

// The view is cut into 32 slices along each axis, and each slice has a bit for each light that
// touches it. A pixel visits only the lights that are in all three of its slices.
vec3 punctualLight(Response r, vec3 position) {
    vec3 sum = vec3(0.0);
    for (uint i = 0u; i < branchOn(view.lightLayout.x); i++) {
        sum += lightVector(i, 1u).rgb * reflectance(r, -lightVector(i, 2u).xyz);
    }
    float depthSlice = log2(max(dot(position, view.forward), 1e-20)) * view.slicing.x + view.slicing.y;
    uvec3 slices = uvec3(clamp(vec3(32.0 * (gl_FragCoord.xy - view.viewport.xy) / view.viewport.zw, depthSlice), 0.0, 31.0));
    for (uint word = 0u; word < branchOn(view.lightLayout.z); word++) {
        uint bits = sliceMask(slices.x, word) & sliceMask(32u + slices.y, word) & sliceMask(64u + slices.z, word);
        for (; bits != 0u; bits &= bits - 1u) {
            uint i = view.lightLayout.x + 32u * word + uint(findLSB(bits));
            vec4 place = lightVector(i, 0u), color = lightVector(i, 1u), cone = lightVector(i, 2u);
            vec3 toLight = place.xyz - position;
            float squared = max(dot(toLight, toLight), 1e-8);
            toLight *= inversesqrt(squared);
            float reach = squared * place.w; // (distance / range)²
            float spot = clamp(dot(cone.xyz, -toLight) * color.w + cone.w, 0.0, 1.0);
            sum += color.rgb * reflectance(r, toLight) * (max(1.0 - reach * reach, 0.0) * spot * spot / squared);
        }
    }
    return sum;
}

// The split-sum approximation, with an analytic fit of the integrated specular response. Light that
// bounces between microfacets is added back, so that a white furnace stays white.
vec3 skyLight(Response r, float roughness) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    vec2 response = vec2(-1.04, 1.04) * ((IS_MATTE ? 0.0 : min(fit.x * fit.x, exp2(-9.28 * r.nv)) * fit.x) + fit.y) + fit.zw;
    vec3 once = r.f0 * response.x + response.y;
    vec3 escaping = (1.0 - response.x - response.y) * mix(min(r.f0, 1.0), vec3(1.0), 1.0 / 21.0);
    vec3 again = once * escaping / (1.0 - escaping);
    vec3 diffuse = again + r.diffuse * (1.0 - once - again);
    if (IS_MATTE) return (once + diffuse) * diffuseSky(r.normal);
    // A rough lobe leans from the mirror direction towards the normal. The two can cancel.
    vec3 lobe = mix(reflect(-r.toEye, r.normal), r.normal, roughness * roughness);
    lobe *= inversesqrt(max(dot(lobe, lobe), 1e-30));
    return once * reflectedSky(lobe, roughness) + diffuse * diffuseSky(r.normal);
}

// shade returns the light that leaves a surface towards the camera, shadows included.
vec3 shade(Surface s) {
    if (IS_UNLIT || IS_SHADOW_PASS) return s.baseColor;
    // As constants, these let the driver fold most of the model away.
    float roughness = IS_MATTE ? 1.0 : clamp(s.roughness, 0.05, 1.0), metallic = IS_MATTE ? 0.0 : s.metallic;
    Response r;
    r.normal = s.normal;
    r.toEye = plateauToEye(s.position);
    r.diffuse = s.baseColor * (1.0 - metallic);
    r.f0 = IS_MATTE ? vec3(0.04) : mix(vec3(0.04), s.baseColor, metallic);
    r.nv = clamp(dot(r.normal, r.toEye), 1e-4, 1.0);
    r.alpha2 = roughness * roughness * roughness * roughness;

    vec3 light = s.emissive + s.occlusion * skyLight(r, roughness);
    // A surface that faces away from the sun has no need of the shadow map.
    float sun = HAS_SHADOWS && dot(s.normal, view.toSun) > 0.0 ? sunVisibility(s.position, s.normal) : 1.0;
    light += view.sunLight * reflectance(r, view.toSun) * sun;
    if (HAS_LIGHTS) light += punctualLight(r, s.position);
    return light;
}

#endif
