#version 450
// Shows one thing that the include offers, chosen by the material's last parameter.
#include "plateau/v2/fragment.glsl"

void main() {
    vec4 c = material.params[0];
    vec2 uv = inUV.xy;
    switch (int(branchOn(material.params[7].w))) {
    case 1: c.rgb = inParams.rgb * inParams.a; break;
    case 2: c.rgb = fract(view.seconds) * vec3(1.0, 0.5, 0.0); break;
    case 3: c.rgb = view.eye / 16.0; break;
    case 4: c.rgb = 0.5 - 0.5 * view.forward; break;
    case 5: c.rgb = worldPosition(inPosition) / 16.0; break;
    case 6: c.rgb = vec3(texture(texture0, uv).r, texture(texture1, uv).g, texture(texture2, uv).b) * texture(texture3, uv).a; break;
    case 7: c.rgb = texture(array0, vec3(uv, c.x)).rgb; break;
    }
    writeColor(c.rgb, c.a);
}
