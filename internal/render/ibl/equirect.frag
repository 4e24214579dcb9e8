#version 450
#include "resample.glsl"

layout(set = 0, binding = 0) uniform sampler2D panorama;

// The rows around a pole are rings that even samples fit badly, so the texels there take more.
uint samplesAcross() {
    return branchOn(face) / 2u == 1u && length(inClip) * side < 8.0 ? 4u * samples : samples;
}

// A face has an even number of texels, so no sample lies on a pole, where atan is undefined.
vec3 source(vec3 direction) {
    float height = float(textureSize(panorama, 0).y);
    float rows = atan(length(direction.xz), abs(direction.y)) / PI * height; // from the nearer pole
    // A straight blend with its neighbour would give the row at a pole a twelfth too much solid angle.
    if (rows > 0.5 && rows < 1.5) rows = 0.5 + pow(rows - 0.5, 0.84);
    vec2 uv = vec2(atan(direction.z, direction.x) / (2.0 * PI) + 0.5, direction.y > 0.0 ? rows / height : 1.0 - rows / height);
    return textureLod(panorama, uv, 0.0).rgb;
}
