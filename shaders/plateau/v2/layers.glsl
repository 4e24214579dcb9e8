// How glTF's material extensions change the response of a surface. Include fragment.glsl, not this.
#ifndef PLATEAU_LAYERS
#define PLATEAU_LAYERS

#include "film.glsl"
#include "surface.glsl"

// The factors of the extensions, times their maps. readSurface fills them in, and shade reads those of
// the extensions that the material has. A direction that is left at zero is the surface's normal, or none.
struct Extensions {
    float clearcoat, clearcoatRoughness;
    vec3 clearcoatNormal;
    vec3 sheenColor;
    float sheenRoughness;
    vec3 specularColor;
    float specularStrength, ior;
    float transmission, thickness, dispersion; // The thickness is in metres.
    vec3 absorption;                           // per metre
    float iridescence, iridescenceIOR, iridescenceThickness;
    float anisotropy;
    vec3 anisotropyDirection;
};

Extensions extensions = Extensions(0.0, 0.0, vec3(0.0), vec3(0.0), 0.0, vec3(1.0), 1.0, 1.5, 0.0, 0.0, 0.0, vec3(0.0), 0.0, 1.3, 400.0, 0.0, vec3(0.0));

// What the extensions add to a Response, worked out once for all lights.
struct PlateauLayers {
    Response coat;
    float coatRoughness;
    float underCoat, underSheen; // the shares of the light that each layer lets through
    vec3 sheen;
    float sheenRoughness, sheenAlbedo;
    vec3 tangent, bitangent;
    vec2 alphas;     // the roughness along each of those, squared
    vec3 transmitted; // the colour that takes the place of diffuse light
    float blur;       // the share of the roughness that refraction shows
} plateauLayers;

// The share of the light that GGX loses by counting only one bounce between microfacets. This is a
// minimax fit to the lobe's integral, and gives what is kept to within 0.6%.
float plateauLostLight(float nv, float alpha) {
    const mat4 fit = mat4(-0.1678, 2.9359, -5.8637, 3.1673, -0.7817, 0.0206, 4.1151, -3.5773,
                          11.9350, -29.3881, 23.8693, -6.0595, -4.6976, 9.3378, -3.7562, -1.0674);
    float t = alpha / (nv + alpha);
    vec4 k = fit[0] + alpha * (fit[1] + alpha * (fit[2] + alpha * fit[3]));
    return clamp(t * (k.x + t * (k.y + t * (k.z + t * k.w))), 0.0, 0.7);
}

// The share of the light that a white sheen reflects. Its square root is fitted in the same way, to within 0.02.
float plateauSheenAlbedo(float cosine, float roughness) {
    const mat4 fit = mat4(0.5705, -2.6840, 6.4899, -2.4752, -4.5793, 5.3229, 6.9684, -9.9764,
                          23.4616, -64.1051, 43.9096, -1.9655, -30.7287, 101.2907, -103.4271, 32.6926);
    float t = roughness / (max(cosine, 0.0225) / 3.0 + roughness), r = sqrt(roughness);
    vec4 k = fit[0] + r * (fit[1] + r * (fit[2] + r * fit[3]));
    float root = k.x + t * (k.y + t * (k.z + t * k.w));
    return root * root;
}

// The specular, ior and iridescence extensions change only how much is reflected.
void plateauSetReflectance(inout Response r, Surface s) {
    vec3 dielectric = vec3(0.04), metal = s.baseColor;
    if (HAS_SPECULAR) {
        float amplitude = (extensions.ior - 1.0) / (extensions.ior + 1.0);
        dielectric = min(amplitude * amplitude * extensions.specularColor, 1.0) * extensions.specularStrength;
        r.dielectric90 = extensions.specularStrength;
    }
    if (HAS_IRIDESCENCE) {
        float share = extensions.iridescenceThickness > 0.0 ? extensions.iridescence : 0.0;
        dielectric = mix(dielectric, plateauFilmF0(dielectric, extensions.iridescenceIOR, extensions.iridescenceThickness, r.nv), share);
        metal = mix(metal, plateauFilmF0(metal, extensions.iridescenceIOR, extensions.iridescenceThickness, r.nv), share);
        r.dielectric90 = mix(r.dielectric90, 1.0, share);
    }
    r.dielectric0 = dielectric;
    r.f0 = mix(dielectric, metal, s.metallic);
    r.f90 = mix(r.dielectric90, 1.0, s.metallic);
    r.metal = min(metal, 1.0) * s.metallic;
    // The base loses the strongest colour of the reflection from all its colours, so it takes on no opposite tint.
    r.diffuse *= (1.0 - plateauMost(dielectric)) / max(1.0 - dielectric, 1e-4);
}

void plateauSetAnisotropy(inout Response r, float roughness) {
    vec3 across = cross(r.normal, extensions.anisotropyDirection);
    float squared = dot(across, across), strength = squared > 1e-8 ? extensions.anisotropy : 0.0, alpha = roughness * roughness;
    if (squared <= 1e-8) across = cross(r.normal, abs(r.normal.x) < 0.5 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0));
    across *= inversesqrt(max(dot(across, across), 1e-30));
    plateauLayers.bitangent = across;
    plateauLayers.tangent = cross(across, r.normal);
    plateauLayers.alphas = vec2(mix(alpha, 1.0, strength * strength), alpha);
    // The sky is stretched by reflecting it in a cylinder that lies across the direction.
    float kept = 1.0 - strength * (1.0 - roughness);
    vec3 bent = mix(r.toEye - across * dot(across, r.toEye), r.normal, kept * kept * kept * kept);
    r.mirror = bent * inversesqrt(max(dot(bent, bent), 1e-30));
}

void plateauSetClearcoat(Response r) {
    float roughness = clamp(extensions.clearcoatRoughness, 0.05, 1.0);
    vec3 normal = extensions.clearcoatNormal == vec3(0.0) ? r.normal : extensions.clearcoatNormal;
    Response coat = plateauResponse(normal, r.toEye, vec3(0.0), 0.0, roughness);
    vec2 response = plateauSplitSum(coat.nv, roughness);
    plateauLayers.coat = coat;
    plateauLayers.coatRoughness = roughness;
    plateauLayers.underCoat = 1.0 - extensions.clearcoat * max(mix(0.04, 1.0, plateauSchlick(coat.nv)), 0.04 * response.x + response.y);
}

// plateauAddLayers applies the material's extensions to the response of its core.
void plateauAddLayers(inout Response r, Surface s, float roughness) {
    plateauLayers.underCoat = plateauLayers.underSheen = 1.0;
    if (HAS_SPECULAR || HAS_IRIDESCENCE) plateauSetReflectance(r, s);
    if (HAS_ANISOTROPY) plateauSetAnisotropy(r, roughness);
    if (HAS_CLEARCOAT) plateauSetClearcoat(r);
    if (HAS_SHEEN) {
        plateauLayers.sheenRoughness = clamp(extensions.sheenRoughness, 0.07, 1.0);
        // At a slant the lobe of a smooth sheen holds more light than arrives, so it is scaled down.
        float albedo = plateauSheenAlbedo(r.nv, plateauLayers.sheenRoughness);
        plateauLayers.sheen = min(extensions.sheenColor, 1.0) / max(albedo, 1.0);
        plateauLayers.sheenAlbedo = albedo;
        plateauLayers.underSheen = 1.0 - plateauMost(plateauLayers.sheen) * albedo;
    }
    // A bake has no picture of what is behind, and leaves out what is clear.
    if (HAS_TRANSMISSION && !IS_PROBE_CAPTURE) {
        plateauLayers.transmitted = r.diffuse * extensions.transmission * exp(-extensions.absorption * extensions.thickness);
        plateauLayers.blur = clamp(2.0 * extensions.ior - 2.0, 0.0, 1.0);
        r.diffuse *= 1.0 - extensions.transmission;
    }
}

// GGX with a roughness for each tangent, and its height-correlated visibility, times π.
float plateauAnisotropicLobe(Response r, vec3 toLight) {
    mat3 frame = mat3(plateauLayers.tangent, plateauLayers.bitangent, r.normal);
    vec3 alphas = vec3(plateauLayers.alphas, 1.0);
    vec3 l = toLight * frame, v = vec3((r.toEye * frame).xy, r.nv);
    l.z = max(l.z, 0.0);
    vec3 h = l + v, stretched = h / alphas;
    float peak = dot(h, h) / dot(stretched, stretched);
    return 0.5 * peak * peak / max(alphas.x * alphas.y * (l.z * length(v * alphas) + v.z * length(l * alphas)), 1e-12);
}

// The Charlie distribution with Ashikhmin's visibility, for one lux.
float plateauSheenLobe(Response r, vec3 toLight) {
    float nl = clamp(dot(r.normal, toLight), 0.0, 1.0), sum = nl + r.nv;
    float sine2 = max(1.0 - sum * sum / max(2.0 + 2.0 * dot(toLight, r.toEye), 1e-8), 1e-8);
    float power = 1.0 / (plateauLayers.sheenRoughness * plateauLayers.sheenRoughness);
    return (2.0 + power) * pow(sine2, 0.5 * power) * min(0.25 / (sum - nl * r.nv), 1.0) * nl / (2.0 * PI);
}

#endif
