package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

func switchEffects(s *fixture) (round, error) {
	sign, err := s.placeSign()
	if err != nil {
		return nil, err
	}
	lut, noLUT := tex.NewLUT(s.scope, "dim", tex.PaintLUT(2, func(c mgl32.Vec3) mgl32.Vec3 { return c.Mul(0.9) }))
	haze, noShader := render3d.NewPassShader(s.scope, "haze", hazeSPIRV)
	all := render3d.Effects{
		TemporalAA: true, AutoExposure: render3d.AutoExposure{MinStops: -4, MaxStops: 4},
		Bloom: 0.1, Vignette: 0.3, Dither: true, Grading: render3d.Grading{LUT: lut},
		AmbientOcclusion: render3d.AmbientOcclusion{Radius: 0.5},
		Passes:           []render3d.Pass{{Shader: haze}, {Shader: haze, AfterToneMap: true}},
	}
	steps := []struct {
		effects render3d.Effects
		width   int
	}{{all, sidePixels}, {all, sidePixels}, {all, sidePixels + 8}, {render3d.Effects{}, sidePixels + 8}, {all, sidePixels}}
	return func() (err error) {
		if s.frame.History, err = render3d.NewHistory(s.scope, "view"); err != nil {
			return err
		}
		defer s.frame.History.Release()
		for i, step := range steps {
			sign.SetTransform(mgl32.HomogRotate3DY(0.1 * float32(i)))
			s.frame.Effects, s.frame.Seconds = step.effects, s.frame.Seconds+1.0/60
			if err := errors.Join(s.renderer.Resize(step.width, sidePixels), s.draw()); err != nil {
				return err
			}
		}
		return nil
	}, errors.Join(noLUT, noShader)
}
