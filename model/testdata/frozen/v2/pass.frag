#version 450
// Shows one thing that a full-screen pass has, chosen by its last parameter.
#include "plateau/v2/pass.glsl"

void main() {
    vec2 uv = viewUV();
    vec4 shown = vec4(0.0, 0.0, 0.0, 1.0);
    switch (int(branchOn(pass.params[7].w))) {
    case 0: shown = readColor(uv) * pass.params[0]; break;
    case 1: shown.rgb = vec3(uv, AFTER_TONE_MAP); break;
    case 2: shown.rgb = vec3(pass.size / 128.0, view.seconds / 10.0); break;
    case 3: shown.rgb = vec3(readDistance(uv) / 20.0, readDepth(uv), waveSeconds() / 20.0); break;
    case 4: shown.rgb = 0.5 + 0.25 * worldPosition(readPosition(uv)); break;
    case 5: shown.rgb = vec3(texture(texture0, uv).r, texture(texture1, uv).g, texture(texture2, uv).b) * texture(texture3, uv).a; break;
    case 6: for (int i = 0; i < 8; i++) shown.rgb += pass.params[i].rgb; break;
    case 7: shown.rgb = 0.5 + 0.5 * readNormal(uv); break;
    case 8: shown.rg = 0.5 + readMotion(uv); break;
    case 9: shown.rgb = view.toSun * view.sunLight; break;
    }
    writeColor(shown);
}
