#version 450

// Copies the rows of the actors in view into draw order, so that each batch is one instanced draw
// over consecutive rows. On the way it applies each part's place in its model, and makes the
// transform relative to the camera.
layout(local_size_x = 64) in;

struct Row {
    vec4 a, b, c;
    uvec4 rest; // tint, pose, parameters
};

struct Item {
    uint actor;
    uint part; // a matrix within the actor's pose, and in the top byte 0 or one more than a material's row
    uint row;
};

layout(binding = 0, std430) readonly buffer Rows { Row rows[]; };
layout(binding = 1, std430) readonly buffer Table { vec4 table[]; };
layout(binding = 2, std430) readonly buffer Items { Item items[]; }; // those of single actors, and then those of runs
layout(binding = 3, std430) writeonly buffer Gathered { Row gathered[]; };

layout(push_constant) uniform Range {
    vec3 eye;
    uint first, count;
    uint firstRun, runs, runsAt;
};

const uint NO_PLACEMENT = 0xffffffu;

void main() {
    // Each of the first groups takes a run of consecutive actors, and the others an item for each invocation.
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    bool inRun = group < runs;
    uint single = (group - runs) * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    if (!inRun && single >= count) return;
    Item item = items[inRun ? runsAt + firstRun + group : first + single];
    uint along = inRun ? gl_LocalInvocationID.x : 0u, part = item.part & NO_PLACEMENT, material = item.part >> 24;
    Row row = rows[item.actor + along];
    if (material != 0u) row.rest.w = material - 1u;
    row.a.w -= eye.x;
    row.b.w -= eye.y;
    row.c.w -= eye.z;
    if (part != NO_PLACEMENT) {
        uint at = row.rest.z + part;
        mat4 placement = mat4(table[at], table[at + 1u], table[at + 2u], vec4(0.0, 0.0, 0.0, 1.0));
        row.a = placement * row.a;
        row.b = placement * row.b;
        row.c = placement * row.c;
    }
    gathered[item.row + along] = row;
}
