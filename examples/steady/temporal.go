package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/render3d"
)

func followHistory(s *set) (round, error) {
	sign, err := s.placeSign()
	both := render3d.Effects{TemporalAA: true, AutoExposure: render3d.AutoExposure{MinStops: -4, MaxStops: 4}}
	steps := []struct {
		effects render3d.Effects
		width   int
	}{{both, sidePixels}, {both, sidePixels}, {both, sidePixels + 8}, {render3d.Effects{}, sidePixels + 8}, {both, sidePixels}}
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
	}, err
}
