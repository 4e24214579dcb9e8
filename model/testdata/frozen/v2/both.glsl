// Returns one of the things that both stages have, chosen by the material's last parameter.
vec3 inBothStages(int which, vec3 position, vec2 uv) {
    vec4 clip = view.toClip * vec4(position, 1.0);
    switch (which) {
    case 1: return view.wind * fract(view.seconds);
    case 2: return view.eye / 16.0;
    case 3: return 0.5 + 0.4 * view.right + 0.2 * view.up + 0.1 * view.forward;
    case 4: return vec3(0.5 + 0.5 * clip.xy / clip.w, 0.0);
    case 5: return vec3(view.viewport.xy, view.viewport.z - view.viewport.w) / 64.0;
    case 6: return view.toSun;
    case 7: return view.sunLight;
    case 8: return vec3(view.exposure);
    case 9: return worldPosition(position) + 0.5 * toCamera(position);
    case 10: return material.params[0].xyz + material.params[1].xyz + material.params[2].xyz + material.params[3].xyz +
                    material.params[4].xyz + material.params[5].xyz + material.params[6].xyz + material.params[7].xyz;
    case 11: return vec3(textureLod(texture0, uv, 0.0).r, textureLod(texture1, uv, 0.0).g, textureLod(texture2, uv, 0.0).b) * textureLod(texture3, uv, 0.0).a;
    case 12: return textureLod(array0, vec3(uv, 1.0), 0.0).rgb;
    case 13: return vec3(material.baseColor.g, material.metallic, material.roughness);
    case 14: return material.emissive;
    case 15: return vec3(textureLod(baseColorMap, uv, 0.0).r, textureLod(metallicRoughnessMap, uv, 0.0).g, textureLod(normalMap, uv, 0.0).b);
    case 16: return vec3(textureLod(occlusionMap, uv, 0.0).r, textureLod(emissiveMap, uv, 0.0).g, 0.0);
    case 17: return vec3(IS_STREAMED, IS_MASKED, IS_BLENDED);
    case 18: return vec3(HAS_SHADOWS, HAS_FOG, IS_SHADOW_PASS);
    case 19: return vec3(waveSeconds() / 10.0, IS_PROBE_CAPTURE, PI / 4.0);
    }
    return vec3(0.0);
}

int chosen() {
    return int(branchOn(uint(branchOn(material.params[7].w))));
}
