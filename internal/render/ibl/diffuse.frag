#version 450
// Draws one face of an environment's diffuse light, as a sum over every texel of a small mip.
#include "cubeface.glsl"

// Light times solid angle, with the solid angle in alpha.
layout(set = 0, binding = 0) uniform samplerCube weightedLight;

const int SIDE = 16;

void main() {
    vec3 normal = normalize(faceDirection(face, inClip));
    float mip = float(findMSB(textureSize(weightedLight, 0).x / SIDE));
    vec4 sum = vec4(0.0);
    // Of each two opposite texels, only the one in front of the surface gives it light.
    for (uint i = 0u; i < 3 * SIDE * SIDE; i++) {
        vec2 p = (2.0 * vec2(i % SIDE, i / SIDE % SIDE) + 1.0) / float(SIDE) - 1.0;
        vec3 direction = normalize(faceDirection(i / (SIDE * SIDE) * 2u, p));
        float cosine = dot(normal, direction);
        sum += abs(cosine) * textureLod(weightedLight, cosine < 0.0 ? -direction : direction, mip);
    }
    outColor = min(sum / sum.a, 65504.0);
}
