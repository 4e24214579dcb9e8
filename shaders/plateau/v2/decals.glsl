#ifndef PLATEAU_DECALS
#define PLATEAU_DECALS

#include "slices.glsl"
#include "surface.glsl"

void plateauApplyDecals(inout Surface s) {
}

#endif
