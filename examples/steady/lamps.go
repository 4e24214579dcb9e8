package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// carryLamps draws pillars by the light of lamps that circle them. One of them is replaced in each round, and all of them, with their atlas, once in each turn.
func carryLamps(s *fixture) (round, error) {
	const columns, stepsInATurn = 3, 10
	if err := s.placeYard(columns); err != nil {
		return nil, err
	}
	s.frame.Camera = render3d.LookAt(mgl32.Vec3{1, 3.5, 7}, mgl32.Vec3{0, 1, 0})
	var lamps [3]lighting.Lamp
	n := 0
	return func() (err error) {
		n = (n + 1) % stepsInATurn
		for i := range lamps {
			if n == 0 || i == n%len(lamps) {
				lamps[i].Release()
			}
		}
		for i := 0; err == nil && i < len(lamps); i++ {
			light := model.Light{
				Kind: model.SpotLight, Position: onCircle(float64(n+3*i)/stepsInATurn, 2, 2), Color: mgl32.Vec3{1, 0.7, 0.4}, Intensity: 8000, Range: 4, OuterDegrees: 50,
			}
			if i == 0 {
				light.Kind = model.PointLight
			}
			if lamps[i].Valid() {
				err = lamps[i].SetLight(light)
			} else {
				lamps[i], err = lighting.NewLamp(s.scope, lighting.LampConfig{Name: "lantern", Light: light})
			}
		}
		if err == nil {
			err = s.draw()
		}
		if err == nil && s.renderer.Stats().LampDraws == 0 {
			return errors.New("no lamp drew a shadow")
		}
		return err
	}, nil
}
