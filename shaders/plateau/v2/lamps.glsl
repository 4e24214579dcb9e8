// The shadows of lamps. Each face of a lamp is a square tile of one atlas.
#ifndef PLATEAU_LAMPS
#define PLATEAU_LAMPS

#include "slices.glsl"
#include "surface.glsl"

struct PlateauLamp {
    float halfWidth, side, depthStep;
    float depth; // the near plane or, when orthographic, the range
    bool cube, orthographic;
    uvec4 corners;
    uvec2 lastCorners;
};

// One bilinear comparison of a point in the lamp's axes, moved by some texels within its tile.
float plateauLampTap(PlateauLamp lamp, vec3 p, vec2 texels) {
    vec3 size = abs(p);
    uvec2 corners = lamp.corners.xy;
    if (lamp.cube && size.z < max(size.x, size.y)) {
        corners = size.x >= size.y ? lamp.corners.zw : lamp.lastCorners;
        p = size.x >= size.y ? p.yzx : p.zxy;
    }
    bool backwards = lamp.cube && p.z < 0.0;
    uint corner = backwards ? corners.y : corners.x;
    if (backwards) p.yz = -p.yz;
    float perspective = lamp.orthographic ? 1.0 : 1.0 / max(p.z, lamp.depth);
    float depth = lamp.orthographic ? 0.5 - 0.5 * p.z / lamp.depth : lamp.depth * perspective;
    vec2 within = clamp((0.5 + 0.5 * p.xy * perspective / lamp.halfWidth) * lamp.side + texels, 1.0, lamp.side - 1.0);
    // The atlas has one mip, so it does not matter that a neighbouring pixel may skip this.
    vec2 uv = (vec2(corner & 0xffffu, corner >> 16u) + within) / float(textureSize(lampShadows, 0).x);
    return texture(lampShadows, vec4(uv, 0.0, min(depth + lamp.depthStep, 1.0)));
}

// How far a position lies from the centre of its pixel, up to one pixel. Where a triangle covers only part of a pixel,
// lavapipe corrects such a position for the perspective at the centre, which takes it as far off its surface.
float plateauPixelsOffCentre(vec3 position) {
    vec4 clip = view.toClip * vec4(position, 1.0);
    vec2 pixel = view.viewport.xy + (0.5 + 0.5 * clip.xy / max(clip.w, 1e-20)) * view.viewport.zw;
    vec2 off = min(abs(pixel - gl_FragCoord.xy), 1.0);
    return view.perspective * min(length(off), 1.0);
}

// The share of a light that reaches a position: 0 in full shadow. The lamp's place is relative to the camera, as the position is.
float plateauLampVisibility(uint light, vec3 place, vec3 position, vec3 normal) {
    uint at = lightData[view.lampLayout.x + light / 4u][light % 4u];
    if (at == 0u) return 1.0;
    vec4 right = plateauLightData(at), down = plateauLightData(at + 1u), forward = plateauLightData(at + 2u);
    uvec4 tile = lightData[at + 3u];
    PlateauLamp lamp = PlateauLamp(right.w, uintBitsToFloat(tile.x), uintBitsToFloat(tile.y), down.w, tile.z != 0u, tile.w != 0u, lightData[at + 4u], lightData[at + 5u].xy);
    mat3 axes = mat3(right.xyz, down.xyz, forward.xyz);
    vec3 p = (position - place) * axes, size = abs(p);
    if (lamp.orthographic && dot(p, p) > lamp.depth * lamp.depth) return 1.0;

    // The shadow map holds the mesh, and knows nothing of the bends that a map or a decal gives its normal.
    if (!IS_FLAT) {
        normal = (dot(inNormal, normal) < 0.0 ? -inNormal : inNormal) + 1e-12 * normal;
        normal *= inversesqrt(max(dot(normal, normal), 1e-37));
    }
    // These span the pixel on the surface, so that the taps also smooth an edge that is finer than the picture.
    float pixel = 2.0 * view.halfHeight / view.viewport.w * mix(1.0, abs(dot(position, view.forward)), view.perspective);
    vec3 toEye = plateauToEye(position), slide = toEye / max(dot(normal, toEye), 0.25);
    vec3 across = view.right - slide * dot(normal, view.right), up = view.up - slide * dot(normal, view.up);
    across -= normal * dot(normal, across);
    up -= normal * dot(normal, up);
    // However large the pixel, no tap may reach through a wall.
    const float widestMetres = 0.25;
    float spread = min(pixel, widestMetres * inversesqrt(max(max(dot(across, across), dot(up, up)), 1.0)));
    across = spread * across * axes;
    up = spread * up * axes;

    // Stepping off the surface by about a texel keeps it from shading itself. Texels widen with the distance.
    float distance = lamp.cube ? max(size.x, max(size.y, size.z)) : size.z;
    float texel = 2.0 * lamp.halfWidth / lamp.side * (lamp.orthographic ? 1.0 : distance);
    vec3 n = normal * axes, away = lamp.orthographic ? vec3(0.0, 0.0, 1.0) : p * inversesqrt(max(dot(p, p), 1e-20));
    float facing = dot(n, away);
    p += n * (1.5 * texel * sqrt(max(1.0 - facing * facing, 0.1)) + 0.15 * spread + pixel * plateauPixelsOffCentre(position));
    p -= away * (0.25 * texel + 1e-6 * (distance + length(position)));

    // Where texels are larger than pixels, four taps a texel apart make a 3×3 tent.
    vec3 first = 0.375 * across + 0.125 * up, second = 0.375 * up - 0.125 * across;
    float lit = plateauLampTap(lamp, p + first, vec2(0.5, 0.5)) + plateauLampTap(lamp, p - first, vec2(-0.5, -0.5)) +
                plateauLampTap(lamp, p + second, vec2(-0.5, 0.5)) + plateauLampTap(lamp, p - second, vec2(0.5, -0.5));
    return mix(1.0, 0.25 * lit, forward.w);
}

#endif
