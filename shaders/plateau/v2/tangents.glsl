// Directions that a map gives in tangent space. Include fragment.glsl, not this.
#ifndef PLATEAU_TANGENTS
#define PLATEAU_TANGENTS

vec3 safeNormalize(vec3 v) {
    // Scaling first keeps the square from underflowing on a tiny model.
    v /= max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-37));
    return v * inversesqrt(max(dot(v, v), 1e-8));
}

// bendNormal applies a tangent-space normal that was read at uv to the front face's normal.
vec3 bendNormal(vec3 normal, vec3 bent, vec2 uv) {
    // Without tangents, the frame is the directions in which u rises and v falls across this triangle.
    vec3 acrossY = cross(dFdy(inPosition), normal), acrossX = cross(normal, dFdx(inPosition));
    vec2 dx = dFdx(uv), dy = dFdy(uv);
    // With several samples, neighbouring centroids can lie in any order, so gl_FrontFacing cannot give this sign.
    float facing = dot(safeNormalize(dFdx(inPosition)), safeNormalize(acrossY)) < 0.0 ? -1.0 : 1.0;
    vec3 tangent = facing * safeNormalize(acrossY * dx.x + acrossX * dy.x);
    vec3 bitangent = -facing * safeNormalize(acrossY * dx.y + acrossX * dy.y);
    if (HAS_ALL_MAPS && inTangent.w != 0.0) {
        tangent = safeNormalize(inTangent.xyz - normal * dot(normal, inTangent.xyz));
        bitangent = cross(normal, tangent) * sign(inTangent.w);
    }
    return safeNormalize(mat3(tangent, bitangent, normal) * bent + 1e-12 * normal);
}

vec3 plateauDecodeNormal(vec3 texel, bool signed, bool twoChannels) {
    if (!signed) texel = 2.0 * texel - 1.0;
    if (twoChannels) texel.z = sqrt(max(1.0 - dot(texel.xy, texel.xy), 0.0));
    return texel;
}

// Tangents follow the mesh's own UVs, so a map's slopes must turn and mirror with the rows of its transform.
vec2 plateauTurn(vec2 slopes, vec4 rows) {
    if (inTangent.w == 0.0) return slopes;
    return slopes.x * safeNormalize(vec3(rows.x, -rows.y, 0.0)).xy + slopes.y * safeNormalize(vec3(-rows.z, rows.w, 0.0)).xy;
}

#endif
