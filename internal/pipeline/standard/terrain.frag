#version 450
#include "plateau/v2/fragment.glsl"

// Blends the first four layers of array0. The vertex colour holds their weights, the first UV set
// counts texture tiles, and the second holds nothing.
void main() {
    Surface s = readSurface();
    vec4 weights = max(inColor, 0.0);
    weights /= max(dot(weights, vec4(1.0)), 1e-4);
    s.baseColor = material.baseColor.rgb * (
        weights.x * texture(array0, vec3(inUV.xy, 0.0)).rgb + weights.y * texture(array0, vec3(inUV.xy, 1.0)).rgb +
        weights.z * texture(array0, vec3(inUV.xy, 2.0)).rgb + weights.w * texture(array0, vec3(inUV.xy, 3.0)).rgb);
    writeColor(shade(s), 1.0);
}
