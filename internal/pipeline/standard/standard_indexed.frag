#version 450
// This is standard.frag, reading its material from a page of the table of materials.
#define PLATEAU_INDEXED
#define PLATEAU_VARYINGS 0x5f // It is never paired with a game's shader, and so has no use for Params.
#include "standard.frag.glsl"
