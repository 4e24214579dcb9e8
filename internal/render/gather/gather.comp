#version 450

// Copies the rows of the actors in view into draw order, so that each batch is one instanced draw
// over consecutive rows. On the way it applies each part's place in its model, and makes the
// transform relative to the camera.
layout(local_size_x = 64) in;

struct Row {
    vec4 a, b, c;
    uvec4 rest; // tint, pose, parameters
};

layout(binding = 0, std430) readonly buffer Rows { Row rows[]; };
layout(binding = 1, std430) readonly buffer Table { vec4 table[]; };
layout(binding = 2, std430) readonly buffer Items { uvec2 items[]; }; // an actor, and a matrix within its pose
layout(binding = 3, std430) writeonly buffer Gathered { Row gathered[]; };

layout(push_constant) uniform Range {
    vec3 eye;
    uint first, count;
};

const uint NO_PLACEMENT = 0xffffffffu;

void main() {
    uint i = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x;
    if (i >= count) return;
    i += first;
    uvec2 item = items[i];
    Row row = rows[item.x];
    row.a.w -= eye.x;
    row.b.w -= eye.y;
    row.c.w -= eye.z;
    if (item.y != NO_PLACEMENT) {
        uint at = row.rest.z + item.y;
        mat4 placement = mat4(table[at], table[at + 1u], table[at + 2u], vec4(0.0, 0.0, 0.0, 1.0));
        row.a = placement * row.a;
        row.b = placement * row.b;
        row.c = placement * row.c;
    }
    gathered[i] = row;
}
