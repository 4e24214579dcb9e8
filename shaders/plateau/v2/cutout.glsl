// Reads the base colour of a material that masks or blends. Include fragment.glsl, not this.
#ifndef PLATEAU_CUTOUT
#define PLATEAU_CUTOUT

// The bilinear filter of the first mip, with each texel's colour weighted by its alpha.
vec3 plateauWeightedColor(vec2 uv, vec2 size) {
    vec2 at = uv * size - 0.5, f = fract(at), corner = (floor(at) + 1.0) / size;
    vec4 weights = textureGather(baseColorMap, corner, 3) * vec4(1.0 - f.x, f.x, f.x, 1.0 - f.x) * vec4(f.y, f.y, 1.0 - f.y, 1.0 - f.y);
    mat3x4 colors = mat3x4(textureGather(baseColorMap, corner, 0), textureGather(baseColorMap, corner, 1), textureGather(baseColorMap, corner, 2));
    return weights * colors / max(dot(weights, vec4(1.0)), 1e-8);
}

// A threshold that is spread evenly between 0 and 1 over cells of about a pixel. The cells are fixed
// to the texture, so the pattern moves with the surface, and cards that overlap hide more than one
// does. A texture that is only a few cells wide has too few thresholds, and takes the screen's.
float plateauDither(vec2 uv, vec2 uvPerPixel) {
    vec2 cells = exp2(-floor(log2(max(uvPerPixel, 1e-6)) + 0.5));
    uvec2 cell = uvec2(ivec2(floor(cells.x * cells.y < 16.0 ? gl_FragCoord.xy : uv * cells)));
    // The factors are 2³² over the plastic number and over its square, which give the R2 sequence.
    return (float((cell.x * 3242174889u + cell.y * 2447445414u) >> 24) + 0.5) / 256.0;
}

// The coverage that a mask needs to be drawn. Where coverage changes by much within two pixels, this
// is the edge of a shape that the screen resolves, which is cut cleanly instead of dithered.
float plateauThreshold(vec2 uv, vec2 dx, vec2 dy, float coverage) {
    if (coverage <= 0.0 || coverage >= 1.0) return 0.5;
    float least = coverage, most = coverage;
    for (int i = 0; i < 4; i++) {
        float beside = textureGrad(texture3, uv + (i < 2 ? dx : dy) * (i % 2 == 0 ? 2.0 : -2.0), dx, dy).a;
        least = min(least, beside);
        most = max(most, beside);
    }
    return mix(plateauDither(uv, max(abs(dx), abs(dy))), 0.25 * (1.0 + least + most), smoothstep(0.4, 0.7, most - least));
}

// plateauCutout reads the base colour map so that transparent texels give no colour, and so that a
// mask covers as much from afar as from near by. The map's alpha will be multiplied by opacity.
vec4 plateauCutout(vec2 uv, float opacity) {
    uint flags = branchOn(material.flags);
    vec2 size = vec2(textureSize(baseColorMap, 0)), dx = dFdx(uv), dy = dFdy(uv);
    float minified = 0.5 * log2(clamp(max(dot(dx * size, dx * size), dot(dy * size, dy * size)), 1.0, 4.0));
    bool ownMips = (flags & MATERIAL_CUTOUT_MIPS) != 0u;
    vec4 near, far = vec4(0.0);
    if (ownMips) {
        near = textureLod(baseColorMap, uv, 0.0);
        far = texture(texture3, uv);
    } else {
        near = texture(baseColorMap, uv);
    }
    if (!IS_SHADOW_PASS && (flags & MATERIAL_SMOOTH_ALPHA) != 0u) {
        float share = ownMips || (flags & MATERIAL_PLAIN_MIPS) == 0u ? 1.0 : 1.0 - minified;
        if (share > 0.0 && !(ownMips && minified >= 1.0) && near.a > 0.0 && near.a < 1.0) near.rgb = mix(near.rgb, plateauWeightedColor(uv, size), share);
    }
    if (!ownMips || minified <= 0.0) return near;

    // The cut-out mips are premultiplied. A mask's hold the share of texels that pass its cutoff.
    if (IS_MASKED) near.a = step(material.alphaCutoff, near.a * opacity);
    vec4 texel = mix(vec4(near.rgb * near.a, near.a), far, minified);
    return vec4(texel.rgb / max(texel.a, 1e-6), IS_MASKED ? step(plateauThreshold(uv, dx, dy, texel.a), texel.a) : texel.a);
}

#endif
