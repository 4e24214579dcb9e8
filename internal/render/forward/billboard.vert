#version 450
#include "plateau/v2/view.glsl"

// One instance is one billboard, drawn as a strip of four corners.
layout(location = 0) in vec4 inPlace; // its centre relative to the camera, and its turn
layout(location = 1) in vec2 inSize;
layout(location = 2) in vec4 inColor;
layout(location = 3) in vec4 inArea;  // of the texture

layout(location = 0) out vec3 outPosition;
layout(location = 1) out vec2 outUV;
layout(location = 2) flat out vec4 outColor;

void main() {
    vec2 corner = vec2(gl_VertexIndex >> 1, gl_VertexIndex & 1);
    vec2 p = (corner - 0.5) * inSize * vec2(1.0, -1.0);
    float c = cos(inPlace.w), s = sin(inPlace.w);
    outPosition = inPlace.xyz + view.right * (c * p.x - s * p.y) + view.up * (s * p.x + c * p.y);
    outUV = mix(inArea.xy, inArea.zw, corner);
    outColor = inColor;
    gl_Position = view.toClip * vec4(outPosition, 1.0);
}
