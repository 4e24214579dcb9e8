#version 450
#include "plateau/v2/view.glsl"

// One instance is one billboard or one segment of a ribbon, drawn as a strip of four corners.
layout(location = 0) in vec4 inPlace; // its centre relative to the camera, and its turn
layout(location = 1) in vec2 inSize;
layout(location = 2) in vec4 inLeftColor;
layout(location = 3) in vec4 inRightColor;
layout(location = 4) in vec4 inArea;  // of the texture
layout(location = 5) in vec4 inAlong; // w is its shape
layout(location = 6) in vec3 inLeftEnd;
layout(location = 7) in vec3 inRightEnd;

layout(location = 0) out vec3 outPosition;
layout(location = 1) out vec2 outUV;
layout(location = 2) out vec4 outColor;

const float AXIAL = 1.0, STRETCHED = 2.0, SEGMENT = 3.0;

// The unit vector that is square to both, or another where they lie along one line.
vec3 squareTo(vec3 a, vec3 b, vec3 otherwise) {
    vec3 c = cross(a / max(max(abs(a.x), abs(a.y)), max(abs(a.z), 1e-30)), b);
    return dot(c, c) > 1e-10 ? normalize(c) : otherwise;
}

void main() {
    vec2 corner = vec2(gl_VertexIndex >> 1, gl_VertexIndex & 1), share = (corner - 0.5) * vec2(1.0, -1.0);
    vec2 p = share * inSize;
    vec3 centre = inPlace.xyz, right = view.right, up = view.up;
    if (inAlong.w == SEGMENT) {
        vec3 end = corner.x > 0.0 ? inRightEnd : inLeftEnd;
        float width = corner.x > 0.0 ? inSize.y : inSize.x;
        centre += share.x * inAlong.xyz;
        up = width < 0.0 ? end : width * squareTo(-end, toCamera(centre), up);
        p = vec2(0.0, share.y);
    } else if (inAlong.w == STRETCHED) {
        right = squareTo(inAlong.xyz, toCamera(centre), right);
        up = cross(toCamera(centre), right);
        centre += share.y * inAlong.xyz;
    } else {
        if (inAlong.w == AXIAL) {
            up = inAlong.xyz;
            right = squareTo(up, toCamera(centre), right);
        }
        float c = cos(inPlace.w), s = sin(inPlace.w);
        p = vec2(c * p.x - s * p.y, s * p.x + c * p.y);
    }
    outPosition = centre + right * p.x + up * p.y;
    outUV = mix(inArea.xy, inArea.zw, corner);
    outColor = corner.x > 0.0 ? inRightColor : inLeftColor;
    gl_Position = view.toClip * vec4(outPosition, 1.0);
}
