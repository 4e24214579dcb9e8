#version 450
// This is standard.frag, reading its material from a page of the table of materials.
#define PLATEAU_INDEXED
#include "standard.frag.glsl"
