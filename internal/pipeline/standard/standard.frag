#version 450
#include "standard.frag.glsl"
