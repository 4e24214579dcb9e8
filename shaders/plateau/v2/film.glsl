// Interference in a thin film, by Belcour and Barla's model, which KHR_materials_iridescence specifies.
#ifndef PLATEAU_FILM
#define PLATEAU_FILM

#include "surface.glsl"

// The colour of the fringes between two waves whose paths differ by some nanometres. It is the Fourier
// transform of the eye's sensitivity, which is taken as a Gaussian for each of X, Y and Z, and a second for X.
vec3 plateauFringes(float nanometres, vec3 shift) {
    const vec4 weight = vec4(0.84659, 1.00022, 1.00112, 0.15387);
    const vec4 centre = vec4(1.6810e-3, 1.7953e-3, 2.2084e-3, 2.2399e-3), variance = vec4(4.3278e-9, 9.3046e-9, 6.6121e-9, 4.5282e-9);
    const mat3 toRGB = mat3(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314, 0.0415560, 1.0572252);
    float phase = 2.0 * PI * min(nanometres, 1e5);
    vec4 lobes = weight * cos(centre * phase + shift.xyzx) * exp(-variance * phase * phase);
    return toRGB * vec3(lobes.x + lobes.w, lobes.yz);
}

// The reflectance head on that, in Schlick's formula, gives what a film over a base reflects at an angle.
vec3 plateauFilmF0(vec3 baseF0, float ior, float nanometres, float nv) {
    ior = mix(1.0, max(ior, 1.0), smoothstep(0.0, 0.03, nanometres));
    float inside = sqrt(max(1.0 - (1.0 - nv * nv) / (ior * ior), 0.0)), grazing = min(plateauSchlick(nv), 0.9999);
    float amplitude = (ior - 1.0) / (ior + 1.0), top = mix(amplitude * amplitude, 1.0, grazing);
    vec3 root = sqrt(clamp(baseF0, 0.0, 0.9999)), baseIOR = (1.0 + root) / (1.0 - root);
    vec3 amplitudes = (baseIOR - ior) / (baseIOR + ior), bottom = mix(amplitudes * amplitudes, vec3(1.0), plateauSchlick(inside));
    // A wave turns by half a cycle where it is reflected by something denser.
    vec3 shift = PI * (2.0 - step(ior, baseIOR));

    vec3 roundTrip = clamp(top * bottom, 1e-5, 0.9999), returned = (1.0 - top) * (1.0 - top) * bottom / (1.0 - roundTrip);
    vec3 reflected = top + returned, contrast = returned - (1.0 - top);
    for (int order = 1; order <= 2; order++) {
        contrast *= sqrt(roundTrip);
        reflected += 2.0 * contrast * plateauFringes(float(order) * 2.0 * ior * nanometres * inside, float(order) * shift);
    }
    return clamp((reflected - grazing) / (1.0 - grazing), 0.0, 1.0);
}

#endif
