// Package lights bins a frame's punctual lights and the scene's lamps by the slices of a view that they touch.
package lights

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/projection"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/slicing"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/vk"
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
func (p *Pass) Plan(c *frame.Context, v *frame.View) error {
	p.lights = slices.Grow(p.lights[:0], len(c.Frame.Lights)+c.Scene.Lamps.Live())
	p.grid.Reset()
	v.Key.Features |= shader.If(c.Scene.Lamps.Live() > 0, shader.Lights)
	p.addAll(c, v, true)
	directional := len(p.lights)
	p.addAll(c, v, false)
	masks := p.grid.Masks()
	c.ResetLightData()
	c.AddLightData(vk.Bytes(p.lights))
	v.Constants.Slicing = masks.Depth
	v.Constants.LightLayout = [4]uint32{uint32(directional), uint32(len(p.lights) - directional), masks.WordsPerSlice, 4 * c.AddLightData(vk.Bytes(masks.Words))}
	return nil
}

// addAll lists the directional lights and lamps, or the others, and tells each lamp its number.
func (p *Pass) addAll(c *frame.Context, v *frame.View, directional bool) {
	for i := range c.Frame.Lights {
		if l := &c.Frame.Lights[i]; l.Mask&v.Mask != 0 && directional == (l.Kind == asset.Directional) {
			p.add(l, v.Look.Expose(l.Light), &v.Projection)
		}
	}
	for i := 0; c.Scene.Lamps.Live() > 0 && i < len(c.Scene.Lamps.Items); i++ {
		lamp := &c.Scene.Lamps.Items[i]
		if directional != (lamp.Light.Kind == asset.Directional) {
			continue
		}
		if lamp.Number = 0; lamp.Lit() && lamp.Light.Mask&v.Mask != 0 && p.add(&lamp.Light, c.LampLight(v, lamp), &v.Projection) {
			lamp.Number = table.RefTo(uint32(len(p.lights) - 1))
		}
	}
}

// add lists a light with its exposed light, unless it reaches nothing in view.
func (p *Pass) add(l *frame.Light, light mgl32.Vec3, view *projection.Projection) bool {
	packed := packedLight{position: l.Position.Sub(view.Eye), light: light, coneOffset: 1}
	if l.Kind == asset.Directional {
		packed.direction = l.Direction
		p.lights = append(p.lights, packed)
		return true
	}
	reach := frame.Reach(l, light)
	if packed.inverseRange2 = 1 / (reach * reach); l.Kind == asset.Spot {
		inner, outer := float32(math.Cos(float64(l.InnerRadians))), float32(math.Cos(float64(l.OuterRadians)))
		packed.direction, packed.coneScale = l.Direction, 1/max(inner-outer, 0.001)
		packed.coneOffset = -outer * packed.coneScale
	}
	if bounds := frame.LightBounds(l, reach); !p.grid.Add(view, bounds.Centre.Sub(view.Eye), bounds.Radius) {
		return false
	}
	p.lights = append(p.lights, packed)
	return true
}
