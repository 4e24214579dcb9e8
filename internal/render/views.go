package render

import (
	"image"

	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/render/taa"
	"github.com/plateau/plateau/internal/shader"
)

// setUpViews decides how each view is drawn.
func (r *Renderer) setUpViews() {
	c := &r.context
	for i := range c.Frame.Views {
		r.setUpView(&c.Frame.Views[i])
	}
	if c.Preparing == nil {
		r.sizes.assign(c)
	}
}

// setUpView decides from what exists, and not from what is in sight, so that
// turning round never calls for new pipelines.
func (r *Renderer) setUpView(v *frame.View) {
	c, f, scale := &r.context, r.context.Frame, v.Look.Scale
	// Whatever the area drawn, Metal resolves samples from the attachment's corner, and SwiftShader resolves all of it.
	partResolve := v.Samples > 1 && v.Area != image.Rectangle{Max: r.output.size()}
	v.HDR = partResolve || c.Resources.BlendedMaterials+c.Resources.TransmissiveMaterials > 0 || len(f.Batches) > 0 || v.Target != 0 || scale != 1 || v.Background[3] < 1
	for _, effect := range r.passes.effects {
		if effect.On(c, v) {
			v.HDR = true
		}
	}
	if v.HDR {
		side := func(pixels int) int { return max(int(float32(pixels)*scale+0.5), 1) }
		v.Drawn = image.Rect(0, 0, side(v.Area.Dx()), side(v.Area.Dy()))
		v.Size, v.Key = v.Drawn.Max, pipeline.KeyFor(frame.HDRFormat, v.Samples)
	} else {
		// MoltenVK takes a pass's extent from its depth image, and clears all of one that is drawn whole.
		v.Drawn, v.Size, v.Key = v.Area, r.output.size(), pipeline.KeyFor(r.output.image.Format, v.Samples)
		v.Key.Features = shader.Features(v.Look.ToneMap) << shader.ToneMapShift
	}
	v.Key.Features |= shader.If(len(f.Lights) > 0, shader.Lights) |
		shader.If(f.Environments[0].Record != 0, shader.ImageLight) |
		shader.If(f.Shadows.Distance > 0, shader.Shadows) |
		shader.If(f.Fog.Density > 0, shader.Fog) |
		shader.If(f.Unlit, shader.Unlit)
	c.FillConstants(v)
	v.Shaded = v.Drawn
	taa.SetUp(c, v)
}

// clearUncovered blacks out the output, unless the first view on it is going to fill it.
func (r *Renderer) clearUncovered() {
	c, whole := &r.context, image.Rectangle{Max: r.output.size()}
	for i := range c.Frame.Views {
		if v := &c.Frame.Views[i]; v.Target == 0 {
			if v.Area == whole && v.Background[3] == 1 {
				return
			}
			break
		}
	}
	c.Graph.Add("clear", nil, 0).Draw(whole, graph.Target{Image: c.Output, Load: graph.Clear, ClearColor: [4]float32{3: 1}})
}
