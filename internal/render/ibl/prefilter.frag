#version 450
// Draws one face of the mip of an environment for one roughness.
#include "cubeface.glsl"

// Light times solid angle, with the solid angle in alpha.
layout(set = 0, binding = 0) uniform samplerCube weightedLight;

// Filtered importance sampling: each sample reads the mip whose texels are as large as the share of
// the lobe that it stands for, so that few samples leave no speckle.
void main() {
    vec3 normal = normalize(faceDirection(face, inClip));
    // This is the mean over the cube. A mip that changed with direction would gain or lose light.
    float texelSolidAngle = 4.0 * PI / 6.0 / pow(float(textureSize(weightedLight, 0).x), 2.0);
    vec3 tangent = normalize(cross(abs(normal.y) < 0.99 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), normal));
    mat3 frame = mat3(tangent, cross(normal, tangent), normal);
    float alpha2 = roughness * roughness * roughness * roughness;
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < branchOn(samples); i++) {
        float u = (float(i) + 0.5) / float(samples), angle = 2.39996323 * float(i);
        // GGX gives the half vector. With the eye along the normal, the light is at twice its angle.
        float half2 = (1.0 - u) / (1.0 + (alpha2 - 1.0) * u), spread = half2 * (alpha2 - 1.0) + 1.0;
        float cosine = 2.0 * half2 - 1.0, density = alpha2 / (4.0 * PI * spread * spread);
        vec3 direction = frame * vec3(sqrt(max(1.0 - cosine * cosine, 0.0)) * vec2(cos(angle), sin(angle)), cosine);
        float mip = 0.5 * log2(1.0 / (float(samples) * density * texelSolidAngle)) + 0.5;
        vec4 texel = textureLod(weightedLight, direction, max(mip, 0.0));
        sum += max(cosine, 0.0) * texel / texel.a;
    }
    outColor = min(sum / sum.a, 65504.0);
}
