package main

import (
	"errors"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// newEffects returns the valley's effects by day. Its grading's Mix leads to the night.
func newEffects(scope vkmem.Scope, q quality) (render3d.Effects, error) {
	if !q.effects {
		return render3d.Effects{}, nil
	}
	day, noDay := tex.NewLUT(scope, "day", tex.PaintLUT(17, gradeDay))
	night, noNight := tex.NewLUT(scope, "night", tex.PaintLUT(17, gradeNight))
	return render3d.Effects{
		Bloom: 0.05, Vignette: 0.3, Dither: true, TemporalAA: q.temporalAA,
		Grading:      render3d.Grading{LUT: day, Next: night},
		AutoExposure: render3d.AutoExposure{MinStops: -0.2, MaxStops: 0.3},
	}, errors.Join(noDay, noNight)
}

func luma(c vec) float32 { return c.Dot(vec{0.2126, 0.7152, 0.0722}) }

// gradeDay adds a little contrast, and warms what is bright.
func gradeDay(c vec) vec {
	for i, x := range c {
		c[i] = mix(x, ease(0, 1, x), 0.15)
	}
	return c.Add(vec{0.015, 0.005, -0.015}.Mul(luma(c)))
}

// gradeNight drains what is dark towards blue, as the eye does, and leaves the fire its colours.
func gradeNight(c vec) vec {
	return blend(c, vec{0.85, 1, 1.4}.Mul(luma(c)), 0.35*ease(0.5, 0.1, luma(c)))
}
