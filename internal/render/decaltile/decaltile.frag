#version 450
#include "plateau/v2/branch.glsl"

// Stretches a texture over a tile. It filters by hand, so that texels are converted before they are mixed.
layout(location = 0) out vec4 outColor;

layout(set = 0, binding = 0) uniform sampler2D source;

layout(push_constant) uniform Tile {
    vec2 corner, size;
    uint conversion;
};

const uint PREMULTIPLY = 1u, FROM_SIGNED = 2u, DERIVE_Z = 4u;

vec4 converted(ivec2 at) {
    vec4 texel = texelFetch(source, clamp(at, ivec2(0), textureSize(source, 0) - 1), 0);
    texel = mix(texel, vec4(0.0), isnan(texel));
    uint how = branchOn(conversion);
    if ((how & FROM_SIGNED) != 0u) texel.xyz = 0.5 * texel.xyz + 0.5;
    texel = clamp(texel, 0.0, 1.0);
    if ((how & DERIVE_Z) != 0u) {
        vec2 slope = 2.0 * texel.xy - 1.0;
        texel.z = 0.5 + 0.5 * sqrt(max(1.0 - dot(slope, slope), 0.0));
    }
    if ((how & PREMULTIPLY) != 0u) texel.rgb *= texel.a;
    return texel;
}

void main() {
    vec2 at = (gl_FragCoord.xy - corner) * (vec2(textureSize(source, 0)) / size) - 0.5, along = fract(at);
    ivec2 first = ivec2(floor(at));
    outColor = mix(mix(converted(first), converted(first + ivec2(1, 0)), along.x),
                   mix(converted(first + ivec2(0, 1)), converted(first + ivec2(1, 1)), along.x), along.y);
}
