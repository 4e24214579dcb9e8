#version 450
// One work group sorts a grid of a view's pixels into a histogram of stops, and moves the gain towards
// the one that makes their mean a middle grey.
#include "plateau/v2/exact.glsl"

const uint BINS = 128u, GRID = 128u;
layout(local_size_x = BINS) in;

layout(binding = 0) uniform sampler2D light;
layout(binding = 1, r32f) uniform image2D gain;

layout(push_constant) uniform Adapt {
    vec2 size; // of the view within its image, in pixels
    float minStops, maxStops;
    float mostUp, mostDown; // in stops, for this frame
    float ease;             // the share of the way that this frame may go
    uint hasHistory;
};

const float DARKEST = -20.0, BINS_PER_STOP = 3.5, MIDDLE_GREY = 0.18;
// The darkest and the brightest pixels are left out, so that neither a shadow nor a lamp sways the result.
const float LOW_SHARE = 0.3, HIGH_SHARE = 0.95;

shared uint bins[BINS];

void main() {
    uint column = gl_LocalInvocationID.x;
    bins[column] = 0u;
    barrier();
    for (uint row = 0u; row < GRID; row++) {
        vec4 c = texelFetch(light, ivec2((vec2(column, row) + 0.5) / float(GRID) * size), 0);
        // A pixel counts by how much of the background it covers, and not if its colour is exact.
        // It is shared between two bins, so that the result has no steps.
        float luma = dot(c.rgb, vec3(0.2126, 0.7152, 0.0722)) / max(c.a, 1e-3);
        if (c.a > 0.0 && luma >= 0.0) {
            float bin = min((log2(max(luma, exp2(DARKEST))) - DARKEST) * BINS_PER_STOP, float(BINS) - 1.001);
            float weight = 256.0 * (min(c.a, 1.0) - plateauExactShare(c.a));
            atomicAdd(bins[uint(bin)], uint(weight * (1.0 - fract(bin)) + 0.5));
            atomicAdd(bins[uint(bin) + 1u], uint(weight * fract(bin) + 0.5));
        }
    }
    barrier();
    if (column != 0u) return;

    float total = 0.0, below = 0.0, sum = 0.0;
    for (uint i = 0u; i < BINS; i++) total += float(bins[i]);
    for (uint i = 0u; i < BINS; i++) {
        float above = below + float(bins[i]);
        sum += float(i) * max(min(above, HIGH_SHARE * total) - max(below, LOW_SHARE * total), 0.0);
        below = above;
    }
    float mean = DARKEST + sum / max((HIGH_SHARE - LOW_SHARE) * total, 1e-6) / BINS_PER_STOP;

    // Adding the column hides the uniform from the compiler, as branchOn does.
    bool adapts = hasHistory + column != 0u;
    float stops = adapts ? log2(imageLoad(gain, ivec2(0)).r) : 0.0;
    float change = clamp(total > 0.0 ? log2(MIDDLE_GREY) - mean : stops, minStops, maxStops) - stops;
    stops += adapts ? clamp(ease * change, -mostDown, mostUp) : change;
    imageStore(gain, ivec2(0), vec4(exp2(clamp(stops, minStops, maxStops))));
}
