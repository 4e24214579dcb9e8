// Reads the factors and maps of a material's extensions. Include fragment.glsl, not this.
#ifndef PLATEAU_EXTENSIONS
#define PLATEAU_EXTENSIONS

#include "layers.glsl"
#include "tangents.glsl"

bool hasFlag(uint flag) {
    return (branchOn(material.flags) & flag) != 0u;
}

// Whether a core map's slot holds that map. It may hold an extension's in place of white.
bool plateauOwnsSlot(uint slot) {
    return !HAS_EXTENSION_MAPS || (branchOn(material.borrowedSlots) & (1u << slot)) == 0u;
}

#ifdef PLATEAU_CORE_ONLY
void plateauReadExtensions(inout Surface s, vec3 normal, float side) {}
#else
vec4 plateauSlotTexel(uint slot, vec2 uv) {
    switch (slot) {
    case 0u: return texture(baseColorMap, uv);
    case 1u: return texture(metallicRoughnessMap, uv);
    case 2u: return texture(normalMap, uv);
    case 3u: return texture(occlusionMap, uv);
    case 4u: return texture(emissiveMap, uv);
    case 5u: return texture(texture0, uv);
    case 6u: return texture(texture1, uv);
    case 7u: return texture(texture2, uv);
    default: return texture(texture3, uv);
    }
}

// A texel that holds a direction, with where it was read and the linear part of its map's transform.
struct PlateauDirection {
    vec3 value;
    vec2 uv;
    vec4 turn;
};

// The normal is the front face's, before any map bends it.
void plateauReadExtensions(inout Surface s, vec3 normal, float side) {
    // The vertex stage gives the instance's scale as the length of the normal.
    float thickness = HAS_TRANSMISSION ? material.thickness * length(inNormal) : 0.0;
    Extensions e = Extensions(material.clearcoat, material.clearcoatRoughness, side * normal, material.sheenColor, material.sheenRoughness,
                              material.specularColor, material.specularStrength, material.ior,
                              material.transmission, thickness, material.dispersion, material.absorption,
                              material.iridescence, material.iridescenceIOR, material.iridescenceThickness.y, material.anisotropy, vec3(0.0));
    const vec4 unturned = vec4(1.0, 0.0, 0.0, 1.0);
    PlateauDirection coat = PlateauDirection(vec3(0.0), inUV.xy, unturned);
    PlateauDirection grain = PlateauDirection(vec3(1.0, 0.5, 1.0), material.uvRows[4].w > 0.0 ? inUV.zw : inUV.xy, unturned);
    for (uint i = 0u; HAS_EXTENSION_MAPS && i < branchOn(material.listedMaps); i++) {
        vec4 u = material.mapRows[2u * i], v = material.mapRows[2u * i + 1u];
        vec3 set = vec3(u.w > 0.0 ? inUV.zw : inUV.xy, 1.0);
        vec2 uv = vec2(dot(u.xyz, set), dot(v.xyz, set));
        vec4 texel = plateauSlotTexel(uint(v.w) & 15u, uv);
        // These are the numbers of the maps in internal/asset.
        uint map = uint(v.w) >> 4;
        if (map == 3u) s.occlusion = mix(1.0, texel.r, material.occlusionStrength);
        if (map == 4u) s.emissive *= texel.rgb;
        if (map == 5u) e.transmission *= texel.r;
        if (map == 6u) e.clearcoat *= texel.r;
        if (map == 7u) e.sheenColor *= texel.rgb;
        if (map == 8u) grain = PlateauDirection(texel.rgb, uv, vec4(u.xy, v.xy));
        if (map == 9u) e.iridescence *= texel.r;
        if (map == 10u) e.specularColor *= texel.rgb;
        if (map == 11u) e.specularStrength *= texel.a;
        if (map == 12u) coat = PlateauDirection(texel.rgb, uv, vec4(u.xy, v.xy));
        if (map == 13u) e.iridescenceThickness = mix(material.iridescenceThickness.x, material.iridescenceThickness.y, texel.g);
        if (map == 14u) e.thickness *= texel.g;
        if (map == 15u) e.clearcoatRoughness *= texel.g;
        if (map == 16u) e.sheenRoughness *= texel.a;
    }
    if (HAS_CLEARCOAT && HAS_EXTENSION_MAPS && hasFlag(MATERIAL_COAT_NORMAL_MAP)) {
        vec3 bent = plateauDecodeNormal(coat.value, hasFlag(MATERIAL_COAT_NORMALS_SIGNED), hasFlag(MATERIAL_COAT_NORMALS_XY));
        e.clearcoatNormal = side * bendNormal(normal, vec3(plateauTurn(bent.xy, coat.turn) * material.clearcoatNormalScale, bent.z), coat.uv);
    }
    if (HAS_ANISOTROPY) {
        vec2 along = 2.0 * grain.value.xy - 1.0, turn = material.anisotropyTurn;
        along = along.x * turn + along.y * vec2(-turn.y, turn.x);
        e.anisotropyDirection = bendNormal(normal, vec3(plateauTurn(along, grain.turn), 0.0), grain.uv);
        e.anisotropy *= grain.value.z;
    }
    extensions = e;
}
#endif

#endif
