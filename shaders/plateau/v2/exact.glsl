// Half-float images mark the colours that no tone map may change by an alpha a little above 1.
// Blending and filtering then carry the mark as a share, with no image of its own.
#ifndef PLATEAU_EXACT
#define PLATEAU_EXACT

// The blend that internal/gpu calls OverExact has the same number.
const float PLATEAU_EXACT_MARK = 1.0 / 32.0;

// plateauMarked adds the mark to an alpha, for a share of the colour from 0 to 1.
float plateauMarked(float alpha, float share) {
    return alpha + PLATEAU_EXACT_MARK * share;
}

// plateauExactShare reads the mark. It ignores an error of rounding at either end.
float plateauExactShare(float alpha) {
    return clamp((alpha - 1.0) * (1.125 / PLATEAU_EXACT_MARK) - 0.0625, 0.0, 1.0);
}

#endif
