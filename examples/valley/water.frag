#version 450
#include "plateau/v2/fragment.glsl"

// Still water, which shows the bed through it and mirrors the shore. Param 0 is the share of light
// that a metre of it lets through, and param 1 the colour of the deeps.

// The origin shifts by multiples of this many metres, so waves that repeat over it do not jump.
const float PERIOD = 64.0;

// The slope of a wave that fits a whole number of times into the period along each axis.
vec2 wave(vec2 at, vec2 fits, float speed) {
    return normalize(fits) * cos(dot(at, fits) * (2.0 * PI / PERIOD) + speed * waveSeconds());
}

vec2 pixelOf(vec3 position) {
    vec4 clip = view.toClip * vec4(position, 1.0);
    return view.viewport.xy + view.viewport.zw * (0.5 + 0.5 * clip.xy / max(clip.w, 1e-3));
}

bool isHidden(vec3 position) {
    return distanceBehind(pixelOf(position)) < dot(position, view.forward);
}

// Follows a ray in lengthening steps until it passes behind what is drawn, and then halves the last step.
vec3 mirrored(vec3 ray) {
    float near = 0.0, far = 0.8;
    for (int i = 0; i < 12 && !isHidden(inPosition + far * ray); i++) {
        near = far;
        far *= 1.9;
    }
    for (int i = 0; i < 4; i++) {
        float middle = 0.5 * (near + far);
        if (isHidden(inPosition + middle * ray)) far = middle; else near = middle;
    }
    vec2 pixel = pixelOf(inPosition + far * ray);
    vec2 edge = abs(2.0 * (pixel - view.viewport.xy) / view.viewport.zw - 1.0);
    // What stands between the camera and the water cannot be in its mirror.
    float seen = step(dot(inPosition, view.forward), distanceBehind(pixel)) * (1.0 - smoothstep(0.85, 1.0, edge.y));
    return mix(reflectedSky(ray, 0.0), colorBehind(pixel), seen);
}

void main() {
    vec2 at = worldPosition(inPosition).xz;
    vec3 toEye = toCamera(inPosition);
    float away = dot(inPosition, view.forward);
    vec2 slope = wave(at, vec2(5.0, 13.0), 1.1) + wave(at, vec2(-14.0, 19.0), 1.5) + 0.7 * wave(at, vec2(27.0, 31.0), -1.9) + 0.6 * wave(at, vec2(-9.0, 53.0), 2.3);
    slope *= 0.014 / (1.0 + 0.035 * away);
    vec3 normal = normalize(vec3(slope.x, 1.0, slope.y));

    // The metres of water along the line of sight, and straight down.
    float through = max(distanceBehind(gl_FragCoord.xy) / away - 1.0, 0.0) * length(inPosition);
    float depth = through * abs(toEye.y);
    vec2 bent = gl_FragCoord.xy + slope * view.viewport.w * 0.3 * min(depth, 1.0);
    vec3 bed = colorBehind(distanceBehind(bent) > away ? bent : gl_FragCoord.xy);

    float sunlit = sunVisibility(inPosition, normal);
    vec3 daylight = diffuseSky(normal) + view.sunLight * (sunlit * max(view.toSun.y, 0.0) / PI);
    vec3 light = mix(bed * pow(material.params[0].rgb, vec3(1.6 * depth + 0.15)), material.params[1].rgb * daylight, 1.0 - exp(-0.6 * depth));

    vec3 ray = reflect(-toEye, normal);
    ray.y = abs(ray.y);
    light = mix(light, mirrored(ray), 0.05 + 0.72 * pow(1.0 - clamp(toEye.y, 0.0, 1.0), 6.0));
    light += view.sunLight * (1.5 * sunlit * pow(max(dot(ray, view.toSun), 0.0), 900.0));

    float lap = 0.07 + 0.035 * sin(1.3 * waveSeconds() + 90.0 * slope.x);
    light = mix(light, 0.85 * daylight, 0.7 - 0.7 * smoothstep(0.6 * lap, lap, depth));
    writeColor(light, smoothstep(0.0, 0.02, depth));
}
