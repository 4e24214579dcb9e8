// What the search and the denoiser share. Positions have x to the right, y down and z away from the camera.
layout(set = 0, binding = 0) uniform sampler2D depths;

layout(push_constant) uniform Occlusion {
    vec4 depthToDistance;
    ivec2 first, last; // the view's corner pixels
    vec2 centre;       // the pixel that the camera's axis goes through
    vec2 pixelSize;    // one metre away or, when orthographic, everywhere
    vec2 noise;        // from 0 to 1
    float perspective;
    float depthStep; // of a fixed-point format, or 0
    float radius;
    uint slices;
};

// This is the distance of a pixel that shows nothing.
const float NOWHERE = 1e15;

float distanceOf(float depth) {
    return (depthToDistance.x * depth + depthToDistance.y) / (depthToDistance.z * depth + depthToDistance.w);
}

// Outside the view there is nothing.
float depthAt(ivec2 pixel) {
    ivec2 inside = clamp(pixel, first, last);
    return texelFetch(depths, inside, 0).r * float(inside == pixel);
}

vec3 positionOf(ivec2 pixel, float depth) {
    float z = depth > 0.0 ? min(distanceOf(max(depth, 1e-20)), NOWHERE) : NOWHERE;
    return vec3((vec2(pixel) - centre) * pixelSize * mix(1.0, z, perspective), z);
}

vec3 positionAt(ivec2 pixel) {
    return positionOf(pixel, depthAt(pixel));
}

float metresPerPixel(vec3 position) {
    return pixelSize.y * mix(1.0, position.z, perspective);
}

// How far the rounding of a depth may have moved its position.
float distanceError(float depth) {
    return abs(distanceOf(depth + depthStep + 4e-7 * depth) - distanceOf(depth));
}

vec3 unit(vec3 v) {
    v /= max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-37));
    return v * inversesqrt(max(dot(v, v), 1e-8));
}
