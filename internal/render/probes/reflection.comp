#version 450
// Writes one level of a reflection probe: the first from the six faces, and each other by blurring the one before.
layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D light;
layout(binding = 2, std430) buffer Texels { uint reflectionData[]; };

layout(push_constant) uniform Level {
    uint first, level;
    int faceSide;
};

#include "faces.glsl"

const uint SAMPLES = 128u;

vec3 captured(vec3 direction) {
    vec3 pixel = facePixel(direction, faceSide), sum = vec3(0.0);
    vec2 f = fract(pixel.xy - 0.5);
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        vec2 weight = mix(1.0 - f, f, vec2(corner));
        vec3 texel = texelFetch(light, faceCorner(0, int(pixel.z), faceSide) + min(ivec2(pixel.xy - 0.5) + corner, faceSide - 1), 0).rgb;
        sum += weight.x * weight.y * mix(clamp(texel, 0.0, 1e9), vec3(0.0), isnan(texel));
    }
    return sum;
}

// The lobe is GGX's, as wide as it must be to add to the blur that the level before has.
vec3 blurred(vec3 normal) {
    vec2 roughness = vec2(level, level - 1u) / float(PLATEAU_REFLECTION_LEVELS - 1u), alpha = roughness * roughness;
    float alpha2 = alpha.x * alpha.x - alpha.y * alpha.y;
    vec3 tangent = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    mat3 axes = mat3(tangent, cross(normal, tangent), normal);
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < SAMPLES; i++) {
        float share = (float(i) + 0.5) / float(SAMPLES), turn = 6.2831853 * fract(0.618034 * float(i)) - 3.1415927;
        float z = 2.0 * (1.0 - share) / (1.0 + (alpha2 - 1.0) * share) - 1.0;
        vec3 direction = axes * vec3(sqrt(max(1.0 - z * z, 0.0)) * vec2(cos(turn), sin(turn)), z);
        sum += max(z, 0.0) * vec4(plateauReflectionLevel(first, level - 1u, plateauOctahedral(direction)), 1.0);
    }
    return sum.rgb / sum.a;
}

void main() {
    uvec2 texel = gl_GlobalInvocationID.xy;
    uint side = PLATEAU_REFLECTION_SIDE >> level;
    vec3 direction = octahedralDirection(vec2(texel) / float(side - 1u));
    // Adding the quotient, which is 0, hides the uniform from the compiler, as branchOn does.
    vec3 color = level + texel.x / PLATEAU_REFLECTION_SIDE == 0u ? captured(direction) : blurred(direction);
    uint exponent = (floatBitsToUint(max(max(color.r, color.g), max(color.b, 1e-30))) >> 23) + 1u;
    reflectionData[first + plateauReflectionStart(level) + texel.y * side + texel.x] =
        packUnorm4x8(vec4(color / uintBitsToFloat(exponent << 23), 0.0)) | exponent << 24;
}
