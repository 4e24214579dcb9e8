package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// lightYard draws pillars on a floor, in fog and under a sky. The sun and the lamps circle them, and
// each round draws with some lamps and coarse shadows, and then with all and fine ones.
func lightYard(s *fixture) (round, error) {
	const columns, lamps, stepsInATurn = 5, 96, 10
	if err := s.placeYard(columns); err != nil {
		return nil, err
	}
	s.frame.Camera = render3d.LookAt(mgl32.Vec3{1, 3.5, 7}, mgl32.Vec3{0, 1, 0})
	s.frame.Sky.Drawn = true
	s.frame.Fog = render3d.Fog{Color: s.frame.Sky.Horizon, Density: 0.05, Falloff: 0.3}
	lights := make([]render3d.Light, lamps)
	draw := func(lit []render3d.Light, shadows render3d.Shadows) error {
		s.frame.Lights, s.frame.Sun.Shadows = lit, shadows
		return s.draw()
	}
	n := 0
	return func() error {
		n = (n + 1) % stepsInATurn
		turn := float64(n) / stepsInATurn
		s.frame.Sun.Towards = onCircle(turn, 1, 0.8)
		for i := range lights {
			lights[i] = render3d.Light{
				Position: onCircle(turn+float64(i)/lamps, 1+float32(i%4), 0.6), Direction: mgl32.Vec3{0, -1, 0},
				Color: mgl32.Vec3{1, float32(i%3) / 2, 0.2}, Intensity: 8000, Range: 1.5, InnerDegrees: 30, OuterDegrees: 50,
			}
			if i%2 == 0 {
				lights[i].Kind = model.SpotLight
			}
		}
		if err := draw(lights[:lamps/3], render3d.Shadows{Distance: 15, Cascades: 2, Resolution: 32}); err != nil {
			return err
		}
		return draw(lights, render3d.Shadows{Distance: 20, Cascades: 4, Resolution: 128})
	}, nil
}

// placeYard places a floor, and a square of pillars on it.
func (s *fixture) placeYard(columns int) error {
	stone := model.MaterialConfig{Name: "stone", BaseColor: mgl32.Vec4{0.6, 0.6, 0.6, 1}}
	floor, err := newShape(s.scope, model.Box(3*float32(columns), 0.1, 3*float32(columns)), stone)
	if err != nil {
		return err
	}
	if _, err := actor.New(s.scope, floor, mgl32.Ident4()); err != nil {
		return err
	}
	pillar, err := newShape(s.scope, model.Box(0.3, 3, 0.3), stone)
	if err != nil {
		return err
	}
	return spawn(s.scope, pillar, make([]actor.Actor, columns*columns), 0, columns)
}

// onCircle is a point so many turns around the vertical axis.
func onCircle(turns float64, radius, height float32) mgl32.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return mgl32.Vec3{radius * float32(cos), height, radius * float32(sin)}
}
