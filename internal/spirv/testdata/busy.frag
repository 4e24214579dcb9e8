#version 450
// Uses much of what GLSL offers a fragment shader, and reads the varyings of busy.vert.
#extension GL_EXT_control_flow_attributes : require
#include "plateau/v1/fragment.glsl"

struct Pair { vec2 a; float b; };

layout(location = 6) noperspective in vec2 inFlow;
layout(location = 6, component = 2) noperspective in float inWet;
layout(location = 7) flat in ivec2 inCell;
layout(location = 8) in mat2 inTurn;
layout(location = 10) centroid in float inHeights[2];
layout(location = 12) in Extra { Pair pair; flat uint index; } extra;
layout(depth_less) out float gl_FragDepth;

const vec3 tints[3] = vec3[](vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0));
float total = 0.0;

vec4 sampled(sampler2D map, vec2 uv) {
    return texture(map, uv, 0.5) + textureGrad(map, uv, dFdxFine(uv), dFdyCoarse(uv)) + textureOffset(map, uv, ivec2(1, -1)) +
           textureProj(map, vec3(uv, 2.0)) + textureProjLod(map, vec3(uv, 2.0), 1.0) + textureGather(map, uv, 1) +
           texelFetchOffset(map, ivec2(uv), 0, ivec2(1)) + vec4(textureQueryLod(map, uv), textureQueryLevels(map), textureSize(map, 0).x);
}

bool search(float wanted, out int found) {
    for (int i = 0; i < inCell.x; i++) {
        int k = 0;
        do {
            if (k == inCell.y) continue;
            if (material.params[k & 7].x > wanted) { found = k; return true; }
            if (total > 9.0) break;
            total += 1.0;
        } while (++k < 8 && total < 20.0);
        switch (i) {
        case 0: total *= 2.0;
        case 1: total += 1.0; break;
        case 2: case 3: continue;
        case 4: if (total > 3.0) break; return false;
        default: if (wanted < 0.0) discard;
        }
    }
    while (true) {
        if (total > wanted) return false; else break;
    }
    found = 0;
    return total > 1.0 || isnan(wanted) && !isinf(total);
}

float bits(uint x, int y) {
    uint carry, high, low;
    umulExtended(uaddCarry(x, 7u, carry), usubBorrow(x, 3u, carry), high, low);
    x = bitfieldInsert(bitfieldReverse(high), bitfieldExtract(low, 1, 3), 2, 4) ^ ~x % 5u;
    y = clamp(abs(y) * sign(y) - findMSB(y) + bitCount(x), min(y, 1), max(y >> 1, -y / 3 % 2));
    int exponent;
    float whole, fraction = modf(frexp(intBitsToFloat(y), exponent), whole);
    return ldexp(fma(whole, fraction, 1.0), exponent) + unpackUnorm4x8(x + packSnorm4x8(inColor)).y + mod(fwidth(whole), 2.0);
}

void main() {
    Surface s = readSurface();
    int found;
    if (search(inWet, found)) s.baseColor *= tints[found % 3];
    [[unroll]] for (int i = 0; i < 2; i++) s.roughness *= inHeights[i];
    vec2 uv = inTurn * inFlow + extra.pair.a * inTurn + gl_PointCoord;
    s.emissive = sampled(texture2, uv).rgb + texture(array1, vec3(uv, extra.pair.b)).rgb + bits(extra.index, found);
    s.normal = faceforward(s.normal, refract(view.forward, s.normal, 0.7), mix(s.normal, view.up, lessThan(s.normal, view.up)));
    s.emissive[found] = atan(uv.y, uv.x) + distance(uv, inFlow) + textureGather(shadowMap, vec3(uv, 0.0), 0.5).x;
    if (any(equal(inCell, ivec2(3))) != all(not(bvec2(uv)))) s.alpha = 0.5;
    gl_FragDepth = 0.5 * gl_FragCoord.z;
    writeColor(shade(s) + colorBehind(gl_FragCoord.xy) / distanceBehind(gl_FragCoord.xy), s.alpha);
}
