#version 450
// This is faded.frag, reading its material from a page of the table of materials.
#define PLATEAU_INDEXED
#define PLATEAU_SAMPLE_MASK
#define PLATEAU_VARYINGS 0x5f
#include "standard.frag.glsl"
