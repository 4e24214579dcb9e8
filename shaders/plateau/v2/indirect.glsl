// The light that reaches a surface from all around: the sky's, or that of the probes near it.
#ifndef PLATEAU_INDIRECT
#define PLATEAU_INDIRECT

#include "air.glsl"
#include "slices.glsl"
#include "surface.glsl"

// The split-sum approximation, with an analytic fit of the integrated specular response. Light that
// bounces between microfacets is added back, so that a white furnace stays white.
vec3 indirectLight(Response r, vec3 position, float roughness) {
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

#endif
