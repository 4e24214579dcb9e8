// How baked light is stored, in nits. Saved bakes and games' compiled shaders both depend on it.
#ifndef PLATEAU_PROBES
#define PLATEAU_PROBES

// A volume's probe has the light that views see, the light that a bake is working on, and its distances.
//
// Light is what a white matte surface gives back, as spherical harmonics. Its first three vectors, one for
// each colour, hold eight half floats relative to the mean. The fourth holds the mean as three floats,
// negative for a probe that is left out, and four signed bytes: the share of open sky, linear in the direction.
//
// The distances are an octahedral map. Each cell is a word, with a byte for each of its corners.
const uint PLATEAU_PROBE_VECTORS = 72u, PLATEAU_PROBE_WORKING = 4u, PLATEAU_PROBE_DISTANCES = 8u, PLATEAU_PROBE_CELLS = 16u;
// The greatest distance, in diagonals of the volume's cells.
const float PLATEAU_PROBE_REACH = 1.5;

// A reflection probe has octahedral maps for evenly spaced roughnesses, whose outer texels lie on their edges.
const uint PLATEAU_REFLECTION_SIDE = 128u, PLATEAU_REFLECTION_LEVELS = 5u;

uint plateauReflectionStart(uint level) {
    uint side = PLATEAU_REFLECTION_SIDE >> level;
    return (PLATEAU_REFLECTION_SIDE * PLATEAU_REFLECTION_SIDE - side * side) / 3u * 4u;
}

// A texel is three bytes of colour and one of exponent.
vec3 plateauUnpackLight(uint texel) {
    return unpackUnorm4x8(texel).rgb * uintBitsToFloat(min(texel >> 24, 176u) << 23);
}

// The harmonics of the first and second order, without their constant factors.
mat2x4 plateauHarmonics(vec3 d) {
    return mat2x4(d, d.x * d.y, d.y * d.z, d.z * d.x, 3.0 * d.z * d.z - dot(d, d), d.x * d.x - d.y * d.y);
}

vec2 plateauFold(vec2 p) {
    return (1.0 - abs(p.yx)) * (2.0 * step(0.0, p) - 1.0);
}

// The place of a direction in an octahedral map, from 0 to just below 1.
vec2 plateauOctahedral(vec3 d) {
    vec2 p = d.xz / max(abs(d.x) + abs(d.y) + abs(d.z), 1e-20);
    return clamp(0.5 + 0.5 * (d.y < 0.0 ? plateauFold(p) : p), 0.0, 0.99999);
}

#ifndef PLATEAU_NO_REFLECTIONS
// One level of the reflection probe that starts at a word of reflectionData.
vec3 plateauReflectionLevel(uint first, uint level, vec2 place) {
    uint side = PLATEAU_REFLECTION_SIDE >> level;
    vec2 texel = place * float(side - 1u), f = fract(texel);
    uint at = first + plateauReflectionStart(level) + uint(texel.y) * side + uint(texel.x);
    return mix(mix(plateauUnpackLight(reflectionData[at]), plateauUnpackLight(reflectionData[at + 1u]), f.x),
               mix(plateauUnpackLight(reflectionData[at + side]), plateauUnpackLight(reflectionData[at + side + 1u]), f.x), f.y);
}
#endif

#endif
