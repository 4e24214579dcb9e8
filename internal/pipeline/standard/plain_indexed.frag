#version 450
// This is plain.frag, reading its material from a page of the table of materials.
#define PLATEAU_INDEXED
#define PLATEAU_PACKED
#define PLATEAU_VARYINGS 0
#include "standard.frag.glsl"
