package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// light sets the frame's sun, sky, lights and tone map.
func (o *options) light(frame *render3d.Frame, scope vkmem.Scope, subject actor.Actor, panorama *tex.Image) error {
	if frame.Sky.Drawn = o.sky; o.toneMap != nil {
		frame.ToneMap = *o.toneMap
	} else if o.baseColor {
		frame.ToneMap = render3d.NoToneMap
	}
	if o.sun == nil && o.environment == "" && !o.lights && o.ambient.radiance == nil {
		// The light is a studio's: a grey sky, and a key light over the camera's
		// left shoulder.
		back := frame.Camera.Direction.Mul(-1 / length(frame.Camera.Direction))
		frame.Sun = render3d.Sun{Towards: back.Add(mgl32.Vec3{-0.6 * back.Z(), 0.8, 0.6 * back.X()}), Color: mgl32.Vec3{1, 0.98, 0.95}, Lux: 2.2}
		frame.Sky.Zenith, frame.Sky.Horizon, frame.Sky.Ground = mgl32.Vec3{0.5, 0.54, 0.6}, mgl32.Vec3{0.6, 0.6, 0.6}, mgl32.Vec3{0.22, 0.21, 0.2}
	}
	o.ambient.apply(frame)
	if o.sun != nil {
		frame.Sun = *o.sun
	}
	if o.lights {
		frame.Lights = subject.AppendLights(nil)
	}
	if panorama == nil {
		return nil
	}
	environment, err := tex.NewEnvironment(scope, panorama, tex.EnvironmentConfig{})
	if err != nil {
		return asRefusal(err)
	}
	frame.Sky.Environments[0] = render3d.SkyImage{Environment: environment, Intensity: 1}
	return nil
}
