// The shadows of lamps. Each face of a lamp is a square tile of one atlas.
#ifndef PLATEAU_LAMPS
#define PLATEAU_LAMPS

#include "slices.glsl"
#include "surface.glsl"

// How far a position may lie off its surface, in metres. Where a triangle covers only part of a pixel, the position is
// sampled away from the pixel's centre, and lavapipe then corrects it for the perspective at the centre.
float plateauPositionError(vec3 position) {
    float distance = dot(position, view.forward);
    float fromCentre = length(position - view.pixelToRay * vec3(gl_FragCoord.xy, 1.0) * distance);
    return view.perspective * min(fromCentre, abs(distance) * 2.0 * view.halfHeight / view.viewport.w);
}

// The share of a light that reaches a position: 0 in full shadow. The lamp's place is relative to the camera, as the position is.
float plateauLampVisibility(uint light, vec3 lamp, vec3 position, vec3 normal) {
    uint at = lightData[view.lampLayout.x + light / 4u][light % 4u];
    if (at == 0u) return 1.0;
    vec4 right = plateauLightData(at), down = plateauLightData(at + 1u), forward = plateauLightData(at + 2u);
    uvec4 tile = lightData[at + 3u];
    float halfWidth = right.w, side = uintBitsToFloat(tile.x), depthStep = uintBitsToFloat(tile.y);
    bool cube = tile.z != 0u, orthographic = tile.w != 0u;
    mat3 axes = mat3(right.xyz, down.xyz, forward.xyz);
    vec3 p = (position - lamp) * axes, size = abs(p);

    // Stepping off the surface by about a texel keeps it from shading itself. Texels widen with the distance.
    float distance = cube ? max(size.x, max(size.y, size.z)) : size.z;
    float texel = 2.0 * halfWidth / side * (orthographic ? 1.0 : distance);
    vec3 away = orthographic ? vec3(0.0, 0.0, 1.0) : p * inversesqrt(max(dot(p, p), 1e-20));
    vec3 n = normal * axes;
    float facing = dot(n, away);
    p += n * (1.5 * texel * sqrt(max(1.0 - facing * facing, 0.1)) + plateauPositionError(position));
    p -= away * (0.25 * texel + 1e-6 * (distance + length(position)));

    uint face = 0u;
    if (cube) {
        size = abs(p);
        if (size.z < max(size.x, size.y)) {
            face = size.x >= size.y ? 2u : 4u;
            p = size.x >= size.y ? p.yzx : p.zxy;
        }
        if (p.z < 0.0) {
            face++;
            p.yz = -p.yz;
        }
    }
    if (orthographic && dot(p, p) > down.w * down.w) return 1.0;
    float perspective = orthographic ? 1.0 : 1.0 / max(p.z, down.w);
    float depth = min((orthographic ? 0.5 - 0.5 * p.z / down.w : down.w * perspective) + depthStep, 1.0);
    uint corner = lightData[at + 4u + face / 4u][face % 4u];
    vec2 within = clamp((0.5 + 0.5 * p.xy * perspective / halfWidth) * side, 1.5, side - 1.5);

    // Four bilinear comparisons a texel apart make a 3×3 tent. The atlas has one mip, so it does not
    // matter that a neighbouring pixel may skip them.
    float scale = 1.0 / float(textureSize(lampShadows, 0).x);
    vec2 uv = (vec2(corner & 0xffffu, corner >> 16u) + within) * scale, step = vec2(0.5, -0.5) * scale;
    float lit = texture(lampShadows, vec3(uv + step.xx, depth)) + texture(lampShadows, vec3(uv + step.xy, depth)) +
                texture(lampShadows, vec3(uv + step.yx, depth)) + texture(lampShadows, vec3(uv + step.yy, depth));
    return mix(1.0, 0.25 * lit, forward.w);
}

#endif
