#version 450
#include "plateau/v2/air.glsl"
#include "plateau/v2/tone.glsl"
#include "plateau/v2/volumes.glsl"

layout(location = 0) centroid in vec3 inPosition;
layout(location = 1) centroid in vec2 inUV;
layout(location = 2) centroid in vec4 inColor;
layout(location = 0) out vec4 outColor;

layout(set = 1, binding = 0) uniform sampler2D sprite;

layout(push_constant) uniform Batch {
    float softness; // it fades out over this distance in front of the opaque scene
    uint additive, lit;
};

void main() {
    vec4 color = inColor * texture(sprite, inUV);
    // Smoke and dust scatter light from all sides, so they take its mean and have no normal.
    if (branchOn(lit) != 0u) {
        // They read no shadow map, so within a volume they get as much of the sun as of the sky around it.
        PlateauBounce bounce = plateauBounce(inPosition, vec3(0.0), view.toSun, vec3(0.0));
        float sun = 1.0 - bounce.share + clamp(bounce.sky, 0.0, bounce.share);
        color.rgb *= bounce.diffuse + (1.0 - bounce.share) * diffuseSky(vec3(0.0, 1.0, 0.0)) + view.sunLight * (sun * 0.5 / PI);
    }
    if (branchOn(softness) > 0.0) color.a *= clamp((distanceBehind(gl_FragCoord.xy) - dot(inPosition, view.forward)) / softness, 0.0, 1.0);
    color.a = clamp(color.a, 0.0, 1.0);
    float covering = 1.0 - float(additive);
    vec3 light = toneMap(mix(covering * view.fogLight, toneMap(color.rgb, 0u), fogClearness(inPosition)), 0u) * color.a;
    outColor = vec4(mix(min(light, PLATEAU_MOST_ADDED), light, covering), covering * color.a);
}
