#version 450
#include "plateau/v2/fragment.glsl"

// Faceted ground. The vertex colour weighs four kinds of cover, whose colours are params 0 to 3.
// Param 4 is the colour of rock, and the height at which snow begins.
void main() {
    vec3 facet = safeNormalize(cross(dFdy(inPosition), dFdx(inPosition)));
    float height = worldPosition(inPosition).y;
    vec4 rock = material.params[4];

    vec3 color = mat4x3(material.params[0].rgb, material.params[1].rgb, material.params[2].rgb, material.params[3].rgb) * inColor;
    // The wooded foothills are dark from afar, where no trees are drawn.
    color = mix(color, 0.55 * material.params[3].rgb, smoothstep(12.0, 40.0, height));
    // Whole facets turn to rock and to snow, by their slope as well as their height.
    float bare = 1.0 - facet.y + 0.0016 * height;
    color = mix(color, rock.rgb, smoothstep(0.27, 0.32, bare));
    color = mix(color, vec3(0.88, 0.9, 0.95), smoothstep(-3.0, 3.0, height - rock.w + 110.0 * (facet.y - 0.55)));
    // Sand is darker where it is wet.
    color *= mix(0.68, 1.0, smoothstep(0.02, 0.16, height));

    writeColor(shade(Surface(inPosition, facet, color, 1.0, 0.0, 1.0, 1.0, vec3(0.0))), 1.0);
}
