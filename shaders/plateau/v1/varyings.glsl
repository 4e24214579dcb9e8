// What a vertex shader hands to a fragment shader. Include vertex.glsl or fragment.glsl, not this.
//
// Not every driver drops a varying that specialization leaves unused, and each one is paid for by
// every triangle. So the renderer's own shaders are also compiled with fewer of them.
#ifndef PLATEAU_VARYINGS
#define PLATEAU_VARYINGS 6
#endif

#if PLATEAU_VARYINGS >= 4
#define PLATEAU_LEAN(place, way) layout(location = place) way
#else
#define PLATEAU_LEAN(place, way)
#endif

#if PLATEAU_VARYINGS >= 6
#define PLATEAU_FULL(place, way) layout(location = place) way
#else
#define PLATEAU_FULL(place, way)
#endif
