// The light that reaches a surface from all around: the sky's, or that of the probes near it.
#ifndef PLATEAU_INDIRECT
#define PLATEAU_INDIRECT

#include "air.glsl"
#include "slices.glsl"
#include "surface.glsl"
#include "volumes.glsl"

// The light of the reflection probes along a lobe, and in alpha their share of the reflection.
vec4 plateauRoomReflection(vec3 position, vec3 normal, vec3 lobe, float roughness) {
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < branchOn(view.reflectionLayout.y) && sum.a < 1.0; i++) {
        uint at = view.reflectionLayout.x + 3u * i;
        vec4 least = plateauLightData(at), most = plateauLightData(at + 1u);
        vec3 point = position + 0.02 * normal, within = clamp(point, least.xyz, most.xyz);
        float share = (1.0 - sum.a) * (1.0 - smoothstep(0.0, least.w, distance(point, within)));
        if (share <= 0.0) continue;
        // The probe is asked for the spot where the lobe meets the box. A wide lobe has no one such spot.
        vec3 exits = mix(within - least.xyz, most.xyz - within, step(0.0, lobe)) / max(abs(lobe), 1e-6);
        uvec4 centre = lightData[at + 2u];
        vec3 spot = within + lobe * min(exits.x, min(exits.y, exits.z)) - uintBitsToFloat(centre.xyz);
        vec2 place = plateauOctahedral(mix(spot, lobe * length(spot), roughness * roughness));
        float level = clamp((roughness - 0.05) / 0.95, 0.0, 0.9999) * float(PLATEAU_REFLECTION_LEVELS - 1u);
        sum += share * vec4(mix(plateauReflectionLevel(centre.w, uint(level), place), plateauReflectionLevel(centre.w, uint(level) + 1u, place), fract(level)), 1.0);
    }
    return vec4(min(sum.rgb * view.exposure, 1e15), sum.a);
}

// The split-sum approximation: the shares of even light that are reflected after one bounce, and after more
// between microfacets. Adding the second back keeps a white furnace white.
void plateauSpecularAlbedo(Response r, float roughness, out vec3 once, out vec3 again) {
    vec2 response = plateauSplitSum(r.nv, roughness);
    once = r.f0 * response.x + r.f90 * response.y;
    if (HAS_SPECULAR || HAS_IRIDESCENCE) once = max(once, 0.0); // The fit dips below 0 where f0 does not make up for it.
    vec3 escaping = (1.0 - response.x - response.y) * mix(min(r.f0, 1.0), vec3(r.f90), 1.0 / 21.0);
    again = once * escaping / (1.0 - escaping);
}

// Only the share that is kept of the surface's own light leaves it, and a sheen adds to that.
vec3 indirectLight(Response r, vec3 position, float roughness, float kept, vec3 sheen) {
    vec3 once, again;
    plateauSpecularAlbedo(r, roughness, once, again);
    vec3 diffuse = again + r.diffuse * (1.0 - once - again);
    if (HAS_SHEEN) {
        diffuse = diffuse * kept + sheen;
        once *= kept;
        again *= kept;
    }
    // A rough lobe leans from the mirror direction towards the normal. The two can cancel.
    vec3 lobe = mix(reflect(-r.toEye, r.mirror), r.normal, roughness * roughness);
    lobe *= inversesqrt(max(dot(lobe, lobe), 1e-30));

    PlateauBounce bounce = plateauBounce(position, r.normal, lobe, r.toEye);
    vec3 around = diffuseSky(r.normal);
    if (HAS_PROBE_VOLUMES) around = bounce.diffuse + (1.0 - bounce.share) * around;
    if (IS_MATTE) return (once + diffuse) * around;
    vec3 reflected = reflectedSky(lobe, roughness);
    if (HAS_PROBE_VOLUMES) {
        // A volume's light is blurred, so a smooth surface that faces open sky mirrors the sky itself.
        float open = (1.0 - roughness) * smoothstep(0.5, 0.9, bounce.sky / max(bounce.share, 1e-6));
        reflected = mix(bounce.glossy + (1.0 - bounce.share) * reflected, reflected, open);
    }
    if (HAS_REFLECTION_PROBES) {
        vec4 room = plateauRoomReflection(position, r.normal, lobe, roughness);
        reflected = room.rgb + (1.0 - room.a) * reflected;
        // What bounces between microfacets is the room's light too.
        once += room.a * again;
        diffuse -= room.a * again;
    }
    return once * reflected + diffuse * around;
}

#endif
