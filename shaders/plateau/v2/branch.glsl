// branchOn returns its argument, in a way that a compiler cannot see through. Use it on a uniform that
// decides an if or a loop. Mesa 22's lavapipe may otherwise compile the shader again at every draw,
// with the value built in, and never free the result.
#ifndef PLATEAU_BRANCH
#define PLATEAU_BRANCH

#ifndef PLATEAU_NEVER
#define PLATEAU_NEVER (gl_FragCoord.x < 0.0)
#endif

uint branchOn(uint value) {
    return value + uint(PLATEAU_NEVER);
}

float branchOn(float value) {
    return value + float(PLATEAU_NEVER);
}

#endif
