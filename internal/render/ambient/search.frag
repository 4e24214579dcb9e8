#version 450
// Cuts the hemisphere over a pixel into slices through the line of sight, and each slice into 32 sectors
// that bring equal light. Each depth sample hides the sectors between its front and an assumed back,
// so light passes behind thin things. It writes the normal and the share of sectors left open.
#include "plateau/v2/branch.glsl"
#include "depth.glsl"

layout(location = 0) out vec4 outColor;

const float PI = 3.14159265;
const int STEPS = 8;
// A thing is taken to be as thick as it is far to the side of the pixel, and this share of the radius more.
const float LEAST_THICKNESS = 0.1;

// The step along the surface to the next pixel, on the side where it goes on straight. Depth is linear across a plane.
vec3 surfaceStep(ivec2 pixel, ivec2 along, float depth, vec3 position) {
    float before = depthAt(pixel - along), after = depthAt(pixel + along);
    float bendBefore = abs(2.0 * before - depthAt(pixel - 2 * along) - depth) + 0.01 * abs(before - depth) + float(before == 0.0);
    float bendAfter = abs(2.0 * after - depthAt(pixel + 2 * along) - depth) + 0.01 * abs(after - depth) + float(after == 0.0);
    if (max(before, after) == 0.0) return vec3(along, 0.0);
    return unit(bendBefore < bendAfter ? position - positionOf(pixel - along, before) : positionOf(pixel + along, after) - position);
}

// The change of depth with each pixel outwards from an edge of the view. Of the last two steps it takes
// the smaller, and none if they disagree, since one of them may cross an outline.
float slopeAtEdge(ivec2 edge, ivec2 outwards, float depth) {
    float inner = depthAt(edge - outwards), one = depth - inner, other = inner - depthAt(edge - 2 * outwards);
    return clamp(one, min(other, 0.0), max(other, 0.0));
}

// What an edge of the view shows is taken to go on as a plane, so that floors and walls still occlude there.
float continuedDepth(ivec2 pixel) {
    ivec2 edge = clamp(pixel, first, last), beyond = pixel - edge;
    float depth = depthAt(edge), change = 0.0;
    if (beyond.x != 0) change += float(abs(beyond.x)) * slopeAtEdge(edge, ivec2(sign(beyond.x), 0), depth);
    if (beyond.y != 0) change += float(abs(beyond.y)) * slopeAtEdge(edge, ivec2(0, sign(beyond.y)), depth);
    return depth > 0.0 ? depth + change : 0.0;
}

// The integral of cos(t - n) |sin t| from the line of sight to an angle, where n is the normal's angle.
float lightUpTo(float angle, float n, vec2 cosSin) {
    return 0.25 * sign(angle) * (cosSin.x - cos(2.0 * angle - n) + 2.0 * angle * cosSin.y);
}

uint lowBits(float count) {
    return count >= 32.0 ? ~0u : (1u << uint(max(count, 0.0))) - 1u;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = depthAt(pixel);
    outColor = vec4(0.0, 0.0, -1.0, 1.0);
    if (depth <= 0.0) return;
    vec3 position = positionOf(pixel, depth);
    vec3 toEye = -unit(mix(vec3(0.0, 0.0, 1.0), position, perspective));
    vec3 normal = unit(cross(surfaceStep(pixel, ivec2(0, 1), depth, position), surfaceStep(pixel, ivec2(1, 0), depth, position)));
    outColor.xyz = normal;
    float footprint = metresPerPixel(position);
    float reach = min(radius / footprint, length(vec2(last - first)));
    if (reach <= 1.0) return;

    // The nine pixels that the denoiser averages each take other directions and other steps.
    int cell = (pixel.x % 3 + 3 * (pixel.y % 3)) * 4 % 9;
    float turn = (float(cell) + noise.x) / 9.0, start = (float(cell % 3 * 3 + cell / 3) + noise.y) / 9.0;
    // What rises no more than this slope may be the surface itself, tilted by the rounding of depth.
    float leastSlope = 0.02 + 2.0 * distanceError(depth) * abs(dot(normal, toEye)) / footprint;
    vec3 right = unit(cross(toEye, vec3(0.0, 1.0, 0.0))), down = cross(right, toEye);

    float hidden = 0.0, whole = 0.0;
    for (uint slice = 0u; slice < branchOn(slices); slice++) {
        float around = (float(slice) + turn) * (PI / float(slices));
        vec3 tangent = cos(around) * right + sin(around) * down;
        vec2 onScreen = unit(vec3((tangent.xy - toEye.xy * tangent.z / toEye.z) * (pixelSize.y / pixelSize), 0.0)).xy;
        vec2 projected = vec2(max(dot(normal, toEye), 1e-4), dot(normal, tangent)), cosSin = normalize(projected);
        float n = atan(projected.y, projected.x), light = cosSin.x + n * cosSin.y, lowest = lightUpTo(n - 0.5 * PI, n, cosSin);
        float offset = fract(start + float(slice) * (1.0 / 3.0 + 1.0 / 27.0));

        uint sectors = 0u;
        for (int i = 0; i < 2 * STEPS; i++) {
            float side = i < STEPS ? 1.0 : -1.0, share = (float(i % STEPS) + offset) / float(STEPS);
            ivec2 at = pixel + ivec2(round(onScreen * (side * mix(1.0, reach, share * share))));
            vec3 there = positionOf(at, continuedDepth(at)), ray = unit(mix(vec3(0.0, 0.0, 1.0), there, perspective)), front = there - position;
            // Only the part of the sample's thickness that lies within the radius counts.
            float middle = -dot(front, ray);
            vec3 closest = front + middle * ray;
            float halfChord = sqrt(max(radius * radius - dot(closest, closest), 0.0));
            float enters = max(middle - halfChord, 0.0), leaves = min(middle + halfChord, length(closest) + LEAST_THICKNESS * radius);
            vec3 back = front + leaves * ray;
            front += enters * ray;
            if (enters >= leaves || dot(front, normal) <= leastSlope * length(front)) continue;

            vec2 angles = side * atan(abs(vec2(dot(front, tangent), dot(back, tangent))) + 1e-20, vec2(dot(front, toEye), dot(back, toEye)));
            angles = clamp(angles, n - 0.5 * PI, n + 0.5 * PI);
            vec2 ends = (vec2(lightUpTo(angles.x, n, cosSin), lightUpTo(angles.y, n, cosSin)) - lowest) * (32.0 / light) + 0.5;
            sectors |= lowBits(ends.x) ^ lowBits(ends.y);
        }
        light *= length(projected);
        hidden += light * float(bitCount(sectors)) / 32.0;
        whole += light;
    }
    outColor.w = 1.0 - hidden / whole;
}
