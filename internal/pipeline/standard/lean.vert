#version 450
// The standard shader, handing on only a position, a normal, one pair of UVs and a colour.
#define PLATEAU_PACKED
#define PLATEAU_VARYINGS 0x8
#include "standard.vert.glsl"
