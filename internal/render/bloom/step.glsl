// What the steps down and up the chain share.
layout(location = 0) out vec4 outColor;

layout(set = 0, binding = 0) uniform sampler2D source;

layout(push_constant) uniform Step {
    vec2 sourceSize; // of the view, in texels, so its far edges may lie within a texel
    float weight;
};

// The light at a place, in texels. It is mirrored at the edges, so that none is lost or gained there.
vec3 tap(vec2 at) {
    // It stops short of the last texel's centre. What lies beyond may be NaN, which even a weight of 0 lets in.
    at = min(sourceSize - abs(sourceSize - abs(at)), ceil(sourceSize) - 0.51);
    return clamp(textureLod(source, at / vec2(textureSize(source, 0)), 0.0).rgb, 0.0, 60000.0);
}
