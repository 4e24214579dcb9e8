package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

func relight(s *fixture) (round, error) {
	dusk := tex.PaintPanorama(16, func(towards mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{3, 2, 2 + towards.Y()}.Mul(2000) })
	_, err := s.placeSign()
	return func() error {
		environment, err := tex.NewEnvironment(s.scope, dusk, tex.EnvironmentConfig{Name: "dusk", Side: 32})
		if err != nil {
			return err
		}
		defer environment.Release()
		s.frame.Sky.Environments[0] = render3d.SkyImage{Environment: environment, Intensity: 1}
		return s.draw()
	}, err
}
