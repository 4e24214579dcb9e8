// What surrounds a surface: the sky, the fog, and the opaque scene behind it.
#ifndef PLATEAU_AIR
#define PLATEAU_AIR

#include "branch.glsl"
#include "view.glsl"

// Each mip of an environment is blurred for a greater roughness, and the one after those holds its diffuse light.
// blur runs from 0, a mirror, to 1, fully rough. extraMips steps beyond that.
vec3 environmentLight(samplerCube cube, vec4 e, vec3 direction, float blur, float extraMips) {
    vec3 turned = vec3(e.y * direction.x - e.z * direction.z, direction.y, e.z * direction.x + e.y * direction.z);
    turned.y += 1e-20; // a cube has no texel in the direction of zero
    return e.x * textureLod(cube, turned, blur * e.w + extraMips).rgb;
}

vec3 imageLight(vec3 direction, float blur, float extraMips) {
    if (!HAS_IMAGE_LIGHT) return vec3(0.0);
    vec3 light = environmentLight(environment0, view.environment[0], direction, blur, extraMips);
    if (branchOn(view.environment[1].x) > 0.0) light += environmentLight(environment1, view.environment[1], direction, blur, extraMips);
    return light;
}

vec3 gradientDiffuse(float y) {
    return view.ambient[0].rgb + y * (view.ambient[1].rgb + y * view.ambient[2].rgb);
}

// The light that a white matte surface with this normal gives back from the sky.
vec3 diffuseSky(vec3 normal) {
    return gradientDiffuse(normal.y) + imageLight(normal, 1.0, 1.0);
}

// The sky in a direction, as a surface of this roughness reflects it.
vec3 reflectedSky(vec3 direction, float roughness) {
    float y = direction.y;
    vec3 sharp = y > 0.0 ? mix(view.horizon.rgb, view.zenith.rgb, sqrt(abs(y))) : mix(view.horizon.rgb, view.ground.rgb, min(-4.0 * y, 1.0));
    // Mips are spaced more closely at low roughness, where the eye tells them apart.
    return mix(sharp, gradientDiffuse(y), roughness) + imageLight(direction, roughness * (2.0 - roughness), 0.0);
}

// The share of a position's light that the fog lets through. Density falls exponentially with
// height, and this is its integral along the ray.
float fogClearness(vec3 position) {
    if (!HAS_FOG) return 1.0;
    float climb = clamp(view.fogFalloff * position.y, -60.0, 1e6);
    float mean = abs(climb) < 0.01 ? 1.0 - 0.5 * climb : (1.0 - exp(-climb)) / climb;
    return exp(-view.fogDensity * mean * length(position));
}

ivec2 viewPixel(vec2 pixel) {
    return ivec2(clamp(pixel, view.viewport.xy, view.viewport.xy + view.viewport.zw - 1.0));
}

// The light of the opaque scene at a pixel, such as gl_FragCoord.xy. The material must ask for it.
vec3 colorBehind(vec2 pixel) {
    vec4 color = texelFetch(opaqueColor, viewPixel(pixel), 0);
    return color.rgb + view.background.rgb * (1.0 - color.a);
}

// How far in front of the camera the opaque scene is at a pixel. The material must ask for it.
float distanceBehind(vec2 pixel) {
    float depth = max(texelFetch(opaqueDepth, viewPixel(pixel), 0).r, 1e-12);
    vec4 k = view.depthToDistance;
    return (k.x * depth + k.y) / (k.z * depth + k.w);
}

#endif
