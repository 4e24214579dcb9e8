// Reads the view's ambient occlusion. Each texel has the open share of a surface's hemisphere, and that surface's distance.
#ifndef PLATEAU_OCCLUSION
#define PLATEAU_OCCLUSION

#include "surface.glsl"

// A texel's open share, and how many pixels its position lies off the plane of a surface.
vec2 plateauOcclusionTexel(ivec2 pixel, Surface s) {
    pixel = clamp(pixel, ivec2(view.viewport.xy), ivec2(view.viewport.xy + view.viewport.zw) - 1);
    vec2 texel = texelFetch(opaqueColor, pixel, 0).rg;
    vec2 across = (vec2(pixel) - view.occlusionLayout.xy) * view.occlusionLayout.zw * mix(1.0, texel.y, view.perspective);
    vec3 apart = across.x * view.right - across.y * view.up + texel.y * view.forward - s.position;
    float footprint = view.occlusionLayout.w * mix(1.0, dot(s.position, view.forward), view.perspective);
    // The second term tells apart surfaces whose planes happen to meet.
    return vec2(texel.x, min((abs(dot(apart, s.normal)) + 0.05 * abs(dot(apart, view.forward))) / max(footprint, 1e-20), 1e4));
}

// The share of indirect light that reaches a surface, given the view's occlusion and its material's own.
float plateauOcclude(Surface s) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 own = plateauOcclusionTexel(pixel, s);
    float open = own.x;
    if (own.y > 0.1) {
        // With several samples, the pixel's centre may show another surface. A surface that no neighbour shows either stays open.
        vec2 sum = vec2(1e-6);
        for (int i = 0; i < 9; i++) {
            vec2 other = plateauOcclusionTexel(pixel + ivec2(i % 3, i / 3) - 1, s);
            float squared = 0.1 + other.y * other.y;
            sum += vec2(other.x, 1.0) / (squared * squared);
        }
        open = sum.x / sum.y;
    }
    // A metal has only its reflection. A narrow one is hidden less than diffuse light head on, and more at a slant.
    float facing = clamp(dot(s.normal, plateauToEye(s.position)), 1e-4, 1.0);
    float reflected = clamp(pow(facing + open, exp2(-16.0 * s.roughness * s.roughness - 1.0)) - 1.0 + open, 0.0, 1.0);
    // The material's map and the view see the same creases, so the darker one stands for both.
    return min(s.occlusion, mix(open, reflected, s.metallic));
}

#endif
