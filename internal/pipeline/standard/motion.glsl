// What the fragment shaders of the motion pass share.
#include "plateau/v2/view.glsl"

layout(location = 0) out vec2 outMotion;
layout(location = 1) out vec4 outNormal;

vec2 pixelClip() {
    return 2.0 * (gl_FragCoord.xy - view.viewport.xy) / view.viewport.zw - 1.0;
}

// motionFrom is a pixel's motion, given the x, y and w that it had in clip space and its place now.
// What was behind the camera comes from far outside the view.
vec2 motionFrom(vec3 previous, vec2 current) {
    return view.clipToMotion * clamp(current - previous.xy / max(previous.z, 1e-30), -4.0, 4.0);
}

// slopeNormal is the normal of a surface that has the given depth at each pixel. It faces the camera.
vec3 slopeNormal(float depth) {
    vec4 terms = view.depthToDistance;
    float away = (terms.x * depth + terms.y) / (terms.z * depth + terms.w);
    vec2 across = pixelClip() * vec2(view.halfWidth, -view.halfHeight) * mix(1.0, away, view.perspective);
    vec3 position = view.forward * away + view.right * across.x + view.up * across.y;
    return cross(normalize(dFdy(position)), normalize(dFdx(position)));
}

void writeNormal(vec3 normal) {
    float squared = dot(normal, normal);
    outNormal = vec4(squared > 0.0 && squared < 1e30 ? normal * inversesqrt(squared) : vec3(0.0), 0.0);
}
