#version 450
#include "standard.vert.glsl"
