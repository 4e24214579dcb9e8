#version 450
// The standard shader, handing on only a normal.
#define PLATEAU_VARYINGS 1
#include "standard.frag.glsl"
