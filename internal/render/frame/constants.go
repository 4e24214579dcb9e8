package frame

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/plateau/plateau/internal/render/ibl"
	"github.com/plateau/plateau/internal/shader"
)

// The sun is drawn about three times as wide as it is, which is how pictures of it look.
const sunDiscCosine = 0.9999

// FillConstants writes the members of a view's constants that do not depend on
// any pass.
func (c *Context) FillConstants(v *View) {
	f, k, look := c.Frame, &v.Constants, &v.Look
	*k = shader.View{
		ToClip: v.ToClip(), Eye: v.Eye, Seconds: float32(f.Seconds), WrappedSeconds: float32(math.Mod(f.Seconds, 200*math.Pi)),
		Right: v.Right, HalfWidth: v.HalfWidth, Up: v.Up, HalfHeight: v.HalfHeight, Forward: v.Forward,
		Viewport:        mgl32.Vec4{float32(v.Drawn.Min.X), float32(v.Drawn.Min.Y), float32(v.Drawn.Dx()), float32(v.Drawn.Dy())},
		DepthToDistance: v.DepthToDistance(), Background: v.Background,
		ToSun: f.ToSun, SunDiscCosine: sunDiscCosine, SunLight: look.Expose(f.SunLight), Exposure: f.Exposure * look.Gain,
		Zenith: look.Expose(f.Zenith).Vec4(0), Horizon: look.Expose(f.Horizon).Vec4(0), Ground: look.Expose(f.Ground).Vec4(0),
		FogLight: look.Expose(f.Fog.Light), FogFalloff: f.Fog.Falloff, Wind: f.Wind, FadePattern: mgl32.Vec4{3: float32(v.Samples)},
		FogDensity: min(f.Fog.Density, 1e9) * float32(math.Exp(min(float64(f.Fog.Falloff)*(float64(f.Fog.Floor)-float64(v.Eye.Y())), 30))),
	}
	if !v.Orthographic {
		k.Perspective = 1
	}
	across, downwards := v.Right.Mul(2*k.Perspective*v.HalfWidth/k.Viewport[2]), v.Up.Mul(-2*k.Perspective*v.HalfHeight/k.Viewport[3])
	corner := v.Forward.Sub(across.Mul(k.Viewport[0] + k.Viewport[2]/2)).Sub(downwards.Mul(k.Viewport[1] + k.Viewport[3]/2))
	k.PixelToRay = [3]mgl32.Vec4{across.Vec4(0), downwards.Vec4(0), corner.Vec4(0)}

	// The gradient of reflectedSky, integrated against the cosine for normals that point up, sideways
	// and down. A parabola through the three serves for the rest.
	blend := func(zenith, ground float32) mgl32.Vec4 {
		return k.Zenith.Mul(zenith).Add(k.Ground.Mul(ground)).Add(k.Horizon.Mul(1 - zenith - ground))
	}
	up, side, down := blend(0.8, 0), blend(0.305, 0.421), blend(0, 0.979)
	k.Ambient = [3]mgl32.Vec4{side, up.Sub(down).Mul(0.5), up.Add(down).Mul(0.5).Sub(side)}

	for i, e := range f.Environments {
		if e.Record != 0 {
			record := &c.Resources.Environments.Items[e.Record.Slot()]
			sin, cos := math.Sincos(float64(e.Radians))
			k.Environment[i] = mgl32.Vec4{min(e.Intensity*look.Gain, Brightest) * record.Scale, float32(cos), float32(sin), float32(ibl.RoughestMip(&record.Image))}
		}
	}
}
