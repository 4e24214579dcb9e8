#version 450
// This is lean.frag, reading its material from a page of the table of materials.
#define PLATEAU_INDEXED
#define PLATEAU_VARYINGS 0xf
#include "standard.frag.glsl"
