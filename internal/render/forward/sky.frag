#version 450
#include "plateau/v2/air.glsl"
#include "plateau/v2/tone.glsl"

layout(location = 0) in vec2 inClip;
layout(location = 0) out vec4 outColor;

void main() {
    vec3 across = inClip.x * view.halfWidth * view.right - inClip.y * view.halfHeight * view.up;
    vec3 direction = normalize(view.forward + view.perspective * across);
    vec3 light = reflectedSky(direction, 0.0);

    // The disc is far dimmer than a real sun's, which no display could show, and has a glow around it.
    float towards = dot(direction, view.toSun);
    float disc = smoothstep(view.sunDiscCosine - 0.00008, view.sunDiscCosine, towards);
    float glow = 0.02 * pow(max(towards, 0.0), 8.0) + 0.1 * pow(max(towards, 0.0), 256.0);
    light += view.sunLight * (8.0 * disc + glow) * smoothstep(-0.02, 0.01, direction.y);

    // The fog hides the horizon as much as it would land 10 km away, and clears overhead.
    if (HAS_FOG) light = mix(view.fogLight, light, max(smoothstep(0.0, 0.12, direction.y), exp(-1e4 * view.fogDensity)));
    outColor = vec4(toneMap(light, TONE_MAP), 1.0);
}
