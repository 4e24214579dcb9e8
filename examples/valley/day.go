package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

const (
	sunriseHour, sunsetHour = 5.5, 19.5
	sunsetHeading           = -0.27
	secondsPerHour          = 15
)

// A lightKey is a keyframe of the light, at one height of the sun. Its colours are as they look after exposure.
type lightKey struct {
	sunHeight              float32 // the sine of its elevation
	stops                  float32
	light, zenith, horizon vec // the light is the moon's once the sun has set
}

var lightKeys = [...]lightKey{
	{-0.3, -1, vec{0.42, 0.55, 1.25}, vec{0.014, 0.022, 0.08}, vec{0.05, 0.08, 0.19}},
	{-0.12, -5, vec{0.2, 0.25, 0.5}, vec{0.04, 0.06, 0.2}, vec{0.22, 0.16, 0.3}},
	{0, -9, vec{0.02, 0.01, 0.01}, vec{0.06, 0.11, 0.36}, vec{0.6, 0.3, 0.24}},
	{0.07, -11, vec{5.5, 2.4, 0.7}, vec{0.06, 0.16, 0.48}, vec{0.78, 0.46, 0.28}},
	{0.25, -13.5, vec{3.9, 2.8, 1.6}, vec{0.1, 0.26, 0.66}, vec{0.72, 0.68, 0.66}},
	{0.5, -15, vec{3.7, 3.3, 2.6}, vec{0.07, 0.25, 0.72}, vec{0.52, 0.7, 0.9}},
}

func lightAt(sunHeight float32) lightKey {
	i := 1
	for i < len(lightKeys)-1 && lightKeys[i].sunHeight < sunHeight {
		i++
	}
	a, b := lightKeys[i-1], lightKeys[i]
	t := mgl32.Clamp((sunHeight-a.sunHeight)/(b.sunHeight-a.sunHeight), 0, 1)
	return lightKey{sunHeight, mix(a.stops, b.stops, t), blend(a.light, b.light, t), blend(a.zenith, b.zenith, t), blend(a.horizon, b.horizon, t)}
}

// The sky is a gradient that follows the hour, under two of three painted panoramas.
type sky struct {
	clouds, sunset, galaxy tex.Environment
}

func newSky(scope vkmem.Scope, side int) (s sky, err error) {
	paint := func(name string, side int, light func(vec) vec) (e tex.Environment) {
		if err == nil {
			e, err = tex.NewEnvironment(scope, tex.PaintPanorama(2*side, light), tex.EnvironmentConfig{Name: name, Side: side})
		}
		return e
	}
	s = sky{paint("clouds", side, paintClouds), paint("sunset", side, paintSunset), paint("galaxy", side/2, paintGalaxy)}
	return s, err
}

// cloudAt looks up at a layer of cloud, and returns how much there is and how far it is from its shaded side.
func cloudAt(d vec, stretch float64) (cover, lit float32) {
	if d[1] <= 0 {
		return 0, 0
	}
	x, z := 2.4*float64(d[0]/(d[1]+0.22))/stretch, 2.4*float64(d[2]/(d[1]+0.22))
	thickness := fractal(x, z, 5, 5)
	cover = ease(0.12, 0.24, thickness) * ease(0.03, 0.16, d[1])
	if cover > 0 {
		lit = ease(-0.18, 0.15, thickness-fractal(0.96*x, 0.96*z, 3, 5))
	}
	return cover, lit
}

func paintClouds(d vec) vec {
	cover, lit := cloudAt(d, 1)
	return blend(vec{0.36, 0.26, 0.08}, vec{0.78, 0.58, 0.24}, lit).Mul(cover * mix(0.7, 1, ease(0, 0.5, d[1])))
}

// paintSunset has the sun towards -Z.
func paintSunset(d vec) vec {
	sunward := ease(-0.6, 1, -d[2])
	glow := vec{0.7, 0.3, 0.02}.Mul(sunward * sunward * sunward * ease(0.42, 0, abs(d[1])))
	cover, lit := cloudAt(d, 1.5)
	return glow.Add(blend(vec{0.22, 0.06, 0.07}, vec{0.9, 0.3, 0.02}, sunward*mix(0.3, 1, lit)).Mul(cover))
}

func paintGalaxy(d vec) vec {
	band := ease(0.3, 0, abs(d.Dot(vec{0.75, 0.45, 0.48}))) * ease(0, 0.25, d[1])
	dust := ease(-0.5, 0.7, fractal(float64(7*d[0]+3*d[1]), float64(7*d[2]-4*d[1]), 3, 9))
	return vec{0.075, 0.065, 0.12}.Mul(band * dust)
}

// sunAt is where the sun is: half a turn by day, and the other half, beneath the horizon, by night.
func sunAt(hour float32) (heading, height float32) {
	const dayHours = sunsetHour - sunriseHour
	since := 24 * fraction(float64(hour-sunriseHour)/24)
	arc := math.Pi * since / dayHours
	if since > dayHours {
		arc = math.Pi * (1 + (since-dayHours)/(24-dayHours))
	}
	return sunsetHeading + arc - math.Pi, 0.8 * sin(arc)
}

// light sets a frame's sun, sky, fog and exposure for an hour, and returns how dark it is, from 0 to 1.
func (s sky) light(f *render3d.Frame, hour float32) (night float32) {
	heading, height := sunAt(hour)
	m := lightAt(height)
	unexposed := float32(math.Exp2(float64(-m.stops)))
	f.ExposureStops = m.stops

	f.Sun.Towards = ahead(heading).Mul(float32(math.Sqrt(float64(1 - height*height)))).Add(up.Mul(height))
	if height < 0 {
		f.Sun.Towards = f.Sun.Towards.Mul(-1) // the moon
	}
	f.Sun.Color, f.Sun.Lux = m.light.Normalize(), m.light.Len()*unexposed

	bounce := blend(m.horizon.Mul(0.3), vec{0.05, 0.06, 0.03}.Mul(m.light.Len()), 0.4)
	f.Sky.Zenith, f.Sky.Horizon, f.Sky.Ground = m.zenith.Mul(unexposed), m.horizon.Mul(unexposed), bounce.Mul(unexposed)
	day, night := ease(0.1, 0.35, height), ease(0.02, -0.2, height)
	other := render3d.SkyImage{Environment: s.clouds, Intensity: day * unexposed, TurnDegrees: 15 * hour}
	if night > 0 {
		other.Environment, other.Intensity = s.galaxy, night*unexposed
	}
	f.Sky.Environments = [2]render3d.SkyImage{
		{Environment: s.sunset, Intensity: max(1-day-night, 0) * unexposed, TurnDegrees: -mgl32.RadToDeg(heading)},
		other,
	}
	f.Sky.Drawn = true
	f.Fog = render3d.Fog{Color: blend(m.horizon, m.zenith, 0.18).Mul(unexposed), Density: mix(0.001, 0.0007, day), Falloff: 0.005}
	return ease(0.3, -0.12, height)
}
