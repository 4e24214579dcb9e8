// What the two steps that widen the mask share.
//
// A texel of the mask has a word for the line and one for the silhouette, each 0 where there is none.
// Otherwise it is BIAS, which makes it an ordinary float, plus 6 bits of width or alpha above 24 of sRGB.
#include "plateau/v2/branch.glsl"

layout(set = 0, binding = 0) uniform sampler2D mask;

layout(push_constant) uniform Outline {
    ivec2 first, last; // the pixels of the mask that matter
    ivec2 corner;      // of the view within its target
    uint reach;        // of the widest line, in pixels
};

const uint BIAS = 0x20000000u;

// The radius around a texel at which its line has faded out, or 0 if it draws none.
float radiusOf(uint line) {
    uint quarters = (max(line, BIAS) - BIAS) >> 24;
    return quarters == 0u ? 0.0 : 0.25 * float(quarters) + 1.0;
}

// How far a point is within a line's radius, as a difference of squares. That is a sum over the axes,
// so the texel for which it is greatest can be found along one axis and then along the other.
float powerOf(uint line, vec2 apart) {
    return radiusOf(line) * radiusOf(line) - dot(apart, apart);
}
