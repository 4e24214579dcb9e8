#version 450
// Averages the search over the 3×3 pixels in which its pattern repeats, as far as they lie on one
// surface. It writes the open share and the distance, by which a surface finds its own pixels.
#include "depth.glsl"

layout(location = 0) out vec2 outOcclusion;

layout(set = 0, binding = 1) uniform sampler2D searched;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = depthAt(pixel);
    outOcclusion = vec2(1.0, NOWHERE);
    if (depth <= 0.0) return;
    vec3 position = positionOf(pixel, depth), normal = texelFetch(searched, pixel, 0).xyz;
    float tolerance = metresPerPixel(position) + 2.0 * distanceError(depth);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        ivec2 at = clamp(pixel + ivec2(i % 3, i / 3) - 1, first, last);
        vec4 other = texelFetch(searched, at, 0);
        float level = clamp(1.5 - abs(dot(positionAt(at) - position, normal)) / tolerance, 0.0, 1.0);
        sum += vec2(other.w, 1.0) * (i == 4 ? 1.0 : level * smoothstep(0.3, 0.8, dot(other.xyz, normal)));
    }
    outOcclusion = vec2(sum.x / sum.y, position.z);
}
