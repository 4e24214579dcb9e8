// What is seen through a surface: the opaque scene, where the refracted ray leaves the volume.
#ifndef PLATEAU_TRANSMISSION
#define PLATEAU_TRANSMISSION

#include "air.glsl"
#include "layers.glsl"

// The view fills only a corner of each mip, and what lies beyond may be NaN.
vec4 plateauBehindTap(vec2 texel, vec2 size, int level) {
    return textureLod(opaqueColor, min(max(texel, 0.5), size - 0.502) / vec2(textureSize(opaqueColor, level)), float(level));
}

// One mip of the opaque scene. Four bilinear taps make a cubic B-spline, which hides the texels of all but the first.
vec4 plateauBehindLevel(vec2 uv, int level) {
    vec2 size = vec2(max(ivec2(view.viewport.zw) >> level, 1)), texel = uv * size;
    if (level == 0) return plateauBehindTap(texel, size, 0);
    vec2 f = fract(texel - 0.5), g = 1.0 - f, after = (1.0 + f * (3.0 + f * (3.0 - 2.0 * f))) / 6.0;
    vec2 low = texel - f - g * g * g / (6.0 * (1.0 - after)), high = texel + g + f * f * f / (6.0 * after);
    return mix(mix(plateauBehindTap(low, size, level), plateauBehindTap(vec2(high.x, low.y), size, level), after.x),
               mix(plateauBehindTap(vec2(low.x, high.y), size, level), plateauBehindTap(high, size, level), after.x), after.y);
}

vec3 plateauRefracted(Response r, vec3 position, float roughness, float ior) {
    vec4 clip = view.toClip * vec4(position + refract(-r.toEye, r.normal, 1.0 / ior) * extensions.thickness, 1.0);
    vec2 uv = clamp(0.5 + 0.5 * clip.xy / max(clip.w, 1e-12), 0.0, 1.0);
    int last = findMSB(int(max(view.viewport.z, view.viewport.w)));
    float level = log2(view.viewport.z) * clamp(roughness, 0.0, 1.0) * plateauLayers.blur;
    vec4 color = vec4(0.0);
    for (int i = int(level); float(i) < level + 1.0; i++) color += (1.0 - abs(level - float(i))) * plateauBehindLevel(uv, min(i, last));
    return color.rgb + view.background.rgb * max(1.0 - color.a, 0.0);
}

// The light that reaches a surface from behind, before the surface tints it.
vec3 plateauLightBehind(Response r, vec3 position, float roughness) {
    // With dispersion, each colour has a ray of its own.
    float spread = (extensions.ior - 1.0) * 0.025 * extensions.dispersion;
    int rays = spread * extensions.thickness > 0.0 ? 3 : 1;
    vec3 light = vec3(0.0);
    for (int i = 0; i < rays; i++) {
        vec3 seen = plateauRefracted(r, position, roughness, max(extensions.ior + spread * float(i - rays / 2), 1.0));
        light = mix(light, seen, greaterThanEqual(ivec3(0, 1, 2), ivec3(i)));
    }
    if (!HAS_FOG) return light;
    // The picture already has the fog in front of the surface, which writeColor adds again.
    float clearness = max(fogClearness(position), 1e-3);
    return max(light - view.fogLight * (1.0 - clearness), 0.0) / clearness;
}

#endif
