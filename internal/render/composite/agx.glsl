// The AgX tone map. Colours are first drawn towards grey, so that a bright one fades to white and
// keeps its hue. An S-shaped curve is then laid over 16.5 stops, with mid grey at half the display's range.

// agxHalf bends a line through the pivot so that it reaches `height` at `width`.
vec3 agxHalf(vec3 x, float width, float height, float power) {
    const float slope = 2.0;
    float scale = pow(pow(height, -power) - pow(slope * width, -power), -1.0 / power);
    vec3 t = max(slope * x / scale, 1e-6);
    return scale * t / pow(1.0 + pow(t, vec3(power)), vec3(1.0 / power));
}

vec3 toneAgX(vec3 light) {
    const mat3 inset = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
    const mat3 outset = mat3(1.196879, -0.052897, -0.052972, -0.098021, 1.151903, -0.098043, -0.099030, -0.098961, 1.151074);
    const float below = 10.0, above = 6.5, range = below + above;
    vec3 x = clamp(log2(inset * clamp(light, 1e-10, 60000.0) / 0.18), -below, above) / range;
    vec3 encoded = 0.5 + agxHalf(x, above / range, 0.5, 3.25) - agxHalf(-x, below / range, 0.5, 3.0);
    return pow(clamp(outset * encoded, 1e-6, 1.0), vec3(2.2));
}
