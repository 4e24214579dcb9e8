#version 450
// The standard shader, handing on only a normal.
#define PLATEAU_VARYINGS 0x2
#include "standard.frag.glsl"
