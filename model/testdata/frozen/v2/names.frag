#version 450
// Shows one thing that a fragment shader has, whatever the fog.
#include "plateau/v2/fragment.glsl"
#include "both.glsl"

void main() {
    Surface s = readSurface();
    vec3 bent = bendNormal(s.normal, vec3(0.6, 0.0, 0.8), inUV.xy), shown = inBothStages(chosen(), inPosition, inUV.xy);
    float sun = sunVisibility(s.position, s.normal);
    switch (chosen()) {
    case 20: shown = normalize(inNormal); break;
    case 21: shown = inColor.rgb; break;
    case 22: shown = inParams.rgb; break;
    case 23: shown = inUV.xzw; break;
    case 40: shown = worldPosition(s.position) + 0.5 * s.normal; break;
    case 41: shown = s.baseColor * s.alpha; break;
    case 42: shown = vec3(s.metallic, s.roughness, s.occlusion); break;
    case 43: shown = s.emissive; break;
    case 44: shown = bent; break;
    case 45: shown = vec3(sun, fogClearness(inPosition), 0.0); break;
    case 46: shown = diffuseSky(s.normal); break;
    case 47: shown = reflectedSky(vec3(0.0, 1.0, 0.0), 0.0); break;
    case 48: shown = vec3(extensions.ior, extensions.iridescenceIOR, extensions.iridescenceThickness / 400.0) / 2.0; break;
    case 49: shown = extensions.specularColor * extensions.specularStrength; break;
    case 50: shown = extensions.clearcoatNormal + extensions.sheenColor + extensions.absorption + extensions.anisotropyDirection; break;
    case 51: shown = vec3(extensions.clearcoat + extensions.clearcoatRoughness + extensions.sheenRoughness, extensions.iridescence + extensions.anisotropy,
                          extensions.transmission + extensions.thickness + extensions.dispersion); break;
    }
    writeColor(shown / fogClearness(inPosition), 1.0);
}
