#ifndef PLATEAU_LAMPS
#define PLATEAU_LAMPS

#include "slices.glsl"
#include "surface.glsl"

float plateauLampVisibility(uint light, vec3 lamp, vec3 position, vec3 normal) {
    return 1.0;
}

#endif
