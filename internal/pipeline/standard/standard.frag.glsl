#include "plateau/v2/fragment.glsl"

#ifdef PLATEAU_PACKED
layout(location = 0) centroid in vec4 inPositionU;
layout(location = 1) centroid in vec4 inNormalV;
#endif

void main() {
#ifdef PLATEAU_PACKED
    inPosition = inPositionU.xyz;
    inNormal = inNormalV.xyz;
    inUV.xy = vec2(inPositionU.w, inNormalV.w);
#endif
    Surface s = readSurface();
    writeColor(shade(s), s.alpha);
}
