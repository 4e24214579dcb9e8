#version 450
// The standard shader for actors that fade, which leaves out single samples. It is a shader of its own
// because one that can write the sample mask loses the early depth test on some devices.
#define PLATEAU_SAMPLE_MASK
#include "standard.frag.glsl"
