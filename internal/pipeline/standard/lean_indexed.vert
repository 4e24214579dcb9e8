#version 450
// This is lean.vert, reading its material from a page of the table of materials.
#define PLATEAU_INDEXED
#define PLATEAU_PACKED
#define PLATEAU_VARYINGS 0x8
#include "standard.vert.glsl"
