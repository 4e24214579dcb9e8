#version 450
// This is lean.vert, reading its material from a page of the table of materials.
#define PLATEAU_INDEXED
#define PLATEAU_VARYINGS 0xf
#include "standard.vert.glsl"
