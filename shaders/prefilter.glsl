// Draws one face of one mip of an environment. The includer defines source(direction, mip).
#include "plateau/v1/branch.glsl"

layout(location = 0) in vec2 inClip;
layout(location = 0) out vec4 outColor;

layout(push_constant) uniform Prefilter {
    uint face;
    uint samples;    // 1 copies the source
    float roughness; // below 0 for diffuse light
    float texelSolidAngle; // of the source's first mip
    float leastMip;        // the source's mip whose texels are as large as the target's
};

const float PI = 3.14159265;

vec3 source(vec3 direction, float mip);

vec3 faceDirection(vec2 p) {
    switch (branchOn(face)) {
    case 0u: return vec3(1.0, -p.y, -p.x);
    case 1u: return vec3(-1.0, -p.y, p.x);
    case 2u: return vec3(p.x, 1.0, p.y);
    case 3u: return vec3(p.x, -1.0, -p.y);
    case 4u: return vec3(p.x, -p.y, 1.0);
    }
    return vec3(-p.x, -p.y, -1.0);
}

// Filtered importance sampling: each sample reads the mip whose texels are as large as the share of
// the lobe that it stands for, so that few samples leave no speckle.
void main() {
    vec3 normal = normalize(faceDirection(inClip));
    if (branchOn(samples) == 1u) {
        outColor = vec4(source(normal, leastMip), 1.0);
        return;
    }
    vec3 tangent = normalize(cross(abs(normal.y) < 0.99 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), normal));
    mat3 frame = mat3(tangent, cross(normal, tangent), normal);
    float alpha2 = roughness * roughness * roughness * roughness;
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < branchOn(samples); i++) {
        float u = (float(i) + 0.5) / float(samples), angle = 2.39996323 * float(i);
        float cosine = sqrt(1.0 - u), density = cosine / PI, weight = 1.0;
        if (branchOn(roughness) >= 0.0) {
            // GGX gives the half vector. With the eye along the normal, the light is at twice its angle.
            float half2 = (1.0 - u) / (1.0 + (alpha2 - 1.0) * u), spread = half2 * (alpha2 - 1.0) + 1.0;
            cosine = 2.0 * half2 - 1.0;
            density = alpha2 / (4.0 * PI * spread * spread);
            weight = max(cosine, 0.0);
        }
        vec3 direction = frame * vec3(sqrt(max(1.0 - cosine * cosine, 0.0)) * vec2(cos(angle), sin(angle)), cosine);
        float mip = 0.5 * log2(1.0 / (float(samples) * density * texelSolidAngle)) + 0.5;
        sum += weight * vec4(source(direction, max(mip, 0.0)), 1.0);
    }
    outColor = sum / sum.a;
}
