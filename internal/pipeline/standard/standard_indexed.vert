#version 450
// This is standard.vert, reading its material from a page of the table of materials.
#define PLATEAU_INDEXED
#include "standard.vert.glsl"
