package frame

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/scene"
)

// A light with no range ends where it would add less than this to a white surface.
const faintestLight = 1.0 / 2048

// LampLight is a lamp's light in a view.
func (c *Context) LampLight(v *View, lamp *scene.Lamp) mgl32.Vec3 {
	return v.Look.Expose(Capped(lamp.Light.Light.Mul(c.Frame.Exposure)))
}

// Reach is how far a light can be seen, given its exposed light. It is 0 for a black one.
func Reach(l *Light, light mgl32.Vec3) float32 {
	brightest := max(light[0], light[1], light[2], 0)
	if l.Range > 0 && brightest > 0 {
		return l.Range
	}
	return float32(math.Sqrt(float64(brightest) / (math.Pi * faintestLight)))
}

// LightBounds is a sphere around all that a light reaches.
func LightBounds(l *Light, reach float32) cull.Sphere {
	if l.Kind == asset.Spot {
		// A narrow cone fits in a smaller sphere, through its tip and its rim.
		if outer := float32(math.Cos(float64(l.OuterRadians))); outer > 0.5 {
			radius := reach / (2 * outer)
			return cull.Sphere{Centre: l.Position.Add(l.Direction.Mul(radius)), Radius: radius}
		}
	}
	return cull.Sphere{Centre: l.Position, Radius: reach}
}
