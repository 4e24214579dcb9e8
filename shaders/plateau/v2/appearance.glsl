// Applies an actor's flash, opacity and outline. Include fragment.glsl, not this.
#ifndef PLATEAU_APPEARANCE
#define PLATEAU_APPEARANCE

vec3 plateauFlash() {
    return vec3(unpackHalf2x16(inInstanceData.y), unpackHalf2x16(inInstanceData.z).x);
}

float plateauOpacity() {
    return unpackHalf2x16(inInstanceData.z).y;
}

// The pixel's entry in an ordered dither, between 0 and 1. It depends on no surface, so all the
// surfaces of an actor leave out the same samples, and the nearest one hides the others.
float plateauFadeThreshold() {
    uvec2 p = uvec2(gl_FragCoord.xy + view.fadePattern.xy);
    if (branchOn(view.fadePattern.z) > 0.0) {
        // Temporal anti-aliasing keeps only colours that it finds within 3×3 pixels, so each such block has every rank.
        const uint ranks[9] = uint[](0u, 7u, 3u, 6u, 5u, 2u, 4u, 1u, 8u);
        return mix(0.001, 0.999, fract(float(ranks[p.x % 3u + p.y % 3u * 3u]) / 9.0 + view.fadePattern.z));
    }
    // This is a Bayer matrix of 8×8.
    p.x ^= p.y;
    uint rank = (p.x & 1u) << 5 | (p.y & 1u) << 4 | (p.x & 2u) << 2 | (p.y & 2u) << 1 | (p.x & 4u) >> 1 | (p.y & 4u) >> 2;
    return (float(rank) + 0.5) / 64.0;
}

// plateauFade leaves out the share of an opaque surface that its actor's opacity lacks.
void plateauFade() {
    // A depth prepass has whichever of the surface and what is behind it shows more, since a pattern would make noise.
    float threshold = IS_DEPTH_PASS ? 0.5 : plateauFadeThreshold();
#ifdef PLATEAU_SAMPLE_MASK
    if (!IS_DEPTH_PASS && !IS_SHADOW_PASS) {
        int kept = int(plateauOpacity() * view.fadePattern.w + 1.0 - threshold);
        if (kept == 0) discard;
        gl_SampleMask[0] = kept >= 31 ? -1 : (1 << kept) - 1;
        return;
    }
#endif
    if (plateauOpacity() < threshold) discard;
}

// The texel of the outline pass's mask. internal/render/outline/mask.glsl reads it.
vec4 plateauOutlineTexel() {
    const uint noLine = 0x20000000u;
    // The slack keeps a surface that rests on another from counting as behind it.
    bool hidden = texelFetch(opaqueDepth, ivec2(gl_FragCoord.xy), 0).r > gl_FragCoord.z * 1.00001 + view.depthSlack.y;
    uint line = hidden && inInstanceData.w == 0u ? min(inInstanceData.y, noLine) : inInstanceData.y;
    return vec4(uintBitsToFloat(uvec2(line, hidden ? inInstanceData.z : 0u)), 0.0, 0.0);
}

#endif
