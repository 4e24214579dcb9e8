// Package lights bins a frame's punctual lights by the slices of a view that they touch.
package lights

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/projection"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/vk"
)

const (
	slicesPerAxis = 32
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

// A lightReach is the part of the view that a light touches.
type lightReach struct {
	x, y  [2]int     // slices
	depth [2]float32 // metres
}

// A Pass cuts a view into slices along each axis, and gives each slice a bit for each light.
// That costs a few dozen writes a light, where a list for each cell of the grid would cost thousands.
type Pass struct {
	lights  []packedLight
	reaches []lightReach
	masks   []uint32
}

// Plan implements frame.Pass. It adds no node.
func (g *Pass) Plan(c *frame.Context, v *frame.View) error {
	g.lights, g.reaches = g.lights[:0], g.reaches[:0]
	for i := range c.Frame.Lights {
		if l := &c.Frame.Lights[i]; l.Mask&v.Mask != 0 && l.Kind == asset.Directional {
			g.lights = append(g.lights, packedLight{light: v.Look.Expose(l.Light), direction: l.Direction})
		}
	}
	directional := len(g.lights)
	var farthest float32
	for i := range c.Frame.Lights {
		if l := &c.Frame.Lights[i]; l.Mask&v.Mask != 0 && l.Kind != asset.Directional && g.add(l, v.Look.Expose(l.Light), &v.Projection) {
			farthest = max(farthest, g.reaches[len(g.reaches)-1].depth[1])
		}
	}

	// Depth slices grow by a constant ratio, over the last ten doublings before the farthest light.
	const doublings = 10
	scale := float32(slicesPerAxis) / doublings
	offset := slicesPerAxis - scale*log2(farthest)
	words := (len(g.reaches) + 31) / 32
	size := 3*slicesPerAxis*words + 4 // never empty, and a whole number of vectors
	g.masks = slices.Grow(g.masks[:0], size)[:size]
	clear(g.masks)
	for i, reach := range g.reaches {
		depth := [2]int{sliceOf(log2(reach.depth[0])*scale + offset), sliceOf(log2(reach.depth[1])*scale + offset)}
		for axis, ends := range [...][2]int{reach.x, reach.y, depth} {
			for slice := ends[0]; slice <= ends[1]; slice++ {
				g.masks[(axis*slicesPerAxis+slice)*words+i/32] |= 1 << (i % 32)
			}
		}
	}
	v.Constants.Slicing = mgl32.Vec2{scale, offset}
	v.Constants.LightLayout = [4]uint32{uint32(directional), uint32(len(g.reaches)), uint32(words), uint32(12 * len(g.lights))}
	lights, masks := vk.Bytes(g.lights), vk.Bytes(g.masks)
	memory, span, err := c.Data.Take(len(lights) + len(masks))
	copy(memory[copy(memory, lights):], masks)
	v.Inputs.Lights = span
	return err
}

func log2(x float32) float32 { return float32(math.Log2(float64(max(x, 1e-20)))) }

func sliceOf(x float32) int { return int(min(max(x, 0), slicesPerAxis-1)) }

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

	z := centre.Dot(view.Forward)
	near, far := max(z-radius, view.Near), z+radius
	// Written so that a light with a NaN in it is left out.
	if !(radius > 0 && radius < math.MaxFloat32 && far > near) {
		return false
	}
	touched := lightReach{depth: [2]float32{near, far}}
	if view.Orthographic {
		near, far = 1, 1
	}
	across := func(at, half float32) ([2]int, bool) {
		low, high := min((at-radius)/near, (at-radius)/far)/half, max((at+radius)/near, (at+radius)/far)/half
		return [2]int{sliceOf((low + 1) * slicesPerAxis / 2), sliceOf((high + 1) * slicesPerAxis / 2)}, low < 1 && high > -1
	}
	var inX, inY bool
	touched.x, inX = across(centre.Dot(view.Right), view.HalfWidth)
	touched.y, inY = across(-centre.Dot(view.Up), view.HalfHeight)
	if inX && inY {
		g.lights, g.reaches = append(g.lights, p), append(g.reaches, touched)
	}
	return inX && inY
}
