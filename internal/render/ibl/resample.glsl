// Gives each texel of a face the mean light over its solid angle. The includer defines the next
// two functions.
#include "cubeface.glsl"

uint samplesAcross();
vec3 source(vec3 direction);

// The solid angle of a cube's texel in a unit direction, as a share of one in the middle of a face.
float texelWeight(vec3 direction) {
    float major = max(abs(direction.x), max(abs(direction.y), abs(direction.z)));
    return major * major * major;
}

void main() {
    uint across = branchOn(samplesAcross());
    vec4 sum = vec4(0.0);
    for (uint y = 0u; y < across; y++) {
        for (uint x = 0u; x < across; x++) {
            vec3 direction = normalize(faceDirection(face, inClip + ((2.0 * vec2(x, y) + 1.0) / float(across) - 1.0) / side));
            sum += texelWeight(direction) * vec4(source(direction), 1.0);
        }
    }
    outColor = min(sum / (branchOn(weighted) != 0u ? float(across * across) : sum.a), 65504.0);
}
