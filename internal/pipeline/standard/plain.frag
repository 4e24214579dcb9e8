#version 450
// The standard shader, handing on only a position, a normal and one pair of UVs.
#define PLATEAU_PACKED
#define PLATEAU_VARYINGS 0
#include "standard.frag.glsl"
