#version 450
// The standard shader, handing on no tangent and no parameters.
#define PLATEAU_VARYINGS 0xf
#include "standard.vert.glsl"
