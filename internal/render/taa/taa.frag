#version 450
// Blends this frame's samples into the light that earlier frames have gathered for each pixel.
#include "plateau/v2/branch.glsl"
#include "plateau/v2/exact.glsl"

layout(location = 0) out vec4 outLight;
layout(location = 1) out uvec2 outState;

layout(set = 0, binding = 0) uniform sampler2D light;
layout(set = 0, binding = 1) uniform sampler2D depth;
layout(set = 0, binding = 2) uniform sampler2D motion;
layout(set = 0, binding = 3) uniform sampler2D keptLight;
layout(set = 0, binding = 4) uniform usampler2D keptState;
layout(set = 0, binding = 5) uniform sampler2D opaqueLight;

layout(push_constant) uniform Blend {
    vec4 depthToDistance;
    vec2 shadedSize, jitter; // in shaded pixels
    float cameraStep;        // in metres
    uint hasHistory, hasBlended;
};

layout(constant_id = 0) const uint FEATURES = 0u;
const bool HAS_FADED = FEATURES != 0u; // Some actor is faded.

const float MOST_LIGHT = 60000.0, FARTHEST = 60000.0;
const float SHARPNESS = 2.5; // A sample's weight is exp(-SHARPNESS × distance²).
// These are the most frames that a pixel remembers, at a scale of 1. Resampling blurs one that moves, so it forgets sooner.
const float STILL_FRAMES = 96.0, MOVING_FRAMES = 10.0, CHANGING_FRAMES = 2.0;
const float LOCK_FRAMES = 6.0, FADED_FRAMES = 4.0;

// A State is what a pixel remembers besides its light.
struct State {
    float weight;  // that has been gathered
    float near;    // the distance of the nearest surface around it
    float speed;   // in pixels, or minus the frames that are left of a lock
    float drift;
    float blended; // the most that what blends has changed the light around it
};

State stateAt(ivec2 pixel) {
    uvec2 words = texelFetch(keptState, clamp(pixel, ivec2(0), textureSize(keptState, 0) - 1), 0).xy;
    return State(unpackHalf2x16(words.x).x, unpackHalf2x16(words.x).y, unpackHalf2x16(words.y).x, unpackSnorm4x8(words.y).z, unpackSnorm4x8(words.y).w);
}

void writeState(State s) {
    outState = uvec2(packHalf2x16(vec2(s.weight, s.near)), packHalf2x16(vec2(s.speed, 0.0)) | packSnorm4x8(vec4(0.0, 0.0, s.drift, s.blended)));
}

// Light is blended as luma and chroma. Beyond white it is compressed, or one bright sample would fill its pixel.
vec4 encode(vec4 c) {
    c = clamp(mix(c, vec4(vec3(MOST_LIGHT), 1.0), isnan(c)), 0.0, MOST_LIGHT);
    float share = 1.0 / max(max(c.r, c.g), max(c.b, 1.0));
    c.rgb *= (2.0 - share) * share;
    return vec4(0.25 * (c.r + c.b) + 0.5 * c.g, 0.5 * (c.r - c.b), 0.5 * c.g - 0.25 * (c.r + c.b), min(c.a, plateauMarked(1.0, 1.0)));
}

vec4 decode(vec4 e) {
    vec3 c = max(vec3(e.x + e.y - e.z, e.x + e.z, e.x - e.y - e.z), 0.0);
    float most = max(max(c.r, c.g), max(c.b, 1.0));
    return vec4(c / (most * max(2.0 - most, 1.0 / MOST_LIGHT)), e.w);
}

float distanceOf(float z) {
    return clamp((depthToDistance.x * z + depthToDistance.y) / (depthToDistance.z * z + depthToDistance.w), -FARTHEST, FARTHEST);
}

vec4 keptAt(float x, float y) {
    vec2 size = vec2(textureSize(keptLight, 0));
    return encode(textureLod(keptLight, clamp(vec2(x, y), vec2(0.5), size - 0.5) / size, 0.0));
}

// resample is a Catmull-Rom filter in five bilinear taps, without its four faint corners.
vec4 resample(vec2 at) {
    vec2 centre = floor(at - 0.5) + 0.5, f = at - centre;
    vec2 before = -0.5 * f * (1.0 - f) * (1.0 - f), after = -0.5 * f * f * (1.0 - f), inner = 1.0 - before - after;
    vec2 middle = centre + f * (0.5 + f * (2.0 - 1.5 * f)) / inner;
    vec4 sum = keptAt(middle.x, middle.y) * inner.x * inner.y +
               (keptAt(centre.x - 1.0, middle.y) * before.x + keptAt(centre.x + 2.0, middle.y) * after.x) * inner.y +
               (keptAt(middle.x, centre.y - 1.0) * before.y + keptAt(middle.x, centre.y + 2.0) * after.y) * inner.x;
    return sum / (inner.x + inner.y - inner.x * inner.y);
}

// isAround reports whether a surface within two pixels is as near as a distance, or may be there and have been missed.
bool isAround(ivec2 centre, ivec2 last, float near) {
    float front = 0.0, lock = 0.0;
    for (int i = 0; i < 25; i++) {
        ivec2 step = ivec2(i % 5, i / 5) - 2;
        front = max(front, texelFetch(depth, clamp(centre + step, ivec2(0), last), 0).r);
        lock = min(lock, stateAt(ivec2(gl_FragCoord.xy) + step).speed);
    }
    return distanceOf(front) <= near || lock < 0.0;
}

// isDithered reports whether a near and a far texel both come again three pixels away, as they do in a faded actor and not at an edge.
bool isDithered(ivec2 nearest, ivec2 farthest, ivec2 last, float between) {
    int alike = 0;
    for (int i = 0; i < 4; i++) {
        ivec2 step = (i < 2 ? ivec2(3, 0) : ivec2(0, 3)) * (i % 2 * 2 - 1);
        alike += int(texelFetch(depth, clamp(nearest + step, ivec2(0), last), 0).r > between && texelFetch(depth, clamp(farthest + step, ivec2(0), last), 0).r < between);
    }
    return alike >= 3; // One direction may lead out of the actor.
}

void main() {
    vec2 size = vec2(textureSize(keptLight, 0)), scale = shadedSize / size;
    vec2 at = gl_FragCoord.xy * scale + jitter;
    ivec2 last = ivec2(shadedSize) - 1, centre = ivec2(floor(at)), nearest = centre, farthest = centre;

    // When the view is scaled up, a pixel may have no sample near it, so a faint wide filter fills in.
    vec4 sum = vec4(0.0), samples[9], least = vec4(2.0), most = vec4(-2.0);
    float weight = 0.0, depths[9], weights[9], front = -1.0, back = 1.0, blendedHere = 0.0, blendedAround = 0.0;
    for (int i = 0; i < 9; i++) {
        ivec2 texel = clamp(centre + ivec2(i % 3, i / 3) - 1, ivec2(0), last);
        vec4 c = encode(texelFetch(light, texel, 0));
        vec2 away = vec2(centre + ivec2(i % 3, i / 3)) - 0.5 - at, shown = away / scale;
        float w = exp(-SHARPNESS * dot(shown, shown)) + 0.01 * exp(-SHARPNESS * dot(away, away));
        sum += w * c;
        samples[i] = c;
        weights[i] = w;
        weight += w;
        least = min(least, c);
        most = max(most, c);
        if (branchOn(hasBlended) != 0u) {
            float blended = length((c - encode(texelFetch(opaqueLight, texel, 0))).xyz);
            blendedAround = max(blendedAround, blended);
            blendedHere = i == 4 ? blended : blendedHere;
        }
        depths[i] = texelFetch(depth, texel, 0).r;
        nearest = depths[i] > front ? texel : nearest;
        farthest = depths[i] < back ? texel : farthest;
        front = max(front, depths[i]);
        back = min(back, depths[i]);
    }
    vec4 now = sum / weight;

    // Any 3×3 pixels hold all of a faded actor's pattern. So the actor and what is behind it are filtered
    // apart and mixed by their shares, which leaves no pattern, and needs only a short memory.
    float between = 0.5 * (front + back);
    bool faded = HAS_FADED && front > back && isDithered(nearest, farthest, last, between);
    if (faded) {
        vec4 nearSum = vec4(0.0), farSum = vec4(0.0);
        vec3 totals = vec3(0.0); // the weights of both, and the number that are near
        for (int i = 0; i < 9; i++) {
            float isNear = float(depths[i] > between), w = weights[i] + 1e-4;
            nearSum += isNear * w * samples[i];
            farSum += (1.0 - isNear) * w * samples[i];
            totals += vec3(isNear * w, (1.0 - isNear) * w, isNear);
        }
        now = mix(farSum / totals.y, nearSum / totals.x, totals.z / 9.0);
    }

    // An edge moves with the nearer of its two sides.
    vec2 moved = texelFetch(motion, nearest, 0).xy, from = gl_FragCoord.xy - moved * size;
    float speed = length(moved * size);
    bool still = speed < 0.01;
    State state = State(0.0, 0.0, 0.0, 0.0, 0.0);
    vec4 past = now;
    if (branchOn(hasHistory) != 0u && all(greaterThanEqual(from, vec2(0.0))) && all(lessThan(from, size))) {
        state = stateAt(ivec2(from));
        past = resample(still ? gl_FragCoord.xy : from);
    }

    // The filter reaches edges that the jitter sometimes hides from these nine samples. A still pixel looks further, or it would flicker.
    for (int i = 0; i < 4 && still; i++) {
        vec4 c = encode(texelFetch(light, clamp(centre + 4 * ivec2(i % 2, i / 2) - 2, ivec2(0), last), 0));
        least = min(least, c);
        most = max(most, c);
    }

    // A still surface that is thinner than a pixel is missed in some frames. A lock keeps its light through those.
    bool thin = depths[4] > 1.02 * min(max(depths[3], depths[5]), max(depths[1], depths[7]));
    float lock = !still || faded ? 0.0 : thin ? LOCK_FRAMES : max(-state.speed - 1.0, 0.0);
    bool missed = lock > 0.0 && front <= 1.02 * back;
    if (!missed) past = clamp(past, least, most);

    // The past is another surface's if it was in front of all that is here now, or moved at another speed and was not behind.
    float near = distanceOf(front), lastSpeed = max(state.speed, 0.0);
    float slack = abs(near) * (still ? 0.003 : 0.02 + 2.0 * length(moved)) + cameraStep;
    float trust = state.near > near + slack ? 1.0 : 1.0 - smoothstep(0.25, 1.0, abs(speed - lastSpeed) - 0.25 * max(speed, lastSpeed));
    if (state.weight > 0.0 && trust > 0.0 && state.near < near - slack) {
        if (!isAround(centre, last, state.near + slack)) {
            trust = 0.0;
        } else if (still) {
            near = state.near;
        }
    }

    // What blends has no motion vectors. Where it has just arrived, as a spark does, the past would hide it.
    trust *= 1.0 - smoothstep(0.02, 0.1, min(blendedHere, 1.0) - 1.25 * state.blended);

    // The drift is a running mean of how the samples differ from the past. Jitter cancels out of it, and a change in the light does not.
    vec2 contrast = vec2(most.x - least.x, most.w - least.w) + 0.004;
    vec2 change = vec2(now.x - past.x, now.w - past.w) / contrast;
    float drift = lock > 0.0 ? 0.0 : trust * mix(state.drift, contrast.x < 0.05 * contrast.y ? change.y : change.x, 0.12 * min(weight, 1.0));
    float frames = mix(mix(STILL_FRAMES, MOVING_FRAMES * scale.x * scale.y, min(10.0 * speed, 1.0)), CHANGING_FRAMES, smoothstep(0.17, 0.3, abs(drift)));
    if (faded) frames = min(frames, FADED_FRAMES);

    float gathered = trust * min(state.weight, frames * 3.14159265 / SHARPNESS) + weight;
    outLight = decode(mix(past, now, weight / gathered));
    writeState(State(gathered, near, lock > 0.0 ? -lock : speed, drift, blendedAround));
}
