// Tone maps, from exposed linear light to linear display values.
#ifndef PLATEAU_TONE
#define PLATEAU_TONE

// One additive surface adds no more than this. It is far beyond white, and dozens still sum within a half float.
const float PLATEAU_MOST_ADDED = 1000.0;

// Khronos PBR Neutral: colours below the knee are kept, less the reflection of a dielectric, and
// brighter ones are compressed and drift towards white.
vec3 toneNeutral(vec3 light) {
    const float f90 = 0.04, knee = 0.8 - f90, desaturation = 0.15;
    float least = min(light.r, min(light.g, light.b));
    light -= least < 2.0 * f90 ? least - least * least / (4.0 * f90) : f90;
    float peak = max(knee, max(light.r, max(light.g, light.b)));
    float compressed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    float kept = 1.0 / (desaturation * (peak - compressed) + 1.0);
    return mix(vec3(compressed), light * (compressed / peak), kept);
}

// The widely used rational fit of the ACES reference and output transforms, between the matrices
// to and from their working space. The gain keeps mid grey near where the other maps put it.
vec3 toneACES(vec3 light) {
    const mat3 into = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 back = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    vec3 c = into * (light / 0.6);
    return back * ((c * (c + 0.0245786) - 0.000090537) / (c * (0.983729 * c + 0.4329510) + 0.238081));
}

vec3 toneMap(vec3 light, uint which) {
    // A half-float target must not be handed infinity, and the curves hold only for finite light from 0 up.
    light = clamp(light, which == 0u ? -60000.0 : 0.0, 60000.0);
    if (which == 0u) return light;
    if (which == 1u) light = toneNeutral(light);
    if (which == 2u) light = toneACES(light);
    return clamp(light, 0.0, 1.0);
}

#endif
