#ifndef PLATEAU_OCCLUSION
#define PLATEAU_OCCLUSION

#include "slices.glsl"
#include "surface.glsl"

float plateauOcclude(Surface s) {
    return s.occlusion;
}

#endif
