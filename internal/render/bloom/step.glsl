// What the steps down and up the chain share.
layout(location = 0) out vec4 outColor;

layout(set = 0, binding = 0) uniform sampler2D source;

layout(push_constant) uniform Step {
    vec2 sourceSize; // of the part that is in use, in texels
    float weight;
};

// The light at a place, in texels. It is mirrored at the edges, so that none is lost or gained there.
vec3 tap(vec2 at) {
    at = clamp(sourceSize - abs(sourceSize - abs(at)), vec2(0.5), sourceSize - 0.5);
    return clamp(textureLod(source, at / vec2(textureSize(source, 0)), 0.0).rgb, 0.0, 60000.0);
}
