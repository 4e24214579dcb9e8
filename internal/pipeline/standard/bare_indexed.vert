#version 450
// This is bare.vert, reading its material from a page of the table of materials.
#define PLATEAU_INDEXED
#define PLATEAU_VARYINGS 0x2
#include "standard.vert.glsl"
