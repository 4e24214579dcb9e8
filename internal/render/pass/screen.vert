#version 450

// One triangle that covers the viewport, at the far plane.
layout(location = 0) out vec2 outClip;

void main() {
    outClip = vec2(gl_VertexIndex == 2 ? 3.0 : -1.0, gl_VertexIndex == 1 ? 3.0 : -1.0);
    gl_Position = vec4(outClip, 0.0, 1.0);
}
