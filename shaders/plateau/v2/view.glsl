// What every shader knows about the view being drawn. Include vertex.glsl, fragment.glsl or pass.glsl, not this.
//
// Version 2 of the interface is frozen: games hold compiled copies of the files in this folder, so all
// that they read and write keeps its place and its meaning.
//
// Positions are relative to the camera, so that they stay precise far from the origin. Light has
// already been multiplied by the exposure, so 1 is about white.
#ifndef PLATEAU_VIEW
#define PLATEAU_VIEW

#include "interface.glsl"

const float PI = 3.14159265;

// Without any of these a pixel needs only its direction from the camera, which its place on the screen gives.
const bool NEEDS_POSITION = IS_CUSTOM || IS_FLAT || HAS_ALL_MAPS || HAS_LIGHTS || HAS_SHADOWS || HAS_FOG ||
                            HAS_AMBIENT_OCCLUSION || HAS_DECALS || HAS_PROBE_VOLUMES || HAS_REFLECTION_PROBES;

// The direction from a position to the camera.
vec3 toCamera(vec3 position) {
    // Not a branch: Mesa 22's lavapipe recompiles a shader for every draw if one arm hands on a much-used uniform.
    // A bake lights all its probes as one view, and cameraStep leads from there to the probe that is looking.
    vec3 away = IS_PROBE_CAPTURE ? position - view.cameraStep : mix(view.forward, position, view.perspective);
    return -away * inversesqrt(max(dot(away, away), 1e-30));
}

#ifdef PLATEAU_MATERIAL
// Where one of the material's maps is read, given both sets of UVs.
vec2 plateauMapUV(int map, vec4 sets) {
    vec4 u = material.uvRows[2 * map], v = material.uvRows[2 * map + 1];
    vec3 uv = vec3(u.w > 0.0 ? sets.zw : sets.xy, 1.0);
    return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}
#endif

// view.seconds wrapped at 200π, which stays precise however long the game runs. A wave whose speed is
// a multiple of 0.01 radians a second does not jump when it wraps.
float waveSeconds() {
    return view.wrappedSeconds;
}

// A position in the game's own coordinates.
vec3 worldPosition(vec3 position) {
    return position + view.eye;
}

#endif
