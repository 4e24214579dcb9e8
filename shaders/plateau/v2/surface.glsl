// What is known of a surface where it is shaded.
#ifndef PLATEAU_SURFACE
#define PLATEAU_SURFACE

#include "view.glsl"

struct Surface {
    vec3 position; // relative to the camera
    vec3 normal;
    vec3 baseColor;
    float alpha, metallic, roughness, occlusion;
    vec3 emissive;
};

// Without NEEDS_POSITION, a surface's position is only its direction from the camera.
vec3 plateauToEye(vec3 position) {
    return NEEDS_POSITION ? toCamera(position) : normalize(-position);
}

// What the terms of the model need, worked out once for all lights.
struct Response {
    vec3 normal, toEye, diffuse, f0;
    float nv, alpha2;
};

#endif
