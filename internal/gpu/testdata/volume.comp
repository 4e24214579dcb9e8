#version 450
// Fills each slice of a volume from one image of an array, and adds the texel's place.
layout(set = 0, binding = 0) uniform sampler2D slices[3];
layout(set = 0, binding = 1, rgba8) uniform writeonly image3D volume;

void main() {
    ivec3 at = ivec3(gl_GlobalInvocationID);
    vec3 reds = vec3(textureLod(slices[0], vec2(0.5), 0.0).r, textureLod(slices[1], vec2(0.5), 0.0).r, textureLod(slices[2], vec2(0.5), 0.0).r);
    imageStore(volume, at, vec4(reds[at.z], vec3(at) / 255.0));
}
