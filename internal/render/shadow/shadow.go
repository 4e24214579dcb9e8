// Package shadow draws the sun's cascaded shadow map for a view.
package shadow

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

const (
	// A cascade reaches this many metres towards the sun, which is beyond any world. It costs no
	// precision: depth is a float that starts from 0 at the cascade's far end.
	casterReach = 1 << 32
	// Where depth is no float, it covers this many shadow distances, and the vertex shader flattens
	// farther casters onto its near end.
	fixedPointReach = 4
	// Cascades are spaced this much by ratio, which suits perspective, and the rest evenly.
	ratioSpacing = 0.7
)

const name = "shadows"

var casterKey = pipeline.Key{Features: shader.ShadowPass, Samples: 1}

// A Pass draws a layer of the map for each cascade. Views share one map, and draw it in turn.
type Pass struct {
	shape    gpu.ImageShape // of the last map
	cascades frame.MeshNodes
	casters  casters // of the cascade being planned
}

// Plan implements frame.Pass.
func (p *Pass) Plan(c *frame.Context, v *frame.View) error {
	f, far := c.Frame, c.Frame.Shadows.Distance
	if v.Far > 0 {
		far = min(far, v.Far)
	}
	if v.Constants.CascadeEnds = (mgl32.Vec4{far, far, far, far}); f.Shadows.Distance == 0 {
		return nil
	}
	shape := gpu.ImageShape{
		Format: c.Device.Caps.DepthFormat, Width: f.Shadows.Resolution, Height: f.Shadows.Resolution, Layers: f.Shadows.Cascades,
		ViewType: vk.ImageViewType2dArray, Usage: vk.ImageUsageDepthStencilAttachment | vk.ImageUsageSampled,
	}.WithDefaults()
	if old := p.shape; old != shape && c.Preparing == nil {
		c.Graph.DropImages(c.Device, func(each gpu.ImageShape) bool { return each == old })
		p.shape = shape
	}
	shadows := c.Graph.Transient(name, shape)
	// The map stays while the sun gives no light, so that no image is allocated when it rises.
	if c.Graph.Reserve(shadows); f.SunLight == (mgl32.Vec3{}) && c.Preparing == nil {
		return nil
	}
	near, count := v.Near, f.Shadows.Cascades
	for i := range count {
		start, share := max(v.Near, far/100), float32(i+1)/float32(count)
		end := start + (far-start)*share
		if !v.Orthographic && i < count-1 {
			end += ratioSpacing * (start*float32(math.Pow(float64(far/start), float64(share))) - end)
		}
		if i < count-1 {
			v.Constants.CascadeEnds[i] = end
		}
		if err := p.planCascade(c, v, graph.Target{Image: shadows, Layer: i, Load: graph.Clear}, float64(near), float64(end)); err != nil || c.Preparing != nil {
			return err
		}
		near = end
	}
	v.Inputs.Shadows = shadows
	return nil
}

func (p *Pass) planCascade(c *frame.Context, v *frame.View, target graph.Target, near, far float64) error {
	i := target.Layer
	constants, query := v.Constants, c.Query(v)
	constants.ToClip, v.Constants.CascadeTexels[i], constants.FadePattern = cascadeClip(c, &v.Projection, near, far, casterReach)
	p.casters.set(c, v, float32(near), float32(far), v.Constants.CascadeTexels[i])
	query.ToClip, query.Key, query.Culler = constants.ToClip, casterKey, &p.casters
	if c.Device.Caps.DepthFormat != vk.FormatD32Sfloat {
		constants.ToClip, _, _ = cascadeClip(c, &v.Projection, near, far, fixedPointReach*float64(c.Frame.Shadows.Distance))
	}
	v.Constants.ToShadow[i] = mgl32.Translate3D(0.5, 0.5, 0).Mul4(mgl32.Scale3D(0.5, 0.5, 1)).Mul4(constants.ToClip)
	return p.cascades.Add(c, name, &query, &constants, frame.ViewInputs{}, c.Graph.Shape(target.Image).Bounds(0), target)
}
