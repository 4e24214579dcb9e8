// Package lights bins a frame's punctual lights by the slices of a view that they touch.
package lights

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/projection"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/slicing"
	"github.com/plateau/plateau/internal/vk"
)

const (
	// A light with no range ends where it would add less than this to a white surface.
	faintestLight = 1.0 / 2048
)

// A packedLight is three vectors of lightData in shaders/plateau/v2/lighting.glsl.
type packedLight struct {
	position      mgl32.Vec3
	inverseRange2 float32
	light         mgl32.Vec3
	coneScale     float32
	direction     mgl32.Vec3
	coneOffset    float32
}

// A Pass gives a view's shaders its lights, and the slices of the view that each touches.
type Pass struct {
	lights []packedLight
	grid   slicing.Grid
}

// Plan implements frame.Pass. It adds no node.
func (g *Pass) Plan(c *frame.Context, v *frame.View) error {
	g.lights = g.lights[:0]
	g.grid.Reset()
	for i := range c.Frame.Lights {
		if l := &c.Frame.Lights[i]; l.Mask&v.Mask != 0 && l.Kind == asset.Directional {
			g.lights = append(g.lights, packedLight{light: v.Look.Expose(l.Light), direction: l.Direction})
		}
	}
	directional := len(g.lights)
	for i := range c.Frame.Lights {
		if l := &c.Frame.Lights[i]; l.Mask&v.Mask != 0 && l.Kind != asset.Directional {
			g.add(l, v.Look.Expose(l.Light), &v.Projection)
		}
	}
	masks := g.grid.Masks()
	c.ResetLightData()
	c.AddLightData(vk.Bytes(g.lights))
	v.Constants.Slicing = masks.Depth
	v.Constants.LightLayout = [4]uint32{uint32(directional), uint32(len(g.lights) - directional), masks.WordsPerSlice, 4 * c.AddLightData(vk.Bytes(masks.Words))}
	return nil
}

// add lists a point or spot light with its exposed light, unless it reaches nothing in view.
func (g *Pass) add(l *frame.Light, light mgl32.Vec3, view *projection.Projection) bool {
	reach := float32(math.Sqrt(float64(max(light[0], light[1], light[2])) / (math.Pi * faintestLight)))
	if l.Range > 0 && reach > 0 {
		reach = l.Range
	}
	p := packedLight{position: l.Position.Sub(view.Eye), inverseRange2: 1 / (reach * reach), light: light, coneOffset: 1}
	centre, radius := p.position, reach
	if l.Kind == asset.Spot {
		inner, outer := float32(math.Cos(float64(l.InnerRadians))), float32(math.Cos(float64(l.OuterRadians)))
		p.direction, p.coneScale = l.Direction, 1/max(inner-outer, 0.001)
		p.coneOffset = -outer * p.coneScale
		if outer > 0.5 { // a narrow cone fits in a smaller sphere, through its tip and its rim
			radius = reach / (2 * outer)
			centre = centre.Add(l.Direction.Mul(radius))
		}
	}
	if !g.grid.Add(view, centre, radius) {
		return false
	}
	g.lights = append(g.lights, p)
	return true
}
