#version 450
// Gives each of three attachments a value of its own.
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
layout(location = 2) out vec4 third;

void main() {
    first = vec4(1.0, 0.0, 0.0, 1.0);
    second = vec4(0.0, 0.2, 0.0, 0.4);
    third = vec4(0.5);
}
