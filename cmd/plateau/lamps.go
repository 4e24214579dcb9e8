package main

import (
	"fmt"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// castShadows makes a lamp of each of the frame's lights. A directional one becomes the sun if there is none, for the sake of its cascades.
func castShadows(frame *render3d.Frame, scope vkmem.Scope, subject actor.Actor) error {
	least, most := subject.Bounds()
	radius := length(most.Sub(least)) / 2
	if radius == 0 {
		return nil
	}
	for i, light := range frame.Lights {
		if light.Kind == model.DirectionalLight {
			if frame.Sun.Lux == 0 {
				frame.Sun.Towards, frame.Sun.Color, frame.Sun.Lux = light.Direction.Mul(-1), light.Color, light.Intensity
				continue
			}
			light.Position, light.Range = least.Add(most).Mul(0.5), 1.05*radius
		}
		// The near plane follows the model, whose unit may not be the metre.
		config := lighting.LampConfig{Name: fmt.Sprint("light ", i), Light: light, Near: min(max(radius/1000, 1e-9), 0.01)}
		if _, err := lighting.NewLamp(scope, config); err != nil {
			return asRefusal(err)
		}
	}
	frame.Lights = nil
	return nil
}
