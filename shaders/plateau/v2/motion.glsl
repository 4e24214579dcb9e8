// Wraps a vertex shader's main, so that the motion pass can run it twice. Include vertex.glsl, not this.
#ifndef PLATEAU_MOTION
#define PLATEAU_MOTION

void plateauMain();

mat3x4 plateauMoved(mat3x4 m, vec3 by) {
    return m + mat3x4(vec4(0.0, 0.0, 0.0, by.x), vec4(0.0, 0.0, 0.0, by.y), vec4(0.0, 0.0, 0.0, by.z));
}

// plateauRewind sets the view and the instance back to the previous frame. A layer's instance, and
// an actor that is new or has teleported, is taken to have been where it is now.
void plateauRewind() {
    const uint noPlacement = 0xffffffu;
    vec3 cameraStep = view.cameraStep;
    uvec2 place = uvec2(0u);
    if (!IS_STREAMED) place = previousPlaces[uint(gl_InstanceIndex) - view.firstRow];
    view = plateauPreviousViewBlock;
    if (IS_STREAMED) {
        plateauCell += cameraStep;
    } else if (place.x == 0u) {
        plateauRows = plateauMoved(plateauRows, cameraStep);
    } else {
        plateauPreviousPose = true;
        plateauPlaces = previousTable[place.x + 3u].zw;
        plateauRows = plateauMoved(jointMatrix(place.x, 0u), -view.eye);
        if (place.y != noPlacement) plateauRows = compose(plateauRows, jointMatrix(plateauPlaces.x + place.y, 0u));
    }
}

// plateauIsStill reports, after plateauRewind, whether the standard shader leaves the instance where it was.
bool plateauIsStill() {
    if (IS_STREAMED) return branchOn(draw.sway) == 0.0;
    if (HAS_SKIN || HAS_MORPH) return !plateauPreviousPose;
    mat3x4 change = plateauMoved(mat3x4(inRow0, inRow1, inRow2), plateauViewBlock.cameraStep) - plateauRows;
    vec4 most = max(max(abs(change[0]), abs(change[1])), abs(change[2]));
    return most.xyz == vec3(0.0) && most.w <= 1e-6 * length(vec3(inRow0.w, inRow1.w, inRow2.w));
}

void main() {
    if (!IS_MOTION_PASS) {
        plateauMain();
        return;
    }
    if (IS_POINTS) gl_PointSize = 1.0;
    outNormal = vec3(0.0);
    plateauRewind();
#ifdef PLATEAU_SKIP_STILL
    // The camera's motion has already been drawn, so such an instance is put outside the view.
    if (!WRITES_NORMALS && plateauIsStill()) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
#endif
    plateauMain();
    vec3 previous = gl_Position.xyw;

    view = plateauViewBlock;
    plateauRows = mat3x4(inRow0, inRow1, inRow2);
    plateauPlaces = inInstance.zw;
    plateauCell = draw.cell;
    plateauPreviousPose = false;
    plateauMain();
    // Both places are interpolated, so that the device's snapping of vertices is no part of the motion.
    outPosition = previous;
    outUV = gl_Position;
}

#define main plateauMain

#endif
