// What the shaders that draw one face of one mip of an environment share.
#include "plateau/v2/branch.glsl"

layout(location = 0) in vec2 inClip;
layout(location = 0) out vec4 outColor;

layout(push_constant) uniform Face {
    uint face;
    uint samples;    // along each side of a texel when resampling, and in all when filtering
    float side;      // of the face being drawn, in texels
    float roughness;
    uint weighted;   // resampling leaves light times solid angle, with the solid angle in alpha
};

const float PI = 3.14159265;

vec3 faceDirection(uint index, vec2 p) {
    switch (branchOn(index)) {
    case 0u: return vec3(1.0, -p.y, -p.x);
    case 1u: return vec3(-1.0, -p.y, p.x);
    case 2u: return vec3(p.x, 1.0, p.y);
    case 3u: return vec3(p.x, -1.0, -p.y);
    case 4u: return vec3(p.x, -p.y, 1.0);
    }
    return vec3(-p.x, -p.y, -1.0);
}
