// What is known of a surface where it is shaded.
#ifndef PLATEAU_SURFACE
#define PLATEAU_SURFACE

#include "view.glsl"

// The renderer's shaders that have fewer varyings, or read a page of materials, never draw an extension.
#if defined(PLATEAU_VARYINGS) && PLATEAU_VARYINGS != 0xffff
#define PLATEAU_CORE_ONLY
#define HAS_CLEARCOAT false
#define HAS_SHEEN false
#define HAS_SPECULAR false
#define HAS_TRANSMISSION false
#define HAS_IRIDESCENCE false
#define HAS_ANISOTROPY false
#define HAS_EXTENSION_MAPS false
#endif
const bool IS_EXTENDED = HAS_CLEARCOAT || HAS_SHEEN || HAS_SPECULAR || HAS_TRANSMISSION || HAS_IRIDESCENCE || HAS_ANISOTROPY || HAS_EXTENSION_MAPS;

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
    float nv, alpha2, f90;
    vec3 mirror;      // the normal that reflects the sky
    vec3 dielectric0; // the reflectance of what is not metal, head on and at a slant
    float dielectric90;
    vec3 metal;   // the colour of what is metal, times its share
    vec3 regained; // what multiplies a light's reflection, to count further bounces between microfacets
};

Response plateauResponse(vec3 normal, vec3 toEye, vec3 baseColor, float metallic, float roughness) {
    return Response(normal, toEye, baseColor * (1.0 - metallic), IS_MATTE ? vec3(0.04) : mix(vec3(0.04), baseColor, metallic),
                    clamp(dot(normal, toEye), 1e-4, 1.0), roughness * roughness * roughness * roughness, 1.0,
                    normal, vec3(0.04), 1.0, min(baseColor, 1.0) * metallic, vec3(1.0));
}

float plateauMost(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// How far Schlick's Fresnel has gone from its value head on to its value at a slant.
float plateauSchlick(float cosine) {
    float grazing = clamp(1.0 - cosine, 0.0, 1.0);
    return grazing * grazing * grazing * grazing * grazing;
}

// An analytic fit of the specular lobe's integral: the shares of f0 and of f90 that it reflects.
vec2 plateauSplitSum(float nv, float roughness) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    return vec2(-1.04, 1.04) * ((IS_MATTE ? 0.0 : min(fit.x * fit.x, exp2(-9.28 * nv)) * fit.x) + fit.y) + fit.zw;
}

#endif
