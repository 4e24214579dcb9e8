package main

import (
	"errors"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// newEffects returns the crypt's effects. Its grading's Mix leads to how a dying hero sees.
func newEffects(scope vkmem.Scope) (render3d.Effects, error) {
	well, noWell := tex.NewLUT(scope, "well", tex.PaintLUT(17, gradeWell))
	dying, noDying := tex.NewLUT(scope, "dying", tex.PaintLUT(17, gradeDying))
	return render3d.Effects{Bloom: 0.07, Vignette: 0.45, Dither: true, Grading: render3d.Grading{LUT: well, Next: dying}}, errors.Join(noWell, noDying)
}

func luma(c vec) float32 { return c.Dot(vec{0.2126, 0.7152, 0.0722}) }

// gradeWell lifts the shadows towards blue, which sets off the flames.
func gradeWell(c vec) vec {
	return c.Add(vec{0.012, 0.022, 0.045}.Mul(ease(0.45, 0, luma(c))))
}

func gradeDying(c vec) vec { return blend(c, vec{1.35, 0.6, 0.55}.Mul(luma(c)), 0.75) }
